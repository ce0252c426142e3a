//! Marked essays inside text that people wrote.

use std::ops::Range;

use pivotmark::{Options, Report, Verdict};
use serde_json::Value;

/// About 1,750 tokens.
const HUMAN_BYTES: usize = 7600;

/// How well passages were found, over many mixed documents.
#[derive(Debug)]
pub struct Outlines {
    /// The share of documents found.
    pub found: f64,
    /// The median intersection over union of the passages with the truth.
    pub overlap: f64,
    /// The share of the outlined characters that people wrote.
    pub wrongly_outlined: f64,
}

/// Puts each essay, cut into `pieces`, between sentences of `news`.
pub fn measure(essays: &[Value], news: &[Value], pieces: usize, options: &Options) -> Outlines {
    let news =
        news.iter().map(super::text).collect::<Vec<_>>().join("\n\n").replace(|c: char| !c.is_ascii(), "");
    let (mut found, mut overlaps, mut outlined, mut wrong) = (0, Vec::new(), 0, 0);
    for (index, essay) in essays.iter().enumerate() {
        let human = &news[index * 4001 % (news.len() - HUMAN_BYTES)..][..HUMAN_BYTES];
        let (text, truth) = mix(human, super::text(essay), pieces, (index * 37 % 100) as f64 / 100.0);
        let report = super::detector(essay).detect(&text, options).unwrap();
        let (both, own) = (shared_length(&report, &truth), shared_length(&report, &[0..usize::MAX, 0..0]));
        found += usize::from(report.verdict == Verdict::Found);
        overlaps.push(both as f64 / (own + truth.iter().map(Range::len).sum::<usize>() - both) as f64);
        (outlined, wrong) = (outlined + own, wrong + own - both);
    }
    overlaps.sort_by(f64::total_cmp);
    Outlines {
        found: found as f64 / essays.len() as f64,
        overlap: overlaps[overlaps.len() / 2],
        wrongly_outlined: wrong as f64 / outlined.max(1) as f64,
    }
}

/// The mixed text, and where the marked pieces are in it. `phase`, from 0 to 1, moves them along.
pub fn mix(human: &str, marked: &str, pieces: usize, phase: f64) -> (String, Vec<Range<usize>>) {
    let cut = |text: &str, part: f64| {
        let from = text.floor_char_boundary((text.len() as f64 * part) as usize);
        if part == 0.0 { 0 } else { text[from..].find(". ").map_or(text.len(), |at| from + at + 1) }
    };
    let (mut text, mut truth, mut done) = (String::new(), Vec::new(), 0);
    for piece in 0..pieces {
        let part = |step: f64| (piece as f64 + step) / pieces as f64;
        let until = cut(human, part(phase));
        text = text + &human[done..until] + " ";
        let start = text.len();
        text += marked[cut(marked, part(0.0))..cut(marked, part(1.0))].trim_start();
        truth.push(start..text.len());
        done = until;
    }
    (text + &human[done..], truth)
}

/// How many bytes lie both in a passage and in one of `ranges`.
pub fn shared_length(report: &Report, ranges: &[Range<usize>]) -> usize {
    let in_both = |range: &Range<usize>| -> usize {
        report
            .passages
            .iter()
            .map(|passage| passage.end.min(range.end).saturating_sub(passage.start.max(range.start)))
            .sum()
    };
    ranges.iter().map(in_both).sum()
}

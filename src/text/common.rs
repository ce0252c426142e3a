//! What two readings of a text have in common, so that work on one serves the other.

use std::ops::Range;

use super::Tokenizer;
use super::offsets::{Change, Spans};
use crate::error::Result;

/// `length` bytes or tokens that are the same in two texts, and where they start in each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Common {
    pub from: usize,
    pub to: usize,
    pub length: usize,
}

impl Common {
    pub fn source(self) -> Range<usize> {
        self.from..self.from + self.length
    }

    pub fn result(self) -> Range<usize> {
        self.to..self.to + self.length
    }
}

/// What a series of rewrites leaves alone of a text of `length` bytes.
pub fn untouched<'a>(length: usize, rewrites: impl Iterator<Item = &'a [Change]>) -> Vec<Common> {
    rewrites.fold(vec![Common { from: 0, to: 0, length }], |so_far, changes| {
        let mut between = vec![Common { from: 0, to: 0, length: u32::MAX as usize }];
        for Change { source, result } in changes {
            let last = between.last_mut().expect("it starts with one");
            last.length = source.start as usize - last.from;
            let (from, to) = (source.end as usize, result.end as usize);
            between.push(Common { from, to, length: u32::MAX as usize - from });
        }
        let backwards: Vec<Common> =
            so_far.iter().map(|&Common { from, to, length }| Common { from: to, to: from, length }).collect();
        between_results(&backwards, &between)
    })
}

/// Given what each of two texts has in common with a third, what they have in common with each other.
pub fn between_results(first: &[Common], second: &[Common]) -> Vec<Common> {
    let (mut common, mut i, mut j) = (Vec::new(), 0, 0);
    while let (Some(a), Some(b)) = (first.get(i), second.get(j)) {
        let (start, end) = (a.from.max(b.from), a.source().end.min(b.source().end));
        if start < end {
            common.push(Common {
                from: a.to + (start - a.from),
                to: b.to + (start - b.from),
                length: end - start,
            });
        }
        *(if a.source().end <= b.source().end { &mut i } else { &mut j }) += 1;
    }
    common
}

/// Joins the stretches that were parted only by an edit that both texts made.
pub fn joined(mut common: Vec<Common>, source: &str, result: &str) -> Vec<Common> {
    common.dedup_by(|next, kept| {
        let alike =
            source.as_bytes()[kept.source().end..next.from] == result.as_bytes()[kept.result().end..next.to];
        kept.length = if alike { next.source().end - kept.from } else { kept.length };
        alike
    });
    common
}

/// The tokens of a text that has been tokenized, and where each is.
pub struct Known<'a> {
    pub text: &'a str,
    pub ids: &'a [u32],
    pub spans: &'a Spans,
}

/// Tokenizes only the parts of `text` that are not `common` with a known one. Also gives the tokens that they share.
///
/// No tokenizer merges across a space between two letters, so the text is cut there. The new parts are tokenized in
/// one call. If a token crosses a cut after all, the whole text is tokenized instead.
pub fn encode(
    tokenizer: &Tokenizer,
    text: &str,
    known: &Known,
    common: &[Common],
) -> Result<(Vec<u32>, Vec<Common>)> {
    let reused: Vec<Reused> =
        common.iter().filter_map(|&stretch| Reused::within(stretch, text, known)).collect();
    // Some tokenizers put a space before a text. This word takes it, where the text's own start is reused.
    let lead = if reused.first().is_some_and(|first| first.bytes.start == 0) { "a" } else { "" };
    let (mut fresh, mut cuts, mut done) = (lead.to_owned(), vec![lead.len()], 0);
    for Reused { bytes, .. } in &reused {
        fresh += &text[std::mem::replace(&mut done, bytes.end)..bytes.start];
        cuts.push(fresh.len());
    }
    fresh += &text[done..];

    let fresh_ids = tokenizer.encode_reading(&fresh)?;
    let starts = tokenizer.locate(&fresh_ids, &fresh).start;
    let cuts: Option<Vec<usize>> = cuts.into_iter().map(|at| token_at(&starts, at, fresh.len())).collect();
    let Some(cuts) = cuts else { return Ok((tokenizer.encode_reading(text)?, Vec::new())) };

    let (mut ids, mut shared) = (Vec::with_capacity(known.ids.len() + fresh_ids.len()), Vec::new());
    for (Reused { tokens, .. }, cut) in reused.iter().zip(cuts.windows(2)) {
        ids.extend(&fresh_ids[cut[0]..cut[1]]);
        shared.push(Common { from: tokens.start, to: ids.len(), length: tokens.len() });
        ids.extend(&known.ids[tokens.clone()]);
    }
    ids.extend(&fresh_ids[cuts[cuts.len() - 1]..]);
    Ok((ids, shared))
}

/// Whole words of the new text, and their tokens in the known one.
struct Reused {
    bytes: Range<usize>,
    tokens: Range<usize>,
}

impl Reused {
    fn within(stretch: Common, text: &str, known: &Known) -> Option<Self> {
        let bytes = &text.as_bytes()[stretch.result()];
        let is_cut = |three: &[u8]| {
            three[1] == b' ' && three[0].is_ascii_alphabetic() && three[2].is_ascii_alphabetic()
        };
        let opens_both = stretch.from == 0 && stretch.to == 0;
        let ends_both = stretch.source().end == known.text.len() && stretch.result().end == text.len();
        let start = if opens_both { 0 } else { bytes.windows(3).position(is_cut)? + 1 };
        let end = if ends_both { bytes.len() } else { bytes.windows(3).rposition(is_cut)? + 1 };
        let token = |at: usize| token_at(&known.spans.start, stretch.from + at, known.text.len());
        (start < end).then_some(Self {
            bytes: stretch.to + start..stretch.to + end,
            tokens: token(start)?..token(end)?,
        })
    }
}

/// The first token that starts at a byte, or at the text's end the number of tokens.
fn token_at(starts: &[u32], at: usize, length: usize) -> Option<usize> {
    let token = starts.partition_point(|&start| (start as usize) < at);
    if at == length { Some(starts.len()) } else { (starts.get(token) == Some(&(at as u32))).then_some(token) }
}

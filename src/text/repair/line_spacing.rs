//! Spacing that a whole text's lines were given: spaces at their ends, or extra blank lines between them.

use std::ops::Range;

use super::Editor;
use super::RepairKind::{Paragraphs, Spaces};
use crate::document::wrap::is_mid_sentence;

/// A double-spaced text has single line ends in under this part of its gaps.
const HARDLY_ANY: f64 = 0.1;
/// It also has at least this part of them in mid-sentence or doubled again, which tells it from short paragraphs.
const MANY: f64 = 0.25;
/// Spaces at line ends are dropped if this part of the paragraphs has them.
const MOST: f64 = 0.75;
/// From this part on, they look like handling: a model leaves one here and there.
const NEARLY_ALL: f64 = 0.9;

/// The white space from the end of one line's text to the start of the next line that has any.
struct Gap {
    range: Range<usize>,
    line_ends: usize,
    mid_sentence: bool,
    after_sentence: bool,
}

impl Gap {
    fn is_padded(&self) -> bool {
        self.range.len() > self.line_ends
    }
}

pub(super) fn even_out(text: &str, editor: &mut Editor) {
    // The gaps by their line ends, up to four.
    let (mut with, mut padded, mut mid_sentence, mut wide) = ([0usize; 5], 0, 0, 0);
    for gap in gaps(text) {
        with[gap.line_ends.min(4)] += 1;
        // Only paragraphs' ends tell, since a wrapper may leave its space at the others.
        padded += usize::from(gap.is_padded() && gap.line_ends > 1);
        mid_sentence += usize::from(gap.mid_sentence);
        // Code has two blank lines of its own, but not after a sentence.
        wide += usize::from(gap.after_sentence && gap.line_ends > 2);
    }
    let all: usize = with.iter().sum();
    let part = |some: usize, of: usize| some as f64 / of.max(1) as f64;
    let paragraphs = all - with[1];
    // Text copied from a double-spaced page has a blank line even in mid-sentence.
    let double_spaced = part(with[1], all) < HARDLY_ANY && part(mid_sentence + with[4], all) > MANY;
    let loose = double_spaced || wide > with[2];
    let trims = part(padded, paragraphs) > MOST;
    let like_handling = double_spaced || with[2] == 0 || part(padded, paragraphs) > NEARLY_ALL;
    if !(loose || trims) {
        return;
    }
    for gap in gaps(text) {
        let line_ends = match gap.line_ends {
            2 if double_spaced => 1,
            3.. if loose => 2,
            other => other,
        };
        if line_ends != gap.line_ends || (trims && gap.is_padded()) {
            let kind = if line_ends == gap.line_ends { Spaces } else { Paragraphs };
            editor.edit(kind, gap.range, &"\n".repeat(line_ends), like_handling);
        }
    }
}

fn gaps(text: &str) -> impl Iterator<Item = Gap> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let first = done + memchr::memchr(b'\n', &text.as_bytes()[done..])?;
        let line = text[..first].trim_end_matches([' ', '\t']);
        let next = text[first..].trim_start_matches([' ', '\t', '\n']);
        done = text.len() - next.len();
        // The next line keeps its indentation.
        let range = line.len()..text[..done].trim_end_matches([' ', '\t']).len();
        let line_ends = text[range.clone()].bytes().filter(|&byte| byte == b'\n').count();
        let (mid_sentence, after_sentence) = (is_mid_sentence(line, next), line.ends_with(['.', '!', '?']));
        (!next.is_empty()).then_some(Gap { range, line_ends, mid_sentence, after_sentence })
    })
}

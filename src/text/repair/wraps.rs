//! Which line breaks a wrapper made, and what stood in their place.

use std::ops::Range;

use crate::document::wrap::{is_mid_sentence, is_unspaced, joint};
use crate::text::Tokenizer;

/// Nobody wraps wider than this, so longer lines need no measuring.
const WIDEST: usize = 1000;

/// This part of the lines may be odd ones, such as a heading or a long address, and does not set the width.
const OUTLIERS: f64 = 0.1;
/// A line with its next word reaches at least this part of the width, even in a proportional font.
const NEARLY_FULL: f64 = 0.75;
/// A wrapper's lines line up: at least this part of them is nearly full. Verse's do not.
const LINED_UP: f64 = 0.8;
/// A break in mid-sentence is a wrap unless the line is under a third of a full one, as a list's or a poem's is.
const SHORT_LINE_DIVISOR: usize = 3;
/// A line longer than this many widths was not wrapped at that width.
const LONGEST_WRAPPED: f64 = 1.25;

/// A line break with text on both sides.
pub struct Break<'a> {
    /// The white space around it.
    pub gap: Range<usize>,
    line: &'a str,
    next: &'a str,
    /// The line's length in characters, indentation included.
    length: usize,
    /// Its length had the next word been added. A wrapper breaks where this passes its width.
    reach: usize,
}

/// The breaks that a wrapper made, and whether they line up as a wrapper's do.
///
/// Breaks in mid-sentence reveal the width. Any other line that is as full was wrapped too.
pub fn find(text: &str) -> (Vec<Break<'_>>, bool) {
    let mid_sentence = breaks(text).filter(Break::is_mid_sentence);
    let (mut lengths, mut reaches): (Vec<usize>, Vec<usize>) =
        mid_sentence.map(|b| (b.length, b.reach)).unzip();
    lengths.sort_unstable();
    reaches.sort_unstable();
    let Some(width) = quantile(&lengths, 1.0 - OUTLIERS) else { return (Vec::new(), false) };
    let nearly_full =
        &reaches[reaches.partition_point(|&reach| (reach as f64) < NEARLY_FULL * width as f64)..];
    // The least reach at which this wrapper breaks. In a proportional font it is below the width.
    let full = quantile(nearly_full, OUTLIERS).map_or(width, |reach| reach.min(width + 1));

    let is_wrap = |b: &Break| match b.is_mid_sentence() {
        true => b.reach * SHORT_LINE_DIVISOR >= full,
        false => {
            b.reach >= full && b.length as f64 <= LONGEST_WRAPPED * width as f64 && !starts_an_item(b.next)
        }
    };
    let lined_up = reaches.len() >= 2 && nearly_full.len() as f64 >= LINED_UP * reaches.len() as f64;
    (breaks(text).filter(is_wrap).collect(), lined_up)
}

fn quantile(sorted: &[usize], part: f64) -> Option<usize> {
    sorted.get((sorted.len() as f64 * part) as usize).copied()
}

fn breaks(text: &str) -> impl Iterator<Item = Break<'_>> {
    let mut line_start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).filter_map(move |at| {
        let start = std::mem::replace(&mut line_start, at + 1);
        let line = text[start..at].trim_end_matches([' ', '\t']);
        let next = text[at + 1..].trim_start_matches([' ', '\t']);
        if line.is_empty() || line.len() > WIDEST || next.is_empty() || next.starts_with('\n') {
            return None;
        }
        let word = next.chars().take_while(|&c| !c.is_whitespace() && !is_unspaced(c)).take(WIDEST).count();
        let length = line.chars().count();
        let gap = start + line.len()..text.len() - next.len();
        Some(Break { gap, line, next, length, reach: length + 1 + word })
    })
}

fn starts_an_item(line: &str) -> bool {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match line.len() - unnumbered.len() {
        0 => ["- ", "* ", "• ", "– ", "#", "|"].iter().any(|marker| line.starts_with(marker)),
        1 | 2 => unnumbered.starts_with(". ") || unnumbered.starts_with(") "),
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Yes,
    Maybe,
    No,
}

impl Break<'_> {
    fn is_mid_sentence(&self) -> bool {
        is_mid_sentence(self.line, self.next)
    }

    /// What stood where the line was broken.
    pub fn joint(&self) -> &'static str {
        joint(self.line, self.next)
    }

    /// For a line that ends in a hyphen: whether it splits one word, or joins two as in "well-known".
    pub fn splits_a_word(&self, tokenizer: &Tokenizer) -> Option<Split> {
        let not_a_letter = |c: char| !c.is_alphabetic();
        let left =
            self.line.strip_suffix('-')?.rsplit(not_a_letter).next().filter(|left| !left.is_empty())?;
        let right =
            self.next.split(not_a_letter).next().filter(|right| right.starts_with(char::is_lowercase))?;
        let tokens =
            |parts: &[&str]| tokenizer.encode(&parts.concat()).map_or(usize::MAX / 4, |ids| ids.len());
        // The first word keeps the tokenizers that add a space before a text from counting it.
        let lead = tokens(&["a"]).min(1);
        let cost = |first: &str, second: &str| tokens(&["a ", first, second]) - lead;
        let (whole, apart) = (cost(left, right), cost(left, "") + cost(right, ""));
        Some(match whole.cmp(&apart) {
            std::cmp::Ordering::Less => Split::Yes,
            std::cmp::Ordering::Equal if apart > 2 => Split::Maybe,
            _ => Split::No,
        })
    }
}

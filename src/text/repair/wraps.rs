//! Which line breaks a wrapper made, and what stood in their place.

use std::ops::Range;

use crate::text::Tokenizer;

/// Nobody wraps wider than this, so longer lines need no measuring.
const WIDEST: usize = 1000;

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
    let Some(&width) = lengths.get(lengths.len() * 9 / 10) else { return (Vec::new(), false) };
    let nearly_full = &reaches[reaches.partition_point(|&reach| reach * 4 < width * 3)..];
    let full = nearly_full.get(nearly_full.len() / 10).map_or(width, |&reach| reach.min(width + 1));

    let is_wrap = |b: &Break| match b.is_mid_sentence() {
        true => b.reach * 3 >= full,
        false => b.reach >= full && b.length * 4 <= width * 5 && !starts_an_item(b.next),
    };
    let typical = reaches.len() >= 2 && nearly_full.len() * 5 >= reaches.len() * 4;
    (breaks(text).filter(is_wrap).collect(), typical)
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

pub fn is_mid_sentence(line: &str, next: &str) -> bool {
    line.ends_with(|c: char| c.is_alphabetic() || matches!(c, ',' | '-' | '\u{2010}'))
        && next.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
}

/// Chinese, Japanese and Thai put no space between words.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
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
        let stem = self.line.trim_end_matches(['-', '\u{2010}', '–', '—']);
        let after_dash = stem.len() < self.line.len() && stem.ends_with(char::is_alphanumeric);
        let suspended =
            self.line.ends_with('-') && ["and ", "or "].iter().any(|word| self.next.starts_with(word));
        let unspaced = self.line.ends_with(is_unspaced) && self.next.starts_with(is_unspaced);
        if (after_dash && !suspended) || unspaced { "" } else { " " }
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

//! Which lines start list items, and how deep those are.

use super::place::Placed;
use crate::wrap::typed_marker;
use crate::{Item, Line, Paragraph};

/// In sizes: a gap after a line's first word that is a tab, and no space.
const LEAST_TAB: f64 = 0.65;

/// In sizes: how far apart the indents of one depth may lie, as those after `-` and `10.` do.
const INDENT_TOLERANCE: f64 = 0.9;

/// In sizes: the width of two digits and a full stop.
const CROWDED_INDENT: f64 = 1.25;

/// What starts a list item.
pub struct Marker {
    /// The bytes that it takes of the line's text, with the space after it.
    length: usize,
    number: Option<String>,
    /// Where the item's text starts.
    indent: f64,
    /// No sentence would wrap to a line that starts like this.
    pub is_certain: bool,
    /// A list sets its own numbers in plain type or tabs after them. This one is part of a bold line.
    is_text: bool,
}

impl Marker {
    pub fn of(line: &Line, text: &str) -> Option<Self> {
        if line.bullet {
            return Some(Self {
                length: 0,
                number: None,
                indent: line.left,
                is_certain: true,
                is_text: false,
            });
        }
        let marker = |word: &str, number, is_certain: bool| {
            let is_text = !is_certain && line.runs[0].bold;
            let length = text.len() - text[word.len()..].trim_start().len();
            Some(Self { length, number, indent: line.second_word_start, is_certain, is_text })
        };
        if let Some(bullet) = text.chars().next().filter(|&c| is_bullet(c)) {
            return marker(&text[..bullet.len_utf8()], None, true);
        }
        if let Some(number) = crowded_number(text) {
            let indent = line.left + CROWDED_INDENT * line.size;
            return marker(number, Some(number.into()), false).map(|marker| Self { indent, ..marker });
        }
        let (word, _) = text.split_once(char::is_whitespace).filter(|_| !line.typed)?;
        let is_tabbed = line.second_word_start - line.first_word_end > LEAST_TAB * line.size;
        // Word draws its second bullet as an "o" in Courier.
        let is_ring = word == "o" && (is_tabbed || line.runs[0].code);
        match word {
            "-" => marker(word, None, is_tabbed),
            "–" | "§" | "·" if is_tabbed => marker(word, None, true),
            _ if is_ring => marker(word, None, true),
            _ if typed_marker(text) == Some(word) || is_letter_number(word) && is_tabbed => {
                marker(word, Some(word.into()), is_tabbed)
            }
            _ => None,
        }
    }

    /// Whether a line starts too far left to be this item's.
    pub fn is_left_behind_by(&self, line: &Line) -> bool {
        self.is_certain && line.left < self.indent - INDENT_TOLERANCE * line.size
    }
}

/// From `10.` on, a number may fill the item's whole indent, so that no space is seen after it.
fn crowded_number(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [b'1'..=b'9', b'0'..=b'9', b'.', b'A'..=b'Z' | b'"', ..] => Some(&text[..3]),
        _ => None,
    }
}

/// With the private-use characters of symbol fonts.
fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '◦' | '▪' | '●' | '○' | '■' | '‣' | '⁃' | '∙' | '\u{e000}'..='\u{f8ff}')
}

/// Such as `b)`, `iv.` or `2.1.`.
fn is_letter_number(word: &str) -> bool {
    word.strip_suffix(['.', ')']).map(|stem| stem.trim_start_matches('(')).is_some_and(|stem| {
        let is_all = |allowed: &str| !stem.is_empty() && stem.chars().all(|c| allowed.contains(c));
        (stem.len() == 1 && stem.starts_with(char::is_alphabetic))
            || ["ivx", "IVX", "0123456789."].into_iter().any(is_all)
    })
}

/// The indents of the items that are open, from the outermost.
#[derive(Default)]
pub struct Lists(Vec<f64>);

impl Lists {
    /// Makes a paragraph an item if its first line has a marker, or part of one if it has that item's indent.
    pub fn place(&mut self, paragraph: &mut Paragraph, first: &Placed) {
        let tolerance = INDENT_TOLERANCE * first.line.size;
        let marker = first.marker.as_ref().filter(|marker| !marker.is_text);
        let indent = marker.map_or(first.line.left, |marker| marker.indent);
        while self.0.pop_if(|open| *open > indent + tolerance).is_some() {}
        let is_open = self.0.last().is_some_and(|open| indent - open <= tolerance);
        if let Some(marker) = marker {
            if !is_open {
                self.0.push(indent);
            }
            let mut left = marker.length;
            for run in &mut paragraph.runs {
                left -= run.text.drain(..left.min(run.text.len())).as_str().len();
            }
        } else if !is_open || self.0.last().is_some_and(|open| open - indent > tolerance / 2.0) {
            return;
        }
        paragraph.item = Some(Item {
            depth: u8::try_from(self.0.len() - 1).unwrap_or(u8::MAX),
            number: marker.and_then(|marker| marker.number.clone()),
            continued: marker.is_none(),
        });
    }
}

//! Finds the stretches of a text that come from known shared texts, such as an assignment.
//!
//! Only letters and digits are compared, so wrapping, hyphens, quotes, accents and case make no difference.

use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::offsets::Spans;
use super::repair::{latin_twin, unligated};

/// The shortest match, in bytes of letters: about seven English words.
const WINDOW: usize = 32;
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
const NFD: DecomposingNormalizerBorrowed = DecomposingNormalizerBorrowed::new_nfd();

/// The texts to exclude, ready for matching.
pub struct Exclusion {
    /// The hash of every window, sorted.
    windows: Vec<u64>,
    /// Texts shorter than a window, which match only whole.
    short: Vec<Vec<u8>>,
}

impl Exclusion {
    /// `None` if the texts have no letters.
    pub fn new(texts: &[String]) -> Option<Self> {
        let mut exclusion = Self { windows: Vec::new(), short: Vec::new() };
        for letters in texts.iter().map(|text| Letters::of(text.as_bytes()).bytes) {
            exclusion.windows.extend(window_hashes(&letters));
            exclusion.short.extend(Some(letters).filter(|letters| (1..WINDOW).contains(&letters.len())));
        }
        exclusion.windows.sort_unstable();
        Some(exclusion).filter(|exclusion| !exclusion.windows.is_empty() || !exclusion.short.is_empty())
    }

    /// Whether each of `tokens`, given as byte offsets into `text`, touches an excluded stretch.
    pub fn mask(&self, text: &[u8], tokens: &Spans) -> Vec<bool> {
        let mut stretches = self.stretches(text).into_iter().peekable();
        let touches = |token: Range<u32>| {
            while stretches.next_if(|stretch| stretch.end <= token.start as usize).is_some() {}
            stretches.peek().is_some_and(|stretch| stretch.start < token.end as usize)
        };
        tokens.iter().map(touches).collect()
    }

    fn stretches(&self, text: &[u8]) -> Vec<Range<usize>> {
        let letters = Letters::of(text);
        let mut matches: Vec<Range<usize>> = Vec::new();
        for (start, _) in window_hashes(&letters.bytes)
            .enumerate()
            .filter(|(_, hash)| self.windows.binary_search(hash).is_ok())
        {
            match matches.last_mut() {
                Some(last) if last.end >= start => last.end = start + WINDOW,
                _ => matches.push(start..start + WINDOW),
            }
        }
        for short in &self.short {
            let found =
                memchr::memmem::find_iter(&letters.bytes, short).map(|start| start..start + short.len());
            let is_edge = |at: usize| {
                at == letters.bytes.len() || letters.words.binary_search_by_key(&at, |word| word.0).is_ok()
            };
            matches.extend(found.filter(|range| is_edge(range.start) && is_edge(range.end)));
        }
        let mut stretches: Vec<_> =
            matches.into_iter().filter_map(|range| letters.whole_words(range)).collect();
        stretches.sort_unstable_by_key(|stretch| stretch.start);
        stretches
    }
}

fn window_hashes(letters: &[u8]) -> impl Iterator<Item = u64> {
    let leaving = BASE.wrapping_pow(WINDOW as u32);
    let hashes = letters.iter().enumerate().scan(0u64, move |hash, (index, &byte)| {
        let left = index.checked_sub(WINDOW).map_or(0, |old| letters[old]);
        *hash =
            hash.wrapping_mul(BASE).wrapping_add(byte.into()).wrapping_sub(leaving.wrapping_mul(left.into()));
        Some(*hash)
    });
    hashes.skip(WINDOW - 1)
}

/// A text's letters and digits, folded to one form.
struct Letters {
    bytes: Vec<u8>,
    /// Each word's first index in `bytes`, and its place in the text with the punctuation that clings to it.
    words: Vec<(usize, Range<usize>)>,
}

impl Letters {
    /// It takes bytes because token ids need not spell valid UTF-8.
    fn of(text: &[u8]) -> Self {
        let mut letters = Self { bytes: Vec::with_capacity(text.len()), words: Vec::new() };
        let (mut offset, mut in_word) = (0, false);
        for chunk in text.utf8_chunks() {
            for (at, c) in chunk.valid().char_indices() {
                let (start, end) = (offset + at, offset + at + c.len_utf8());
                if c.is_whitespace() {
                    in_word = false;
                    continue;
                }
                match letters.words.last_mut() {
                    // Scripts without spaces have a word in every character.
                    Some((_, word)) if in_word && !(c >= '\u{e00}' && c.is_alphabetic()) => word.end = end,
                    _ => letters.words.push((letters.bytes.len(), start..end)),
                }
                in_word = true;
                letters.push(c);
            }
            offset += chunk.valid().len() + chunk.invalid().len();
        }
        letters
    }

    fn push(&mut self, c: char) {
        if c.is_ascii() {
            return self.bytes.extend(c.is_ascii_alphanumeric().then(|| c.to_ascii_lowercase() as u8));
        }
        let unaccented = NFD.normalize_iter([c].into_iter()).filter(|part| part.is_alphanumeric());
        for letter in unaccented.flat_map(char::to_lowercase) {
            match letter {
                'ß' => self.bytes.extend(b"ss"),
                'ς' => self.push('σ'),
                'ﬀ'..='ﬆ' => self.bytes.extend(unligated(letter).bytes()),
                // A byte for each part of a Korean syllable, or a window would hold too few words.
                '\u{1100}'..='\u{11ff}' => self.bytes.push(letter as u8),
                _ => self.bytes.extend(as_latin(letter).encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }

    /// The place in the text of the words that lie wholly inside `range`.
    fn whole_words(&self, range: Range<usize>) -> Option<Range<usize>> {
        let first = self.words.partition_point(|word| word.0 < range.start);
        let after = match self.words.partition_point(|word| word.0 <= range.end) {
            all if range.end == self.bytes.len() => all,
            started => started - 1,
        };
        (first < after).then(|| self.words[first].1.start..self.words[after - 1].1.end)
    }
}

/// The small ASCII letter that a small letter or its capital passes for, or else the letter itself.
fn as_latin(letter: char) -> char {
    let capital = letter.to_uppercase().next();
    capital.and_then(latin_twin).or_else(|| latin_twin(letter)).unwrap_or(letter).to_ascii_lowercase()
}

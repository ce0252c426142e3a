//! What a token's spelling says about it, in terms that mean the same for every tokenizer.

use super::vocabulary::Vocabulary;
use crate::prf::fold;

/// The kind of text that a token holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    LineBreak,
    Space,
    Digit,
    /// A space, then a lower-case or caseless letter.
    Word,
    /// More letters, with no space before them.
    WordPart,
    Capitalized,
    CapitalizedPart,
    FullStop,
    Comma,
    /// A space, then a symbol.
    Opener,
    Symbol,
}

impl Shape {
    pub const COUNT: usize = Self::Symbol as usize + 1;

    #[inline(always)]
    pub fn ends_a_sentence(self) -> bool {
        matches!(self, Self::LineBreak | Self::FullStop)
    }

    fn of(bytes: &[u8]) -> Self {
        let (spaced, body) = (bytes.starts_with(b" "), bytes.trim_ascii_start());
        // Part of a character is most likely part of a letter.
        let first = body.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()).unwrap_or('a');
        match first {
            _ if bytes.contains(&b'\n') => Self::LineBreak,
            _ if body.is_empty() => Self::Space,
            '0'..='9' => Self::Digit,
            _ if first.is_uppercase() && spaced => Self::Capitalized,
            _ if first.is_uppercase() => Self::CapitalizedPart,
            // Each Chinese or Japanese token is about as free a choice as a word.
            _ if first.is_alphabetic() && (spaced || ('\u{3040}'..='\u{9fff}').contains(&first)) => {
                Self::Word
            }
            _ if first.is_alphabetic() => Self::WordPart,
            '.' | '!' | '?' | '。' | '！' | '？' => Self::FullStop,
            ',' | '，' | '、' => Self::Comma,
            _ if spaced => Self::Opener,
            _ => Self::Symbol,
        }
    }
}

/// The traits of one token.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// A fingerprint of its bytes.
    pub spelling: u32,
    pub shape: Shape,
    /// Its length without a leading space, below [`Self::LEVELS`].
    pub length: u8,
    /// How rare it is, below [`Self::LEVELS`].
    pub rarity: u8,
}

impl Entry {
    pub const LEVELS: usize = 12;

    /// All that an id says without its tokenizer. BPE numbers its tokens roughly by frequency.
    #[inline(always)]
    pub fn of_id(id: u32) -> Self {
        let half_octaves = (u64::from(id).pow(2) + 1).ilog2();
        Self { rarity: half_octaves.saturating_sub(19).min(Self::LEVELS as u32 - 1) as u8, ..Self::default() }
    }
}

pub fn spelling(bytes: &[u8]) -> u32 {
    (bytes.iter().fold(1, |state, &byte| fold(state, byte.into())) >> 32) as u32
}

/// The traits of every token of one tokenizer.
pub struct Lexicon(Vec<Entry>);

impl Lexicon {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let entry = |id: u32| {
            let bytes = vocabulary.bytes(id);
            Entry {
                spelling: spelling(bytes),
                shape: Shape::of(bytes),
                length: bytes.trim_ascii_start().len().min(Entry::LEVELS - 1) as u8,
                // SentencePiece numbers single characters last, however common they are.
                rarity: if bytes.len() > 1 { Entry::of_id(id).rarity } else { 0 },
            }
        };
        Self((0..vocabulary.size()).map(entry).collect())
    }

    #[inline(always)]
    pub fn entry(&self, id: u32) -> Entry {
        self.0.get(id as usize).copied().unwrap_or_default()
    }
}

//! What each token looks like in a text, whichever way its tokenizer spells it.

use std::sync::OnceLock;

use super::offsets::Spans;
use crate::error::Result;
use crate::limits;

/// SentencePiece's stand-in for a space.
pub const METASPACE: &str = "▁";

/// The bytes of every token.
pub struct Vocabulary {
    bytes: Vec<u8>,
    /// Token `id` is `bytes[bounds[id]..bounds[id + 1]]`.
    bounds: Vec<u32>,
    /// Bytes that have no token of their own. A tokenizer drops these, or turns them into its unknown token.
    unspellable: [bool; 256],
    /// The ids in the order of their bytes. Only a second look needs it.
    sorted: OnceLock<Vec<u32>>,
}

impl Vocabulary {
    /// From each id's bytes, in order of id.
    pub fn new(tokens: impl Iterator<Item = Vec<u8>>) -> Self {
        let mut vocabulary =
            Self { bytes: Vec::new(), bounds: vec![0], unspellable: [true; 256], sorted: OnceLock::new() };
        for token in tokens {
            if let [byte] = token[..] {
                vocabulary.unspellable[byte as usize] = false;
            }
            vocabulary.bytes.extend(token);
            vocabulary.bounds.push(vocabulary.bytes.len() as u32);
        }
        vocabulary
    }

    pub fn size(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    /// Empty for an id that the tokenizer does not have.
    #[inline(always)]
    pub fn bytes(&self, id: u32) -> &[u8] {
        match self.bounds.get(id as usize..) {
            Some(&[start, end, ..]) => &self.bytes[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The token with these bytes. Of a letter's two, it is the later, since fallbacks for bytes come first.
    pub fn id_of(&self, bytes: &[u8]) -> Option<u32> {
        let sorted = self.sorted.get_or_init(|| {
            let mut ids: Vec<u32> = (0..self.size()).collect();
            ids.sort_unstable_by_key(|&id| (self.bytes(id), id));
            ids
        });
        let last = *sorted[..sorted.partition_point(|&id| self.bytes(id) <= bytes)].last()?;
        (!bytes.is_empty() && self.bytes(last) == bytes).then_some(last)
    }

    /// The tokens written out one after another.
    pub fn spell(&self, ids: &[u32]) -> Result<Vec<u8>> {
        limits::check_text(ids.iter().fold(0, |total, &id| self.bytes(id).len().saturating_add(total)))?;
        Ok(ids.iter().flat_map(|&id| self.bytes(id)).copied().collect())
    }

    /// Where each token would lie if the tokens were written out one after another.
    pub fn lay_out(&self, ids: &[u32]) -> Spans {
        let (mut spans, mut at) = (Spans { start: vec![0; ids.len()], end: vec![0; ids.len()] }, 0);
        for ((start, end), &id) in spans.start.iter_mut().zip(&mut spans.end).zip(ids) {
            let length = match self.bounds.get(id as usize..) {
                Some(&[from, to, ..]) => to - from,
                _ => 0,
            };
            (*start, *end, at) = (at, at + length, at + length);
        }
        spans
    }

    /// Where each token of `text` lies in it.
    pub fn locate(&self, ids: &[u32], text: &str) -> Spans {
        let spans = self.lay_out(ids);
        let last = ids.last().map_or(&[][..], |&id| self.bytes(id));
        let same_length = spans.end.last().is_some_and(|&end| end as usize == text.len());
        // An added space and a dropped byte could cancel in the length, so look at both ends too.
        if same_length && text.as_bytes().starts_with(self.bytes(ids[0])) && text.as_bytes().ends_with(last) {
            return spans;
        }
        let mut at = 0;
        let advance = |&id: &u32| {
            let start = at;
            at += self.length_at(self.bytes(id), &text.as_bytes()[at..]);
            start as u32..at as u32
        };
        ids.iter().map(advance).collect()
    }

    /// How many bytes at the start of `text` a token stands for.
    fn length_at(&self, token: &[u8], text: &[u8]) -> usize {
        if text.starts_with(token) {
            return token.len();
        }
        let mut at = 0;
        for (index, &byte) in token.iter().enumerate() {
            // An added token may swallow the white space around it.
            let passed_over = |other: u8| self.unspellable[other as usize] || other.is_ascii_whitespace();
            let skipped = text[at..].iter().take_while(|&&other| other != byte && passed_over(other)).count();
            match &text[at + skipped..] {
                [next, ..] if *next == byte => at += skipped + 1,
                rest if byte == b' ' && rest.starts_with(METASPACE.as_bytes()) => {
                    at += skipped + METASPACE.len()
                }
                // The space that some tokenizers put before a text.
                _ if byte == b' ' && index == 0 => {}
                // The unknown token.
                _ => return at + skipped,
            }
        }
        at
    }
}

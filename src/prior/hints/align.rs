//! Lines a language model's reading of a text up with a profile's tokens, by their bytes.

use serde::Deserialize;

use super::TokenHint;
use crate::error::{Code, Result};
use crate::text::offsets::Spans;
use crate::text::vocabulary::Vocabulary;

/// A language model's reading of a text, in the model's own tokens. It serves any tokenizer.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    /// The text that was read: the [`reading`](crate::SecondLook::reading) that a first look asked for.
    pub text: String,
    /// The byte at which each of the model's tokens ends. They may stop short of the text's end.
    pub ends: Vec<u32>,
    /// ln of each token's probability, or NaN.
    pub logprobs: Vec<f32>,
    /// The same for the likeliest tokens in each place, equally many for each. −∞ pads.
    pub top_logprobs: Vec<f32>,
    /// For each of those, its place among the spellings.
    pub top_spellings: Vec<u32>,
    /// The bytes of each distinct one, end to end.
    pub spellings: Vec<u8>,
    /// The byte at which each spelling ends.
    pub spelling_ends: Vec<u32>,
}

impl Hints {
    pub(crate) fn check(&self) -> Result<()> {
        let within = |ends: &[u32], length: usize| {
            ends.is_sorted() && ends.last().is_none_or(|&end| end as usize <= length)
        };
        let fit = within(&self.ends, self.text.len())
            && within(&self.spelling_ends, self.spellings.len())
            && self.logprobs.len() == self.ends.len()
            && self.top_logprobs.len() == self.top_spellings.len()
            && self.top_logprobs.len().is_multiple_of(self.ends.len());
        fit.then_some(()).ok_or_else(|| {
            Code::InvalidOption
                .error("The hints do not fit each other or their text. Pass them as the model gave them.")
        })
    }

    /// The hint for each of a profile's tokens, which lie at `spans` of the text.
    ///
    /// Where one starts with a token of the model's, it has that token's rivals, and the product of the probabilities
    /// of all that it reaches into. One that starts inside a token of the model's has no hint.
    pub(crate) fn for_tokens(
        &self,
        spans: &Spans,
        vocabulary: &Vocabulary,
    ) -> impl Iterator<Item = TokenHint> {
        let ids: Vec<Option<u32>> = (0..self.spelling_ends.len())
            .map(|spelling| vocabulary.id_of(piece(&self.spellings, &self.spelling_ends, spelling)))
            .collect();
        let top_count = self.top_logprobs.len() / self.ends.len().max(1);
        spans.iter().map(move |span| {
            let first = self.ends.partition_point(|&end| end <= span.start);
            let last = self.ends.partition_point(|&end| end < span.end).max(first);
            if last == self.ends.len()
                || first.checked_sub(1).map_or(0, |before| self.ends[before]) != span.start
            {
                return TokenHint { logprob: f64::NAN, top: Vec::new() };
            }
            let own = vocabulary.id_of(piece(self.text.as_bytes(), &self.ends, first));
            let rival = |entry: usize| {
                let id = (*ids.get(self.top_spellings[entry] as usize)?).filter(|&id| Some(id) != own)?;
                Some((id, f64::from(self.top_logprobs[entry])))
            };
            TokenHint {
                logprob: self.logprobs[first..=last].iter().copied().map(f64::from).sum(),
                top: (first * top_count..(first + 1) * top_count).filter_map(rival).collect(),
            }
        })
    }
}

fn piece<'a>(bytes: &'a [u8], ends: &[u32], index: usize) -> &'a [u8] {
    &bytes[index.checked_sub(1).map_or(0, |before| ends[before]) as usize..ends[index] as usize]
}

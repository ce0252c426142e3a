//! What a check found.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::Unread;
use crate::rule::Rule;
use crate::rule::selection::Status;
use crate::scheme::NullLaw;
use crate::second_look::SecondLook;
use crate::text::Repair;
use crate::text::offsets::Spans;

/// With fewer scored tokens than this, finding nothing says nothing. `docs/measurements.md` has the power there.
pub const TOO_SHORT_BELOW: usize = 32;

/// The outcome of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The p-value is at most α.
    Found,
    /// It is not. This does not show that a person wrote the text.
    NotFound,
    /// It is not, and there are too few scored tokens for that to mean anything.
    TooShort,
    /// It is not, but part of the document could not be read, so nothing is said of it.
    NotChecked,
    /// The p-value is a paper's or an engine's own, and is not valid: repeats were kept, or `upstream` was used
    /// with vLLM's two keys or a context of under three tokens.
    Uncalibrated,
}

/// The result of checking one document. It holds no key, and serializing it leaves out the pivots, which would help a
/// forger. It also deserializes from what the JavaScript package saves.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The outcome.
    pub verdict: Verdict,
    /// One p-value for the document, with every look paid for. It stops at the smallest positive number.
    pub p_value: f64,
    /// Its base-10 logarithm, which is always finite.
    pub log10_p: f64,
    /// The rule's statistic over the whole text.
    pub statistic: f64,
    /// How many tokens are in it.
    pub scored_tokens: usize,
    /// The rule that was used.
    pub rule: Rule,
    /// Its Δ, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delta: Option<f64>,
    /// The false-positive rate behind the verdict.
    pub alpha: f64,
    /// The system whose key matched best.
    pub system: MatchedSystem,
    /// The pivot's law in unmarked text.
    pub null_law: NullLaw,
    /// The stretches that are significant by themselves. Empty unless the verdict is [`Verdict::Found`].
    pub passages: Vec<Passage>,
    /// What was found to repair.
    pub repairs: Vec<Repair>,
    /// If a language model stood ready, whether it was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_look: Option<SecondLook>,
    /// The parts of the document that were not read, and so not checked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    /// Whether its offsets are bytes that slice the text. Otherwise they count tokens, if ids were checked, or
    /// UTF-16 units, as JavaScript's do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub byte_offsets: bool,
    /// The tokens of the reading that the p-value rests on.
    pub tokens: Tokens,
}

impl Report {
    /// The report with its byte offsets into `text` turned into UTF-16 units, as JavaScript counts.
    #[must_use]
    pub fn in_utf16(mut self, text: &str) -> Self {
        if !std::mem::take(&mut self.byte_offsets) || text.is_ascii() {
            return self;
        }
        let mut tokens = Spans { start: self.tokens.start, end: self.tokens.end };
        tokens.convert_to_utf16(text);
        (self.tokens.start, self.tokens.end) = (tokens.start, tokens.end);
        convert(
            text,
            self.passages.iter_mut().map(|passage| (&mut passage.start, &mut passage.end)).collect(),
        );
        for repair in &mut self.repairs {
            convert(text, repair.places.iter_mut().map(|place| (&mut place.start, &mut place.end)).collect());
        }
        self
    }
}

fn convert(text: &str, ranges: Vec<(&mut usize, &mut usize)>) {
    if ranges.is_empty() {
        return;
    }
    let mut spans: Spans = ranges.iter().map(|(start, end)| **start as u32..**end as u32).collect();
    spans.convert_to_utf16(text);
    for ((start, end), span) in ranges.into_iter().zip(spans.iter()) {
        (*start, *end) = (span.start as usize, span.end as usize);
    }
}

/// One of a detector's systems.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchedSystem {
    /// Its place among them.
    pub index: usize,
    /// How many were tried.
    pub of: usize,
    /// The name in its profile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its format.
    pub format: String,
    /// Its kind of watermark.
    pub scheme: String,
}

/// A stretch that is significant by itself, less its doubtful ends. Its edges are approximate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Passage {
    /// Where it starts, in the units of [`Tokens::start`].
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// log10 of a bound on the chance that an unmarked text as long as the whole document holds any stretch this
    /// strong. It says nothing of single words, or of where the edges are.
    pub log10_p: f64,
}

impl Passage {
    /// What to slice the text or the ids with.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// Parallel columns, one entry per token. The pivots and scores are empty in a report that was deserialized.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tokens {
    /// The token's id.
    pub id: Vec<u32>,
    /// Where it starts in the caller's text, in bytes; for ids, its index.
    /// Tokens that share the bytes of a character each span all of it.
    pub start: Vec<u32>,
    /// Where it ends.
    pub end: Vec<u32>,
    /// The pivot; NaN where the context is incomplete.
    #[serde(skip)]
    pub y: Vec<f64>,
    /// Key B's pivot, for dual-key vLLM.
    #[serde(skip)]
    pub y_key_b: Option<Vec<f64>>,
    /// Its score under the rule; 0 if it is not scored.
    #[serde(skip)]
    pub score: Vec<f32>,
    /// Whether it was scored, or why not.
    pub status: Vec<Status>,
}

impl Tokens {
    /// What to slice the text with for one token.
    pub fn range(&self, token: usize) -> Range<usize> {
        self.start[token] as usize..self.end[token] as usize
    }
}

//! Hugging Face's `tokenizers`, plus the offsets that it does not give.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use tokenizers::EncodeOptions;

use super::compose::{self, Form};
use super::lexicon::Lexicon;
use super::offsets::{Change, Rewriter, Spans};
use super::tokenizer_json::{self, Converted, unreadable};
use super::vocabulary::Vocabulary;
use super::word_breaks::WordBreaks;
use crate::error::{Code, Result};
use crate::limits;

/// A model's BPE tokenizer. Clones share one copy.
#[derive(Clone)]
pub struct Tokenizer(Arc<Loaded>);

struct Loaded {
    encoder: tokenizers::Tokenizer,
    form: Option<Form>,
    word_breaks: Option<WordBreaks>,
    vocabulary: Vocabulary,
    lexicon: Lexicon,
}

impl Tokenizer {
    /// Reads a `tokenizer.json`.
    pub fn from_bytes(json: &[u8]) -> Result<Self> {
        if json.len() > limits::TOKENIZER_BYTES {
            return Err(
                Code::TooLarge.error("The tokenizer is over the limit of 64 MB. Pick tokenizer.json.")
            );
        }
        let Converted { canonical, vocabulary, form, word_breaks } = tokenizer_json::convert(json)?;
        let encoder = tokenizers::from_json(&canonical).map_err(unreadable)?;
        let lexicon = Lexicon::new(&vocabulary);
        let tokenizer = Self(Arc::new(Loaded { encoder, form, word_breaks, vocabulary, lexicon }));
        // The library refuses a split pattern only when it first needs it.
        tokenizer.encode("a").map(|_| tokenizer)
    }

    /// One more than its largest id.
    pub fn size(&self) -> u32 {
        self.0.vocabulary.size()
    }

    /// The ids of `text`, with no special tokens added.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        limits::check_text(text.len())?;
        self.encode_reading(text)
    }

    /// With no limit, since repair can lengthen a text that was within it.
    pub(crate) fn encode_reading(&self, text: &str) -> Result<Vec<u32>> {
        let text = self.normalize(text).0;
        let text = self.0.word_breaks.as_ref().map(|breaks| breaks.mark(&text).into()).unwrap_or(text);
        let mut tokens = Vec::with_capacity(text.len() / 4);
        self.0.encoder.encode_into(&text, &EncodeOptions::no_specials(), &mut tokens).map_err(unreadable)?;
        Ok(tokens.into_iter().map(u32::from).collect())
    }

    /// The byte offsets in `text` of the ids that [`Self::encode`] gave for it.
    pub(crate) fn locate(&self, ids: &[u32], text: &str) -> Spans {
        let (normalized, changes) = self.normalize(text);
        let mut spans = self.0.vocabulary.locate(ids, &normalized);
        spans.map_back(changes);
        spans
    }

    fn normalize<'a>(&self, text: &'a str) -> (Cow<'a, str>, Vec<Change>) {
        let mut rewriter = Rewriter::new(text);
        if let Some(form) = self.0.form {
            compose::for_each_change_under(form, text, |range, composed| rewriter.replace(range, composed));
        }
        rewriter.finish()
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        &self.0.vocabulary
    }

    pub(crate) fn lexicon(&self) -> &Lexicon {
        &self.0.lexicon
    }
}

impl PartialEq for Tokenizer {
    /// Whether both are clones of one tokenizer.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tokenizer").field("size", &self.size()).finish_non_exhaustive()
    }
}

//! Hugging Face's `tokenizers`, plus the offsets that it does not give.

use std::fmt;
use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;
use tokenizers::EncodeOptions;

use super::compose;
use super::lexicon::Lexicon;
use super::offsets::{Rewriter, Spans};
use super::tokenizer_json::{self, Converted, unreadable};
use super::vocabulary::Vocabulary;
use crate::error::{Code, Result};
use crate::limits;

/// A model's BPE tokenizer. Clones share one copy.
#[derive(Clone)]
pub struct Tokenizer(Arc<Loaded>);

struct Loaded {
    encoder: tokenizers::Tokenizer,
    composer: Option<ComposingNormalizerBorrowed<'static>>,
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
        let Converted { canonical, vocabulary, composer } = tokenizer_json::convert(json)?;
        let encoder = tokenizers::from_json(&canonical).map_err(unreadable)?;
        let lexicon = Lexicon::new(&vocabulary);
        Ok(Self(Arc::new(Loaded { encoder, composer, vocabulary, lexicon })))
    }

    /// One more than its largest id.
    pub fn size(&self) -> u32 {
        self.0.vocabulary.size()
    }

    /// The ids of `text`, with no special tokens added.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        limits::check_text(text.len())?;
        let mut tokens = Vec::with_capacity(text.len() / 4);
        self.0.encoder.encode_into(text, &EncodeOptions::no_specials(), &mut tokens).map_err(unreadable)?;
        Ok(tokens.into_iter().map(u32::from).collect())
    }

    /// The byte offsets in `text` of the ids that [`Self::encode`] gave for it.
    pub(crate) fn locate(&self, ids: &[u32], text: &str) -> Spans {
        let mut rewriter = Rewriter::new(text);
        if let Some(composer) = &self.0.composer {
            compose::for_each_change(text, composer, |range, composed| rewriter.replace(range, composed));
        }
        let (normalized, changes) = rewriter.finish();
        let mut spans = self.0.vocabulary.locate(ids, &normalized);
        spans.map_back(changes);
        spans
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

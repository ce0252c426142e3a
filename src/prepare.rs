//! The half of a check that never sees a key: readings, tokens, exclusion and priors.
//!
//! A p-value is valid only if all that decides *how* tokens are scored is independent of the key. Nothing in this
//! module, or in those that it imports, can name a [`Profile`](crate::Profile).

use crate::document::{Document, Span, Unread};
use crate::error::{Code, Result};
use crate::limits;
use crate::options::Options;
use crate::prior::Priors;
use crate::text::Tokenizer;
use crate::text::exclude::Exclusion;
use crate::text::readings::Readings;

/// What a check takes: a text, or a [`Document`], whose formatting gives back a chat model's Markdown.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    text: &'a str,
    #[expect(dead_code, reason = "no reading uses it yet")]
    formatting: &'a [Span],
    unread: &'a [Unread],
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Source<'a> {
    fn from(text: &'a T) -> Self {
        Self { text: text.as_ref(), formatting: &[], unread: &[] }
    }
}

impl<'a> From<&'a Document> for Source<'a> {
    fn from(Document { text, formatting, unread }: &'a Document) -> Self {
        Self { text, formatting, unread }
    }
}

/// A text or a list of ids, ready for [`Detector::score`](crate::Detector::score). It owes nothing to any key.
pub struct Prepared<'a> {
    pub(crate) options: &'a Options,
    pub(crate) unread: &'a [Unread],
    /// `None` for ids, which are their own one reading.
    pub(crate) readings: Option<Readings<'a>>,
    /// For each distinct tokenizer, the tokens of each reading.
    tokenized: Vec<(Option<Tokenizer>, Vec<Tokenized>)>,
}

/// One reading under one tokenizer.
pub(crate) struct Tokenized {
    pub ids: Vec<u32>,
    /// Whether each token is part of an excluded text. Empty if nothing is excluded.
    pub excluded: Vec<bool>,
    /// Present for the rule that uses them.
    pub priors: Option<Priors>,
}

impl<'a> Prepared<'a> {
    /// Prepares a text for every system that uses one of `tokenizers`.
    pub fn text(source: Source<'a>, tokenizers: &[Option<Tokenizer>], options: &'a Options) -> Result<Self> {
        let Source { text, formatting: _, unread } = source;
        limits::check_text(text.len())?;
        options.check(None)?;
        let dictionary = require(tokenizers.first().and_then(Option::as_ref), "Checking a text")?;
        let readings =
            if options.is_auto() { Readings::repaired(text, dictionary) } else { Readings::as_given(text) };
        let exclusion = Exclusion::new(&options.exclude);

        let tokenized = for_each_distinct(tokenizers, |tokenizer| {
            let tokenizer = require(tokenizer, "Checking a text")?;
            let tokenize = |text: &str| {
                let ids = tokenizer.encode_reading(text)?;
                let mask =
                    |exclusion: &Exclusion| exclusion.mask(text.as_bytes(), &tokenizer.locate(&ids, text));
                let excluded = exclusion.as_ref().map(mask).unwrap_or_default();
                Ok(Tokenized::new(ids, excluded, Some(tokenizer), options))
            };
            readings.list.iter().map(|reading| tokenize(reading.text())).collect()
        })?;
        Ok(Self { options, unread, readings: Some(readings), tokenized })
    }

    /// Prepares token ids. A tokenizer sharpens the priors, and `exclude` needs one.
    pub fn tokens(ids: &[u32], tokenizers: &[Option<Tokenizer>], options: &'a Options) -> Result<Self> {
        limits::check_ids(ids.len())?;
        options.check(Some(ids.len()))?;
        let exclusion = Exclusion::new(&options.exclude);

        let tokenized = for_each_distinct(tokenizers, |tokenizer| {
            let mask = |exclusion: &Exclusion| {
                let vocabulary = require(tokenizer, "`exclude`")?.vocabulary();
                Ok(exclusion.mask(&vocabulary.spell(ids)?, &vocabulary.lay_out(ids)))
            };
            let excluded = exclusion.as_ref().map(mask).transpose()?.unwrap_or_default();
            Ok(vec![Tokenized::new(ids.to_vec(), excluded, tokenizer, options)])
        })?;
        Ok(Self { options, unread: &[], readings: None, tokenized })
    }

    /// The weight of each reading.
    pub(crate) fn weights(&self) -> Vec<f64> {
        let of_each = |readings: &Readings| readings.list.iter().map(|reading| reading.weight).collect();
        self.readings.as_ref().map_or_else(|| vec![1.0], of_each)
    }

    /// The tokens of each reading.
    pub(crate) fn tokenized_by(&self, tokenizer: &Option<Tokenizer>) -> Result<&[Tokenized]> {
        let found = self.tokenized.iter().find(|(own, _)| own == tokenizer);
        found.map(|(_, readings)| &readings[..]).ok_or_else(|| {
            Code::MissingTokenizer
                .error("This was prepared for another tokenizer. Prepare it with this detector.")
        })
    }
}

impl Tokenized {
    fn new(ids: Vec<u32>, excluded: Vec<bool>, tokenizer: Option<&Tokenizer>, options: &Options) -> Self {
        let lexicon = tokenizer.map(Tokenizer::lexicon);
        let priors = options.is_auto().then(|| Priors::of(&ids, lexicon, options.logprobs.as_deref()));
        Self { ids, excluded, priors }
    }
}

fn require<'a>(tokenizer: Option<&'a Tokenizer>, purpose: &str) -> Result<&'a Tokenizer> {
    tokenizer.ok_or_else(|| {
        Code::MissingTokenizer.error(format!("{purpose} needs a tokenizer. Add the model's tokenizer.json."))
    })
}

fn for_each_distinct<T>(
    tokenizers: &[Option<Tokenizer>],
    work: impl Fn(Option<&Tokenizer>) -> Result<T>,
) -> Result<Vec<(Option<Tokenizer>, T)>> {
    let firsts =
        tokenizers.iter().enumerate().filter(|(index, tokenizer)| !tokenizers[..*index].contains(tokenizer));
    firsts.map(|(_, tokenizer)| Ok((tokenizer.clone(), work(tokenizer.as_ref())?))).collect()
}

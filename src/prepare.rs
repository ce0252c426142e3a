//! The half of a check that never sees a key: readings, tokens, exclusion and priors.
//!
//! A p-value is valid only if all that decides *how* tokens are scored is independent of the key. Nothing in this
//! module, or in those that it imports, can name a [`Profile`](crate::Profile).

use std::sync::OnceLock;

use crate::document::{Document, Span, Unread};
use crate::error::{Code, Result};
use crate::limits;
use crate::options::Options;
use crate::prior::Priors;
use crate::prior::hints::{Hinted, TokenHint};
use crate::text::Tokenizer;
use crate::text::common::{self, Common, Known};
use crate::text::exclude::Exclusion;
use crate::text::offsets::Spans;
use crate::text::readings::Readings;

/// What a check takes: a text, or a [`Document`], whose formatting gives back a chat model's Markdown.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    text: &'a str,
    formatting: &'a [Span],
    unread: &'a [Unread],
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, formatting: &[], unread: &[] }
    }
}

impl<'a> From<&'a String> for Source<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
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
    exclusion: Option<Exclusion>,
    /// For each distinct tokenizer, the tokens of each reading.
    tokenized: Vec<(Option<Tokenizer>, Vec<Tokenized>)>,
}

/// One reading under one tokenizer. Most readings get no look, so what only a look needs is made when it is asked for.
#[derive(Default)]
pub(crate) struct Tokenized {
    pub ids: Vec<u32>,
    /// The tokens that it has in common with the first reading.
    pub shared: Vec<Common>,
    spans: OnceLock<Spans>,
    excluded: OnceLock<Vec<bool>>,
    priors: OnceLock<Priors>,
    hinted: OnceLock<Option<Hinted>>,
}

/// All that a look needs of one reading.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    pub ids: &'a [u32],
    /// Whether each token is part of an excluded text. Empty if nothing is excluded.
    pub excluded: &'a [bool],
    /// Present for the rule that uses them.
    pub priors: Option<&'a Priors>,
    /// Whether a share of α is set aside for a second look, and what the model said of this reading, if it read it.
    pub awaits_hints: bool,
    pub hinted: Option<&'a Hinted>,
}

impl<'a> Prepared<'a> {
    /// Prepares a text for every system that uses one of `tokenizers`.
    pub fn text(source: Source<'a>, tokenizers: &[Option<Tokenizer>], options: &'a Options) -> Result<Self> {
        let Source { text, formatting, unread } = source;
        limits::check_text(text.len())?;
        options.check(None)?;
        let required = |tokenizer| require(tokenizer, "Checking a text");
        let all: Vec<&Tokenizer> =
            tokenizers.iter().map(|tokenizer| required(tokenizer.as_ref())).collect::<Result<_>>()?;
        required(all.first().copied())?;
        let readings =
            if options.is_auto() { Readings::of(text, formatting, &all) } else { Readings::as_given(text) };
        let tokenized = for_each_distinct(tokenizers, |tokenizer| tokenize(&readings, required(tokenizer)?))?;
        let exclusion = Exclusion::new(&options.exclude);
        let prepared = Self { options, unread, readings: Some(readings), exclusion, tokenized };
        if options.model.as_ref().is_some_and(|model| model.hints.is_some())
            && prepared.hinted_reading().is_none()
        {
            return Err(Code::InvalidOption.error(
                "The hints are for another text. Have the model read the one that the first look gave.",
            ));
        }
        Ok(prepared)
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
            let excluded = exclusion.as_ref().map(mask).transpose()?.unwrap_or_default().into();
            Ok(vec![Tokenized { ids: ids.to_vec(), excluded, ..Tokenized::default() }])
        })?;
        Ok(Self { options, unread: &[], readings: None, exclusion, tokenized })
    }

    /// Each guess at what the model wrote, with its part of α, the likeliest first. Ids have none.
    pub fn readings(&self) -> impl Iterator<Item = (&str, f64)> {
        self.readings
            .iter()
            .flat_map(|readings| &readings.list)
            .map(|reading| (reading.text(), reading.weight))
    }

    pub(crate) fn weights(&self) -> Vec<f64> {
        if self.readings.is_some() { self.readings().map(|(_, weight)| weight).collect() } else { vec![1.0] }
    }

    /// The tokens of each reading.
    pub(crate) fn tokenized_by(&self, tokenizer: &Option<Tokenizer>) -> Result<&[Tokenized]> {
        let found = self.tokenized.iter().find(|(own, _)| own == tokenizer);
        found.map(|(_, readings)| &readings[..]).ok_or_else(|| {
            Code::MissingTokenizer
                .error("This was prepared for another tokenizer. Prepare it with this detector.")
        })
    }

    pub(crate) fn tokens_of(&self, reading: usize, tokenizer: &Option<Tokenizer>) -> Result<Tokens<'_>> {
        let Tokenized { ids, excluded, priors, hinted, .. } = &self.tokenized_by(tokenizer)?[reading];
        let mask = || {
            let (exclusion, (text, spans)) = (self.exclusion.as_ref()?, self.located(reading, tokenizer)?);
            Some(exclusion.mask(text.as_bytes(), spans))
        };
        let classify = || Priors::of(ids, tokenizer.as_ref().map(Tokenizer::lexicon));
        let priors = self.options.is_auto().then(|| priors.get_or_init(classify));
        let hint = || Some(Hinted::of(ids, &priors?.classes(None), self.hints(reading, tokenizer)?));
        Ok(Tokens {
            ids,
            excluded: excluded.get_or_init(|| mask().unwrap_or_default()),
            priors,
            awaits_hints: self.options.awaits_hints(),
            hinted: hinted.get_or_init(hint).as_ref(),
        })
    }

    /// The reading that a language model has read.
    pub(crate) fn hinted_reading(&self) -> Option<usize> {
        let hints = self.options.model.as_ref()?.hints.as_ref()?;
        self.readings().position(|(text, _)| text == hints.text)
    }

    fn hints<'b>(
        &'b self,
        reading: usize,
        tokenizer: &'b Option<Tokenizer>,
    ) -> Option<Box<dyn Iterator<Item = TokenHint> + 'b>> {
        let Options { logprobs, top_logprobs, model, .. } = self.options;
        if model.is_none() && self.options.awaits_hints() {
            return Some(Box::new((0..).map(move |token| TokenHint {
                logprob: logprobs.as_ref().and_then(|all| all.get(token).copied()).unwrap_or(f64::NAN),
                top: top_logprobs.as_ref().and_then(|all| all.get(token).cloned()).unwrap_or_default(),
            })));
        }
        let hints = model.as_ref()?.hints.as_ref().filter(|_| self.hinted_reading() == Some(reading))?;
        Some(Box::new(
            hints.for_tokens(self.located(reading, tokenizer)?.1, tokenizer.as_ref()?.vocabulary()),
        ))
    }

    /// A reading's text and where its tokens are in it, unless ids were given.
    pub(crate) fn located(&self, reading: usize, tokenizer: &Option<Tokenizer>) -> Option<(&str, &Spans)> {
        let text = self.readings.as_ref()?.list[reading].text();
        let (Tokenized { ids, spans, .. }, tokenizer) =
            (&self.tokenized_by(tokenizer).ok()?[reading], tokenizer.as_ref()?);
        Some((text, spans.get_or_init(|| tokenizer.locate(ids, text))))
    }
}

/// The first reading is tokenized whole, and the others only where they differ from it.
fn tokenize(readings: &Readings, tokenizer: &Tokenizer) -> Result<Vec<Tokenized>> {
    let (first, others) = readings.list.split_first().expect("a text has a reading");
    let ids = tokenizer.encode_reading(first.text())?;
    let spans = tokenizer.locate(&ids, first.text());
    let known = Known { text: first.text(), ids: &ids, spans: &spans };
    let mut all = Vec::with_capacity(readings.list.len());
    for reading in others {
        let (ids, shared) =
            common::encode(tokenizer, reading.text(), &known, &first.in_common_with(reading))?;
        all.push(Tokenized { ids, shared, ..Tokenized::default() });
    }
    all.insert(0, Tokenized { ids, spans: spans.into(), ..Tokenized::default() });
    Ok(all)
}

fn require<'a>(tokenizer: Option<&'a Tokenizer>, purpose: &str) -> Result<&'a Tokenizer> {
    tokenizer.ok_or_else(|| {
        Code::MissingTokenizer.error(format!("{purpose} needs a tokenizer. Add the model's tokenizer.json."))
    })
}

fn for_each_distinct<'a, T>(
    tokenizers: &'a [Option<Tokenizer>],
    work: impl Fn(Option<&'a Tokenizer>) -> Result<T>,
) -> Result<Vec<(Option<Tokenizer>, T)>> {
    let firsts =
        tokenizers.iter().enumerate().filter(|(index, tokenizer)| !tokenizers[..*index].contains(tokenizer));
    firsts.map(|(_, tokenizer)| Ok((tokenizer.clone(), work(tokenizer.as_ref())?))).collect()
}

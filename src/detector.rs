//! Text or ids in, report out. This is the place to start reading.
//!
//! 1. [`Prepared`] makes the readings of a text, their tokens and each token's prior, without a key.
//! 2. [`Detector::score`] takes a **look** at the readings under each system, each with its own share of α.
//! 3. The look with the least p-value, once its share is paid for, makes the [`Report`].

use crate::document::Document;
use crate::error::{Code, Result};
use crate::format::Profile;
use crate::look::Look;
use crate::options::Options;
use crate::prepare::{Prepared, Source};
use crate::report::Report;
use crate::rule::Rule;
use crate::share::Share;
use crate::system::System;
use crate::text::Tokenizer;

/// The p-value up to which [`Detector::recognizes`] accepts a sample.
///
/// A sample was proved at 10⁻⁵ with everything paid for. This leaves it a factor of 30 more for any change in how
/// tokens are weighted, while a wrong key, setting or tokenizer passes about once in 3,000 times.
const RECOGNIZED: f64 = 3e-4;

/// Checks texts for the watermark of one or more systems.
///
/// ```
/// # use pivotmark::{Detector, Options, Profile, Verdict};
/// let profile = Profile::from_json(r#"{"format": "vllm", "config": {"key": "8613094716529042891"}}"#)?;
/// let (detector, options) = (Detector::new(profile, None), Options::default());
/// let prepared = detector.prepare_tokens(&[5, 8, 13, 21, 34, 55], &options)?;
/// assert_eq!(detector.score(&prepared)?.verdict, Verdict::TooShort);
/// # Ok::<(), pivotmark::Error>(())
/// ```
pub struct Detector {
    systems: Vec<System>,
}

impl Detector {
    /// A detector for one system. Without a tokenizer it checks only token ids.
    pub fn new(profile: Profile, tokenizer: Option<Tokenizer>) -> Self {
        Self { systems: vec![System::new(profile, tokenizer)] }
    }

    /// Adds a key or a model to try. The p-value pays for every one.
    #[must_use]
    pub fn with_system(mut self, profile: Profile, tokenizer: Option<Tokenizer>) -> Self {
        self.systems.push(System::new(profile, tokenizer));
        self
    }

    /// The name in its profile, if it has just one.
    pub fn name(&self) -> Option<&str> {
        self.systems[0].profile.name().filter(|_| self.systems.len() == 1)
    }

    /// The rules that fit all of its systems.
    pub fn rules(&self) -> Vec<Rule> {
        let fits_all = |&rule: &Rule| self.systems.iter().all(|system| system.supports(rule));
        Rule::ALL.map(|rule| rule.0).into_iter().filter(fits_all).collect()
    }

    /// Checks a text. Offsets in the report are bytes that slice it.
    pub fn detect(&self, text: &str, options: &Options) -> Result<Report> {
        self.score(&self.prepare(text, options)?)
    }

    /// Checks a document, whose formatting gives back a chat model's Markdown. Offsets are into its text.
    pub fn detect_document(&self, document: &Document, options: &Options) -> Result<Report> {
        self.score(&self.prepare(document, options)?)
    }

    /// Checks token ids. Offsets in the report count tokens.
    pub fn detect_tokens(&self, ids: &[u32], options: &Options) -> Result<Report> {
        self.score(&self.prepare_tokens(ids, options)?)
    }

    /// The first half of checking a text or a document, which uses only the tokenizers.
    pub fn prepare<'a>(&self, text: impl Into<Source<'a>>, options: &'a Options) -> Result<Prepared<'a>> {
        self.check_rule(options.rule)?;
        Prepared::text(text.into(), &self.tokenizers(), options)
    }

    /// The first half of [`Self::detect_tokens`], which uses only the tokenizers.
    pub fn prepare_tokens<'a>(&self, ids: &[u32], options: &'a Options) -> Result<Prepared<'a>> {
        self.check_rule(options.rule)?;
        Prepared::tokens(ids, &self.tokenizers(), options)
    }

    /// The second half of a check, where the keys come in.
    pub fn score(&self, prepared: &Prepared) -> Result<Report> {
        self.check_rule(prepared.options.rule)?;
        let shares = Share::whole().split_evenly(self.systems.len());
        let mut best: Option<Look> = None;
        for (system, share) in shares.enumerate() {
            best = Some(self.best_look(system, prepared, share)?.or_better(best));
        }
        best.expect("there is a system").report(&self.systems, prepared)
    }

    /// Looks at the likeliest reading under one system, and at the others that may do better.
    fn best_look(&self, index: usize, prepared: &Prepared, share: Share) -> Result<Look> {
        let (system, weights) = (&self.systems[index], prepared.weights());
        let look = |(reading, share): (usize, Share)| {
            let evidence =
                system.test(prepared.tokens_of(reading, &system.tokenizer)?, prepared.options, share)?;
            Ok(Look { system: index, reading, evidence })
        };
        let mut shares = share.split(weights.iter().copied()).enumerate();
        let mut best = look(shares.next().expect("there is a reading"))?;
        let shortlist =
            system.shortlist(prepared.tokenized_by(&system.tokenizer)?, &weights, &best.evidence)?;
        for share in shares
            .filter(|(reading, _)| shortlist.contains(reading) || prepared.hinted_reading() == Some(*reading))
        {
            best = look(share)?.or_better(Some(best));
        }
        Ok(best)
    }

    /// Whether a sample that once proved the first system still bears its mark.
    ///
    /// This guards a stored profile against a changed key, setting or tokenizer, and accuses no one. So it pays for
    /// no reading and makes no allowance, and a release that scores more strictly still opens the profile.
    pub fn recognizes(&self, sample: &str) -> Result<bool> {
        let (system, options) = (self.systems[0].without_allowance(), Options::default());
        let prepared = self.prepare(sample, &options)?;
        for reading in 0..prepared.weights().len() {
            let tokens = prepared.tokens_of(reading, &system.tokenizer)?;
            if system.test(tokens, &options, Share::whole())?.ln_p <= RECOGNIZED.ln() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn tokenizers(&self) -> Vec<Option<Tokenizer>> {
        self.systems.iter().map(|system| system.tokenizer.clone()).collect()
    }

    fn check_rule(&self, rule: Rule) -> Result<()> {
        let Some(System { profile, .. }) = self.systems.iter().find(|system| !system.supports(rule)) else {
            return Ok(());
        };
        let what = format!("the {} scheme of the format \"{}\"", profile.scheme().name(), profile.format());
        Err(rule.misfit(&what, |rule| self.rules().contains(&rule)))
    }
}

/// Token ids from numbers of a language that has no integer type.
pub fn ids_from_numbers(numbers: &[f64]) -> Result<Vec<u32>> {
    let id = |(index, &number): (usize, &f64)| {
        Some(number as u32).filter(|&id| f64::from(id) == number).ok_or_else(|| {
            Code::InvalidIds.error(format!(
                "The id at index {index} is not a whole number from 0 to 4294967295. Give the tokenizer's ids."
            ))
        })
    };
    numbers.iter().enumerate().map(id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::share::SPENT;
    use crate::text::byte_tokenizer;
    use crate::{Hints, Model};

    #[test]
    fn the_looks_of_one_check_never_spend_more_than_alpha() {
        let profile =
            |key: u32| Profile::from_json(&format!(r#"{{"format": "vllm", "config": {{"key": {key}}}}}"#));
        let detector = Detector::new(profile(1).unwrap(), Some(byte_tokenizer()))
            .with_system(profile(2).unwrap(), Some(byte_tokenizer()));
        let mangled = "It’s a “wrapped”\u{200b} line of thе\ntext that runs on and\non and on.\n".repeat(20);
        for text in ["", "One plain line.", &mangled] {
            let model = Model { name: "toy".into(), effort: f64::INFINITY, hints: None };
            let first =
                detector.detect(text, &Options { model: Some(model.clone()), ..Options::default() }).unwrap();
            let hints = first.second_look.unwrap().reading.map(|text| Hints { text, ..Hints::default() });
            let with_hints = Options { model: Some(Model { hints, ..model }), ..Options::default() };
            for options in detector.rules().into_iter().map(Options::from).chain([with_hints]) {
                SPENT.set(0.0);
                detector.detect(text, &options).unwrap();
                assert!(SPENT.get() > 0.0 && SPENT.get() <= 1.0 + 1e-12, "{options:?} spent {}", SPENT.get());
            }
        }
    }
}

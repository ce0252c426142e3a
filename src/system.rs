//! A system: one key of one model, with that model's tokenizer.

use crate::error::Result;
use crate::format::Profile;
use crate::options::Options;
use crate::prepare::{Tokenized, Tokens};
use crate::rule::allowance::Allowance;
use crate::rule::auto::Auto;
use crate::rule::auto::shortlist::shortlist;
use crate::rule::selection::select;
use crate::rule::{Evidence, Rule, named, upstream};
use crate::scheme::Scheme;
use crate::share::Share;
use crate::text::Tokenizer;

pub struct System {
    pub profile: Profile,
    pub tokenizer: Option<Tokenizer>,
    allowance: Allowance,
    auto: Auto,
}

impl System {
    pub fn new(profile: Profile, tokenizer: Option<Tokenizer>) -> Self {
        Self::with_allowance(Allowance::of(&profile.watermark), profile, tokenizer)
    }

    /// The same system, with the textbook tails. Its p-values are not valid under every key.
    pub fn without_allowance(&self) -> Self {
        Self::with_allowance(Allowance::NONE, self.profile.clone(), self.tokenizer.clone())
    }

    fn with_allowance(allowance: Allowance, profile: Profile, tokenizer: Option<Tokenizer>) -> Self {
        Self { auto: Auto::new(profile.watermark.clone(), allowance), allowance, profile, tokenizer }
    }

    pub fn supports(&self, rule: Rule) -> bool {
        rule.fits(self.profile.scheme())
            && (rule != Rule::Upstream || self.profile.watermark.engine.is_some())
    }

    /// Whether a p-value under these options is valid. An engine's own tail allows for no key's luck, and
    /// vLLM's is too light for two keys.
    pub fn is_calibrated(&self, options: &Options) -> bool {
        let engine_is_right =
            self.allowance.is_none() && !matches!(self.profile.scheme(), Scheme::DualGumbel { .. });
        !options.keep_repeats && (options.rule != Rule::Upstream || engine_is_right)
    }

    /// Which readings after the first are worth a look, given the evidence of the first.
    pub fn shortlist(&self, readings: &[Tokenized], weights: &[f64], first: &Evidence) -> Result<Vec<usize>> {
        if readings.len() == 1 {
            return Ok(Vec::new());
        }
        let estimator = self.auto.estimator(first);
        let mut estimates = vec![estimator.of_first() + weights[0].ln()];
        for (Tokenized { ids, shared, .. }, weight) in readings.iter().zip(weights).skip(1) {
            self.profile.watermark.check_ids(ids)?;
            estimates.push(estimator.of(ids, shared) + weight.ln());
        }
        Ok(shortlist(&estimates))
    }

    /// Tests one reading's tokens under this key. The rule must be one that the system [supports](Self::supports).
    pub fn test(&self, tokens: Tokens, options: &Options, share: Share) -> Result<Evidence> {
        let (watermark, skip_repeats) = (&*self.profile.watermark, !options.keep_repeats);
        watermark.check_ids(tokens.ids)?;
        if let (Rule::Upstream, Some(engine)) = (options.rule, watermark.engine) {
            return Ok(upstream::test(watermark, engine, tokens.ids, skip_repeats, tokens.excluded, share));
        }
        let pivots = watermark.pivots(tokens.ids);
        let statuses = select(&pivots.reads, watermark.width, skip_repeats, tokens.excluded);
        let Some(priors) = tokens.priors else {
            let allowance = skip_repeats.then_some(self.allowance);
            return named::test(
                options.rule,
                options.delta,
                &watermark.scheme,
                pivots,
                statuses,
                allowance,
                share,
            );
        };
        Ok(self.auto.test(tokens, priors, pivots, statuses, share))
    }
}

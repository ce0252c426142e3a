//! One key and its tokenizer, and what a rule makes of one list of tokens under them.

use std::ops::Range;
use std::sync::OnceLock;

use crate::error::{Code, Result};
use crate::format::{Pivots, Profile};
use crate::options::Options;
use crate::rule::allowance::Allowance;
use crate::rule::auto::{Table, Weighed};
use crate::rule::passages::Hint;
use crate::rule::prior::{self, Class};
use crate::rule::selection::{Status, select};
use crate::rule::{Evidence, Rule, named, upstream};
use crate::scheme::Scheme;
use crate::text::Tokenizer;

pub struct System {
    pub profile: Profile,
    pub tokenizer: Option<Tokenizer>,
    pub allowance: Allowance,
    /// Without and with the classes for logprobs.
    tables: [OnceLock<Table>; 2],
}

pub struct Examined {
    pub ids: Vec<u32>,
    pub pivots: Pivots,
    pub statuses: Vec<Status>,
    outcome: Outcome,
}

enum Outcome {
    Whole(Evidence),
    Searched(Weighed, Vec<Class>),
}

impl System {
    pub fn new(profile: Profile, tokenizer: Option<Tokenizer>) -> Self {
        Self { allowance: Allowance::of(&profile.watermark), profile, tokenizer, tables: Default::default() }
    }

    pub fn require_tokenizer(&self, purpose: &str) -> Result<&Tokenizer> {
        self.tokenizer.as_ref().ok_or_else(|| {
            Code::MissingTokenizer
                .error(format!("{purpose} needs a tokenizer. Add the model's tokenizer.json."))
        })
    }

    pub fn supports(&self, rule: Rule) -> bool {
        rule.fits(self.profile.scheme())
            && (rule != Rule::Upstream || self.profile.watermark.engine.is_some())
    }

    /// Whether a p-value under these options is valid. An engine's own tail allows for no key's luck, and
    /// vLLM's is too light for two keys.
    pub fn is_calibrated(&self, options: &Options) -> bool {
        let engine_is_right =
            self.allowance == Allowance::NONE && !matches!(self.profile.scheme(), Scheme::DualGumbel { .. });
        !options.keep_repeats && (options.rule != Rule::Upstream || engine_is_right)
    }

    /// The rule must be one that the system [supports](Self::supports).
    pub fn examine(&self, ids: Vec<u32>, excluded: Option<&[bool]>, options: &Options) -> Result<Examined> {
        let (watermark, skip_repeats) = (&*self.profile.watermark, !options.keep_repeats);
        let Options { rule, delta, .. } = *options;
        watermark.check_ids(&ids)?;
        if let (Rule::Upstream, Some(engine)) = (rule, watermark.engine) {
            let (pivots, statuses, evidence) =
                upstream::evaluate(watermark, engine, &ids, skip_repeats, excluded);
            return Ok(Examined { ids, pivots, statuses, outcome: Outcome::Whole(evidence) });
        }
        let mut pivots = watermark.pivots(&ids);
        let statuses = select(&std::mem::take(&mut pivots.reads), watermark.width, skip_repeats, excluded);
        let outcome = if rule == Rule::Auto {
            let classes = self.classes(&ids, &pivots, &statuses, options.logprobs.as_deref());
            let with_logprobs = options.logprobs.is_some();
            let table = self.tables[usize::from(with_logprobs)]
                .get_or_init(|| Table::new(&watermark.scheme, with_logprobs));
            Outcome::Searched(table.weigh(&watermark.scheme, self.allowance, &pivots, &classes), classes)
        } else {
            Outcome::Whole(named::evaluate(
                rule,
                delta,
                watermark,
                &pivots,
                &statuses,
                skip_repeats.then_some(self.allowance),
            )?)
        };
        Ok(Examined { ids, pivots, statuses, outcome })
    }

    fn classes(
        &self,
        ids: &[u32],
        pivots: &Pivots,
        statuses: &[Status],
        logprobs: Option<&[f64]>,
    ) -> Vec<Class> {
        let watermark = &self.profile.watermark;
        let lexicon = self.tokenizer.as_ref().map(Tokenizer::lexicon);
        let mut classes =
            prior::classify(ids, lexicon, watermark.skips_repeats.then_some(watermark.width), logprobs);
        for (class, &status) in classes.iter_mut().zip(statuses) {
            *class = if status == Status::Scored { *class } else { prior::SILENT };
        }
        pivots.unreliable.iter().for_each(|&token| classes[token] = prior::SILENT);
        classes
    }

    /// The stretches of tokens whose own ln p is at most `ln_alpha`.
    pub fn passages(&self, examined: &Examined, ln_alpha: f64) -> Vec<(Range<usize>, f64)> {
        let Outcome::Searched(weighed, classes) = &examined.outcome else { return Vec::new() };
        let lexicon = self.tokenizer.as_ref().map(Tokenizer::lexicon);
        let previous_ids = [u32::MAX].into_iter().chain(examined.ids.iter().copied());
        let hint = |(&status, previous): (&Status, u32)| match lexicon {
            _ if status == Status::Excluded => Hint::Excluded,
            Some(lexicon) if lexicon.entry(previous).shape.ends_a_sentence() => Hint::Opening,
            Some(_) => Hint::MidSentence,
            None => Hint::Unknown,
        };
        let hints: Vec<Hint> = examined.statuses.iter().zip(previous_ids).map(hint).collect();
        weighed.passages(classes, &hints, ln_alpha)
    }
}

impl Examined {
    pub fn evidence(&mut self) -> &mut Evidence {
        match &mut self.outcome {
            Outcome::Whole(evidence) | Outcome::Searched(Weighed { evidence, .. }, _) => evidence,
        }
    }
}

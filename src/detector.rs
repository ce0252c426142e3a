//! Text or ids in, report out: tries every system and reading, and pays for each.

use std::f64::consts::LN_10;

use crate::error::{Code, Result};
use crate::format::Profile;
use crate::limits;
use crate::options::Options;
use crate::report::{MatchedSystem, Passage, Report, TOO_SHORT_BELOW, Tokens, Verdict};
use crate::rule::Rule;
use crate::rule::selection::count_scored;
use crate::scheme::Scheme;
use crate::system::{Examined, System};
use crate::text::exclude::Exclusion;
use crate::text::offsets::Spans;
use crate::text::repair::Readings;
use crate::text::{Repair, Tokenizer};

/// Checks texts for the watermark of one or more systems.
pub struct Detector {
    systems: Vec<System>,
}

/// One system's view of one reading.
struct Look {
    system: usize,
    /// How many stages of repair the reading has had.
    depth: usize,
    /// ln of this look's share of the false-positive rate.
    ln_share: f64,
    /// ln p, divided by that share.
    ln_p: f64,
    examined: Examined,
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

    /// Checks a text.
    pub fn detect(&self, text: &str, options: &Options) -> Result<Report> {
        limits::check_text(text.len())?;
        self.check(options, None)?;
        let tokenizers = self.systems.iter().map(|system| system.require_tokenizer("Checking a text"));
        let tokenizers: Vec<&Tokenizer> = tokenizers.collect::<Result<_>>()?;
        let readings = match options.rule {
            Rule::Auto => Readings::repaired(text, tokenizers[0]),
            _ => Readings::as_given(text),
        };
        let exclusion = Exclusion::new(&options.exclude);

        let mut best = None;
        for (depth, weight) in readings.weights() {
            let reading = readings.text(depth);
            let (mut ids, mut excluded) = (Vec::new(), None);
            for (system, &tokenizer) in tokenizers.iter().enumerate() {
                if system == 0 || tokenizer != tokenizers[system - 1] {
                    ids = tokenizer.encode_reading(reading)?;
                    let mask =
                        |found: &Exclusion| found.mask(reading.as_bytes(), &tokenizer.locate(&ids, reading));
                    excluded = exclusion.as_ref().map(mask);
                }
                let examined = self.systems[system].examine(ids.clone(), excluded.as_deref(), options)?;
                self.keep_better(&mut best, system, depth, weight, examined);
            }
        }

        let best = best.expect("there is a system and a reading");
        let mut spans = tokenizers[best.system].locate(&best.examined.ids, readings.text(best.depth));
        readings.map_back(best.depth, &mut spans);
        spans.convert_to_utf16(text);
        let repairs = readings.repairs(best.depth);
        Ok(self.report(best, spans, repairs, options))
    }

    /// Checks token ids. Offsets in the report count tokens.
    pub fn detect_tokens(&self, ids: &[u32], options: &Options) -> Result<Report> {
        limits::check_ids(ids.len())?;
        self.check(options, Some(ids.len()))?;
        let exclusion = Exclusion::new(&options.exclude);
        let mut best = None;
        for (index, system) in self.systems.iter().enumerate() {
            let mask = |found: &Exclusion| {
                let vocabulary = system.require_tokenizer("`exclude`")?.vocabulary();
                Ok(found.mask(&vocabulary.spell(ids)?, &vocabulary.lay_out(ids)))
            };
            let excluded = exclusion.as_ref().map(mask).transpose()?;
            self.keep_better(
                &mut best,
                index,
                0,
                1.0,
                system.examine(ids.to_vec(), excluded.as_deref(), options)?,
            );
        }
        let spans = (0..ids.len() as u32).map(|index| index..index + 1).collect();
        Ok(self.report(best.expect("there is a system"), spans, Vec::new(), options))
    }

    fn check(&self, options: &Options, id_count: Option<usize>) -> Result<()> {
        options.check(id_count)?;
        let Some(system) = self.systems.iter().find(|system| !system.supports(options.rule)) else {
            return Ok(());
        };
        let what = format!(
            "the {} scheme of the format \"{}\"",
            system.profile.scheme().name(),
            system.profile.format()
        );
        Err(options.rule.misfit(&what, |rule| self.rules().contains(&rule)))
    }

    fn keep_better(
        &self,
        best: &mut Option<Look>,
        system: usize,
        depth: usize,
        weight: f64,
        mut examined: Examined,
    ) {
        let ln_share = (weight / self.systems.len() as f64).ln();
        let ln_p = examined.evidence().ln_p - ln_share;
        if best.as_ref().is_none_or(|best| ln_p < best.ln_p) {
            *best = Some(Look { system, depth, ln_share, ln_p, examined });
        }
    }

    fn report(&self, look: Look, spans: Spans, repairs: Vec<Repair>, options: &Options) -> Report {
        let Look { mut examined, ln_share, .. } = look;
        let (system, ln_p) = (&self.systems[look.system], look.ln_p.min(0.0));
        let scored_tokens = count_scored(&examined.statuses);
        let verdict = match () {
            () if !self.systems.iter().all(|system| system.is_calibrated(options)) => Verdict::Uncalibrated,
            () if ln_p <= options.alpha.ln() => Verdict::Found,
            () if scored_tokens < TOO_SHORT_BELOW => Verdict::TooShort,
            () => Verdict::NotFound,
        };
        let stretches = match verdict {
            Verdict::Found => system.passages(&examined, options.alpha.ln() + ln_share),
            _ => Vec::new(),
        };
        let passages = stretches.into_iter().map(|(tokens, ln_p)| Passage {
            start: spans.start[tokens.start],
            end: spans.end[tokens.end - 1],
            log10_p: (ln_p - ln_share) / LN_10,
        });
        let scheme = system.profile.scheme();
        Report {
            verdict,
            p_value: ln_p.exp().max(f64::from_bits(1)),
            // Adding 0 turns −0, which JSON cannot hold, into 0.
            log10_p: ln_p / LN_10 + 0.0,
            statistic: examined.evidence().statistic + 0.0,
            scored_tokens,
            rule: options.rule,
            delta: (options.rule == Rule::Opt).then_some(options.delta),
            alpha: options.alpha,
            system: MatchedSystem {
                index: look.system,
                of: self.systems.len(),
                name: system.profile.name().map(str::to_owned),
                format: system.profile.format(),
                scheme: scheme.name(),
            },
            null_law: scheme.null_law(),
            passages: passages.collect(),
            repairs,
            tokens: Tokens {
                score: std::mem::take(&mut examined.evidence().scores)
                    .into_iter()
                    .map(|score| score + 0.0)
                    .collect(),
                id: examined.ids,
                start: spans.start,
                end: spans.end,
                y: examined.pivots.y,
                y_key_b: matches!(scheme, Scheme::DualGumbel { .. }).then_some(examined.pivots.extra),
                status: examined.statuses,
            },
        }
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

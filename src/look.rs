//! One test of one reading under one system, and the report that it makes if it is the best.

use std::f64::consts::LN_10;

use crate::error::Result;
use crate::prepare::Prepared;
use crate::report::{MatchedSystem, Passage, Report, TOO_SHORT_BELOW, Tokens, Verdict};
use crate::rule::auto::FOR_THE_FIRST_LOOK;
use crate::rule::selection::count_scored;
use crate::rule::{Evidence, Rule};
use crate::system::System;
use crate::text::offsets::Spans;

pub struct Look {
    /// Its place among the detector's systems.
    pub system: usize,
    /// Its place among the text's readings.
    pub reading: usize,
    pub evidence: Evidence,
}

impl Look {
    /// Of equal looks, the earlier one stands.
    pub fn or_better(self, earlier: Option<Self>) -> Self {
        earlier.filter(|earlier| earlier.evidence.ln_p <= self.evidence.ln_p).unwrap_or(self)
    }

    pub fn report(self, systems: &[System], prepared: &Prepared) -> Result<Report> {
        let (system, options) = (&systems[self.system], prepared.options);
        let (ln_p, ln_alpha) = (self.evidence.ln_p.min(0.0), options.alpha.ln());
        let scored_tokens = count_scored(&self.evidence.statuses);
        let verdict = match () {
            () if !systems.iter().all(|system| system.is_calibrated(options)) => Verdict::Uncalibrated,
            () if ln_p <= ln_alpha => Verdict::Found,
            () if !prepared.unread.is_empty() => Verdict::NotChecked,
            () if scored_tokens < TOO_SHORT_BELOW => Verdict::TooShort,
            () => Verdict::NotFound,
        };
        let ids = prepared.tokens_of(self.reading, &system.tokenizer)?.ids;
        let spans = self.spans(system, prepared, ids.len());
        let passages =
            if verdict == Verdict::Found { self.passages(system, ids, &spans, ln_alpha) } else { Vec::new() };
        // What the first look would have given, had no share been set aside.
        let first_p = (self.evidence.ln_p + FOR_THE_FIRST_LOOK.ln()).min(0.0).exp();
        let second_look =
            options.model.as_ref().zip(prepared.readings().nth(self.reading)).map(|(model, (text, _))| {
                model.second_look(verdict == Verdict::Found, first_p, scored_tokens, text)
            });
        let Evidence { statistic, pivots, statuses, scores, .. } = self.evidence;
        Ok(Report {
            verdict,
            p_value: ln_p.exp().max(SMALLEST_POSITIVE),
            // Adding 0 turns −0, which JSON cannot hold, into 0.
            log10_p: ln_p / LN_10 + 0.0,
            statistic: statistic + 0.0,
            scored_tokens,
            rule: options.rule,
            delta: (options.rule == Rule::Opt).then_some(options.delta),
            alpha: options.alpha,
            system: MatchedSystem {
                index: self.system,
                of: systems.len(),
                name: system.profile.name().map(str::to_owned),
                format: system.profile.format().into(),
                scheme: system.profile.scheme().name().into(),
            },
            null_law: system.profile.scheme().null_law(),
            passages,
            repairs: prepared
                .readings
                .as_ref()
                .map(|readings| readings.repairs(self.reading))
                .unwrap_or_default(),
            second_look,
            unread: prepared.unread.to_vec(),
            byte_offsets: prepared.readings.is_some(),
            tokens: Tokens {
                id: ids.to_vec(),
                start: spans.start,
                end: spans.end,
                y: pivots.y,
                y_key_b: pivots.y_key_b,
                score: scores.into_iter().map(|score| score + 0.0).collect(),
                status: statuses,
            },
        })
    }

    /// Where each token is in what the caller gave.
    fn spans(&self, system: &System, prepared: &Prepared, count: usize) -> Spans {
        match prepared.readings.as_ref().zip(prepared.located(self.reading, &system.tokenizer)) {
            Some((readings, (_, spans))) => readings.list[self.reading].map_to_source(spans.clone()),
            None => (0..count as u32).map(|index| index..index + 1).collect(),
        }
    }

    fn passages(&self, system: &System, ids: &[u32], spans: &Spans, ln_alpha: f64) -> Vec<Passage> {
        let Some(search) = &self.evidence.search else { return Vec::new() };
        let lexicon = system.tokenizer.as_ref().map(|tokenizer| tokenizer.lexicon());
        let stretches = search.passages(ids, &self.evidence.statuses, lexicon);
        let passage = |(tokens, ln_p): (std::ops::Range<usize>, f64)| Passage {
            start: spans.start[tokens.start] as usize,
            end: spans.end[tokens.end - 1] as usize,
            log10_p: ln_p / LN_10,
        };
        stretches.into_iter().filter(|&(_, ln_p)| ln_p <= ln_alpha).map(passage).collect()
    }
}

const SMALLEST_POSITIVE: f64 = f64::from_bits(1);

//! From logits to log-probabilities, without ever holding the logits of the whole vocabulary.

use wide::f32x8;

use crate::vector::{exp, lanes, largest};

/// How many of the likeliest tokens are given at each place.
pub const TOP: usize = 8;

/// What a model says of some tokens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// ln P of each token, given those before it.
    pub logprobs: Vec<f32>,
    /// The [`TOP`] likeliest tokens at each place, likeliest first.
    pub top_ids: Vec<u32>,
    /// Their ln P.
    pub top_logprobs: Vec<f32>,
}

/// The logits at one place, summed up as they come.
pub struct Prediction {
    token: usize,
    logit: f32,
    /// Logits and ids, largest first.
    top: [(f32, u32); TOP],
    /// Σ exp(logit − the largest logit).
    sum: f32,
}

impl Prediction {
    /// For a place where the text has `token`.
    pub fn new(token: u32) -> Self {
        Self { token: token as usize, logit: f32::NAN, top: [(f32::NEG_INFINITY, 0); TOP], sum: 0.0 }
    }

    /// Takes in the logits of the ids from `first_id` on.
    pub fn add(&mut self, first_id: usize, logits: &[f32]) {
        if let Some(&logit) = self.token.checked_sub(first_id).and_then(|index| logits.get(index)) {
            self.logit = logit;
        }
        let (old_peak, peak_here) = (self.top[0].0, largest(lanes(logits)));
        if peak_here > self.top[TOP - 1].0 {
            for (id, &logit) in (first_id as u32..).zip(logits) {
                if logit > self.top[TOP - 1].0 {
                    let rank = self.top.partition_point(|&(other, _)| other >= logit);
                    self.top.copy_within(rank..TOP - 1, rank + 1);
                    self.top[rank] = (logit, id);
                }
            }
        }
        let peak = self.top[0].0;
        let sums = lanes(logits).fold(f32x8::ZERO, |sums, logits| sums + exp(logits - peak));
        self.sum = self.sum * libm::expf(old_peak - peak) + sums.reduce_add();
    }

    /// ln P = logit − ln Σ exp(logit).
    pub fn write_to(&self, reading: &mut Reading) {
        let logprob = |logit: f32| (logit - self.top[0].0) - libm::logf(self.sum);
        reading.logprobs.push(logprob(self.logit));
        reading.top_ids.extend(self.top.map(|(_, id)| id));
        reading.top_logprobs.extend(self.top.map(|(logit, _)| logprob(logit)));
    }
}

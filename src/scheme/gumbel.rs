//! Gumbel-max: one uniform U per token, and the pick is the token with the largest ln(U) / P.

use super::LeastFavourable;
use crate::stats::quadrature::Unit;
use crate::stats::special::ln_add;

/// What the sampler maximizes over the tokens.
pub fn bid(uniform: f64, probability: f64) -> f64 {
    uniform.ln() / probability
}

/// The index of the token picked: the first of the highest bids.
pub fn highest(bids: &[f64]) -> usize {
    (0..bids.len()).fold(0, |best, next| if bids[next] > bids[best] { next } else { best })
}

/// P(1 − Y ≤ `rest`) for a marked token of probability `p`, whose pivot is Beta(1/p, 1).
pub(crate) fn marked_tail(rest: f64, p: f64) -> f64 {
    -((-rest).ln_1p() / p).exp_m1()
}

/// ln of the pivot's density under P*, ln Σ y^(1/P − 1). This is also the optimal score.
pub(crate) fn ln_density(y: Unit, worst: &LeastFavourable) -> f64 {
    let ln_power = |p: f64| if p > 0.0 { y.ln() * (1.0 / p - 1.0) } else { f64::NEG_INFINITY };
    ln_add(f64::from(worst.count).ln() + ln_power(worst.top), ln_power(worst.remainder))
}

/// The pivot at one of `count` levels, in single precision as its generator has it.
pub(crate) fn level(index: u32, count: u32) -> f64 {
    f64::from(index as f32 / count as f32)
}

pub(crate) fn levels(count: u32) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| level(index, count))
}

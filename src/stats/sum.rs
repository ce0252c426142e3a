//! The far tail of a sum of independent scores with differing laws.

use super::law::{Cumulants, Law};
use super::special::ln_normal_tail;
use super::{MOST_STEPS, convolution, find_root};

/// The saddlepoint is used where the tilted sum's squared skewness and excess kurtosis are both below this.
/// A discrete sum may go further, since its continuity correction already errs upward.
const NEARLY_NORMAL: f64 = 0.08;
const NEARLY_NORMAL_IF_DISCRETE: f64 = 0.25;

/// A discrete sum is smooth enough for it while a step between values is below this many of the tail's own scales:
/// the tilted standard deviation, and 1/θ, over which the tail falls by a factor of e.
const FINE_STEP: f64 = 0.4;
/// Below this θ·σ, the two terms of r*'s correction cancel in floating point.
const NEAR_THE_MEAN: f64 = 0.02;
/// The saddlepoint is found to within this many standard deviations, and the tail corrects for the rest.
const SADDLEPOINT_TOLERANCE: f64 = 1e-3;
/// Halley's correction to Newton's step holds only near the root, so it may change the step by no more than this.
const MOST_BEND: f64 = 0.5;
/// How far a sum of floating-point scores may be from the atom that it stands for, relative to its size.
const ROUNDING: f64 = 1e-9;

/// A sum of independent scores: so many from each law.
#[derive(Debug)]
pub struct Sum<'a> {
    pub(super) parts: Vec<(&'a Law, usize)>,
}

impl<'a> Sum<'a> {
    /// The sum of `count` scores from each law.
    pub fn new(parts: impl IntoIterator<Item = (&'a Law, usize)>) -> Self {
        Self { parts: parts.into_iter().filter(|part| part.1 > 0).collect() }
    }

    /// ln P(sum ≥ `s`). For a discrete law it errs upward.
    ///
    /// With K the sum's cumulant generating function and K′(θ) = s, it is Barndorff-Nielsen's P(Z ≥ r*), where
    ///
    /// r* = w + ln(u / w) / w, w = ±√(2·(θ·s − K(θ))) and u = θ·√K″(θ).
    ///
    /// A sum too short or lumpy for that goes to the [`convolution`].
    pub fn ln_tail(&self, s: f64) -> f64 {
        let rounding = ROUNDING * s.abs();
        if s <= self.total(Law::min) + rounding || self.parts.is_empty() {
            return 0.0;
        }
        if s >= self.total(Law::max) - rounding {
            return self.total(|law| law.atoms()[law.atoms().len() - 1].1);
        }
        // A continuity correction: P(sum ≥ s) holds the whole atom at s.
        let gap = self.parts.iter().map(|part| part.0.gap).fold(0.0, f64::max);
        let corrected = s - gap / 2.0;
        let (theta, [k, mean, variance, third, fourth]) = self.saddlepoint(corrected);
        let nearly_normal = (third * third / variance.powi(3)).max(fourth.abs() / variance.powi(2));
        let limit = if gap > 0.0 { NEARLY_NORMAL_IF_DISCRETE } else { NEARLY_NORMAL };
        let lumpy = self.parts.iter().any(|&(law, count)| law.is_lumpy(count));
        if lumpy || !(nearly_normal < limit && gap * theta.abs().max(variance.sqrt().recip()) < FINE_STEP) {
            return convolution::ln_tail(self, s).min(0.0);
        }
        let u = theta * variance.sqrt();
        let r = if u.abs() < NEAR_THE_MEAN {
            u + third / variance.powf(1.5) / 6.0
        } else {
            let w = (2.0 * (theta * mean - k)).sqrt().copysign(theta);
            w + (u / w).ln() / w
        };
        ln_normal_tail(r + (corrected - mean) / variance.sqrt())
    }

    /// The `s` at which [`Self::ln_tail`] is `ln_p`.
    pub fn threshold(&self, ln_p: f64) -> f64 {
        let [_, mean, variance, ..] = self.cumulants(0.0);
        // Cantelli's inequality brackets every quantile.
        let odds = (1.0 - ln_p.exp()) / ln_p.exp();
        let low = (mean - (variance / odds).sqrt()).max(self.total(Law::min));
        let high = (mean + (variance * odds).sqrt()).min(self.total(Law::max));
        find_root(|s| (-self.ln_tail(s)).sqrt() - (-ln_p).sqrt(), low, high, 1e-4)
    }

    /// The Cramér rate sup over θ of θ·s − K(θ): the exponent of the chance that the sum lands near `s`.
    pub fn rate(&self, s: f64) -> f64 {
        if !(self.total(Law::min)..self.total(Law::max)).contains(&s) {
            return f64::INFINITY;
        }
        let (theta, cumulants) = self.saddlepoint(s);
        theta * s - cumulants[0]
    }

    pub(super) fn total(&self, of: impl Fn(&Law) -> f64) -> f64 {
        self.parts.iter().map(|&(law, count)| of(law) * count as f64).sum()
    }

    pub(super) fn cumulants(&self, theta: f64) -> Cumulants {
        self.parts.iter().fold([0.0; 5], |sum, &(law, count)| {
            let one = law.cumulants(theta);
            std::array::from_fn(|order| sum[order] + one[order] * count as f64)
        })
    }

    /// The tilt θ that moves the sum's mean to `s`: Halley's method inside a shrinking bracket.
    pub(super) fn saddlepoint(&self, s: f64) -> (f64, Cumulants) {
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        let (mut theta, mut at) = (0.0f64, self.cumulants(0.0));
        let first_reach = 1.0 / (at[2] / self.total(|_| 1.0)).sqrt();
        for _ in 0..MOST_STEPS {
            let miss = s - at[1];
            if miss.abs() <= SADDLEPOINT_TOLERANCE * at[2].sqrt() || at[2] <= 0.0 {
                break;
            }
            *(if miss > 0.0 { &mut low } else { &mut high }) = theta;
            let reach = first_reach + 2.0 * theta.abs();
            let newton = miss / at[2];
            let bend = (newton * at[3] / (2.0 * at[2])).clamp(-MOST_BEND, MOST_BEND);
            let next = theta + (newton / (1.0 + bend)).max(-reach).min(reach);
            theta = if next > low && next < high { next } else { (low + high) / 2.0 };
            at = self.cumulants(theta);
        }
        (theta, at)
    }
}

#[cfg(test)]
#[test]
fn nineteen_heads_in_twenty_tosses() {
    let coin = Law::discrete([(0.0, 0.5), (1.0, 0.5)]);
    let chance = Sum::new([(&coin, 20)]).ln_tail(19.0).exp();
    assert!((chance * 2f64.powi(20) / 21.0 - 1.0).abs() < 0.01);
}

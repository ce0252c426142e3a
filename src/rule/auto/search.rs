//! Whether some stretch of a text is marked: the Shiryaev–Roberts statistic, in linear time.
//!
//! Rₜ adds up the likelihood ratios of all the stretches that end at token t:
//!
//! Rₜ = Σₛ Lₛ·Lₛ₊₁·…·Lₜ = (Rₜ₋₁ + 1)·Lₜ, and the statistic is R = maxₜ Rₜ.
//!
//! In unmarked text each L has mean 1, so Rₜ − t is a martingale, and Doob's inequality gives P(R ≥ a) ≤ n / a.
//! That pays once for the n starts and not at all for the ends, where Bonferroni's bound would pay n² / 2.

use crate::prior::{Class, NOT_COUNTED};

/// A guess at how strongly a passage is marked.
#[derive(Clone, Copy)]
pub struct Strength {
    /// The part of its tokens that carry the mark.
    pub marked: f64,
    /// The power to which their ratios are raised, for a mark that is stronger than the priors expect.
    pub sharpness: f64,
    /// The guess's part of the search's α.
    pub weight: f64,
}

/// The first takes the priors as they are. The second suits low temperatures and edited text: changing one word in
/// five spoils about two tokens in three. The third suits a temperature of 1.
pub const STRENGTHS: [Strength; 3] = [
    Strength { marked: 1.0, sharpness: 1.0, weight: 0.72 },
    Strength { marked: 0.35, sharpness: 1.0, weight: 0.2 },
    Strength { marked: 1.0, sharpness: 1.5, weight: 0.08 },
];

impl Strength {
    /// How far it moves a token's mean score, against the priors as they are.
    pub fn factor(self) -> f64 {
        self.marked * self.sharpness
    }

    /// About how many tokens it takes to find a passage. A token's evidence grows with the square of the factor.
    pub fn typical_length(self) -> f64 {
        /// At temperature 0.7, inside a long text.
        const AT_FULL_STRENGTH: f64 = 300.0;
        AT_FULL_STRENGTH / self.factor().powi(2)
    }
}

/// A token's likelihood ratio at each of the [`STRENGTHS`].
pub type Ratios = [f32; STRENGTHS.len()];

/// ln R at each of the [`STRENGTHS`]. No stretch starts at a token that is not counted.
pub fn ln_statistics(ratios: &[Ratios], classes: &[Class]) -> [f64; STRENGTHS.len()] {
    let mut sums = [RunningSum::default(); STRENGTHS.len()];
    for (ratios, classes) in ratios.chunks(RESCALE_EVERY).zip(classes.chunks(RESCALE_EVERY)) {
        for (&ratios, &class) in ratios.iter().zip(classes) {
            let starts_here = f64::from(u8::from(class != NOT_COUNTED));
            for (sum, ratio) in sums.iter_mut().zip(ratios) {
                sum.value = (sum.value + starts_here * sum.one) * f64::from(ratio);
                sum.peak = if sum.value > sum.peak { sum.value } else { sum.peak };
            }
        }
        sums.iter_mut().for_each(RunningSum::rescale);
    }
    sums.map(|sum| sum.ln_peak())
}

/// A ratio is within 10⁶ of 1, so this many move a sum by less than [`RunningSum::UNIT`].
const RESCALE_EVERY: usize = 16;

/// A sum that can pass 10³⁰⁸: `value` and `peak` are in units of `UNIT` to the power `exponent`.
#[derive(Clone, Copy)]
struct RunningSum {
    value: f64,
    peak: f64,
    exponent: i32,
    /// The number 1 in those units.
    one: f64,
    /// ln of the highest value before the units last changed.
    ln_earlier_peak: f64,
}

impl Default for RunningSum {
    fn default() -> Self {
        Self { value: 0.0, peak: 0.0, exponent: 0, one: 1.0, ln_earlier_peak: f64::NEG_INFINITY }
    }
}

impl RunningSum {
    const UNIT: f64 = 1e100;
    /// A value this small takes smaller units. It is halfway down a unit, so that they do not change to and fro.
    const SMALL: f64 = 1e-50;

    fn ln_peak(&self) -> f64 {
        self.ln_earlier_peak.max(self.peak.ln() + f64::from(self.exponent) * Self::UNIT.ln())
    }

    #[inline]
    fn rescale(&mut self) {
        let shift =
            i32::from(self.value > Self::UNIT) - i32::from(self.exponent > 0 && self.value < Self::SMALL);
        if shift != 0 {
            let (value, exponent) = (self.value / Self::UNIT.powi(shift), self.exponent + shift);
            let one = Self::UNIT.powi(-exponent);
            *self = Self { value, peak: 0.0, exponent, one, ln_earlier_peak: self.ln_peak() };
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::stats::special::ln_add;

    /// The recursion in logarithms, which needs no rescaling.
    fn in_logarithms(ratios: &[f32]) -> f64 {
        let ln_sums = ratios.iter().scan(f64::NEG_INFINITY, |ln_sum, &ratio| {
            *ln_sum = ln_add(*ln_sum, 0.0) + f64::from(ratio).ln();
            Some(*ln_sum)
        });
        ln_sums.fold(f64::NEG_INFINITY, f64::max)
    }

    fn ln_statistic(ratios: &[f32]) -> f64 {
        ln_statistics(
            &ratios.iter().map(|&ratio| [ratio; STRENGTHS.len()]).collect::<Vec<_>>(),
            &vec![1; ratios.len()],
        )[0]
    }

    #[test]
    fn it_adds_up_the_stretches_that_end_at_the_best_token() {
        assert!((ln_statistic(&[2.0, 3.0, 0.1]).exp() - (2.0 * 3.0 + 3.0)).abs() < 1e-12);
    }

    #[test]
    fn rescaling_changes_nothing_far_past_overflow_and_back() {
        let mut rng = Rng::with_seed(0);
        for drifts in [[13.0, -13.0, 13.5], [2.0, -5.0, 1.0], [0.5, -0.1, 0.5], [-13.0, 1.0, -1.0]] {
            let ln_ratios = drifts.into_iter().flat_map(|drift| std::iter::repeat_n(drift, 1000));
            let ratios: Vec<f32> = ln_ratios.map(|drift: f32| (drift + 0.3 * rng.f32()).exp()).collect();
            let (ours, plain) = (ln_statistic(&ratios), in_logarithms(&ratios));
            assert!((ours / plain - 1.0).abs() < 1e-12, "{drifts:?}: {ours} is not {plain}");
        }
    }
}

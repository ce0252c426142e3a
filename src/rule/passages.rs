//! Whether some stretch of a text is marked, and where. Both take linear time.

use std::ops::Range;

use super::prior::{Class, SILENT};

/// The share of a passage's tokens taken to be marked, and that guess's share of the false-positive rate.
/// The weaker one suits low temperatures and edited text.
pub const STRENGTHS: [(f64, f64); 2] = [(1.0, 0.8), (0.35, 0.2)];

/// A token's likelihood ratio at each of the [`STRENGTHS`].
pub type Ratios = [f32; STRENGTHS.len()];

/// The Shiryaev–Roberts statistic: over every end, the largest sum over every start of the likelihood ratio.
///
/// In unmarked text that running sum, less the starts so far, is a martingale. So the statistic reaches A with
/// chance at most starts / A. This pays once for the starts and not at all for the ends, where Bonferroni's
/// bound would pay for every window.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Its logarithm, with the choice of strength paid for.
    pub ln_statistic: f64,
    /// The place among the [`STRENGTHS`] of the one that fits best.
    pub strength: usize,
}

impl Search {
    pub fn run(ratios: &[Ratios], classes: &[Class]) -> Self {
        let mut sums = [RunningSum::default(); STRENGTHS.len()];
        // Sixteen ratios cannot take a sum far enough to overflow, so rescaling can wait that long.
        for (ratios, classes) in ratios.chunks(16).zip(classes.chunks(16)) {
            for (&ratio, &class) in ratios.iter().zip(classes) {
                let start = f64::from(u8::from(class != SILENT));
                for (sum, ratio) in sums.iter_mut().zip(ratio) {
                    sum.value = (sum.value + start * sum.one) * f64::from(ratio);
                    sum.peak = if sum.value > sum.peak { sum.value } else { sum.peak };
                }
            }
            sums.iter_mut().for_each(RunningSum::rescale);
        }
        let results = sums.iter().zip(STRENGTHS).enumerate();
        let results = results
            .map(|(strength, (sum, (_, share)))| Self { ln_statistic: sum.ln_peak() + share.ln(), strength });
        results
            .reduce(|best, next| if next.ln_statistic > best.ln_statistic { next } else { best })
            .expect("two strengths")
    }
}

/// A sum that can pass 10³⁰⁸: `value` and `peak` are in units of `UNIT` to the power `exponent`.
#[derive(Clone, Copy)]
struct RunningSum {
    value: f64,
    peak: f64,
    exponent: i32,
    /// The number 1 in those units.
    one: f64,
    ln_earlier_peak: f64,
}

impl Default for RunningSum {
    fn default() -> Self {
        Self { value: 0.0, peak: 0.0, exponent: 0, one: 1.0, ln_earlier_peak: f64::NEG_INFINITY }
    }
}

impl RunningSum {
    const UNIT: f64 = 1e100;

    fn ln_peak(&self) -> f64 {
        self.ln_earlier_peak.max(self.peak.ln() + f64::from(self.exponent) * Self::UNIT.ln())
    }

    #[inline]
    fn rescale(&mut self) {
        let shift = i32::from(self.value > Self::UNIT) - i32::from(self.exponent > 0 && self.value < 1e-50);
        if shift != 0 {
            let (value, exponent) = (self.value / Self::UNIT.powi(shift), self.exponent + shift);
            *self = Self {
                value,
                peak: 0.0,
                exponent,
                one: Self::UNIT.powi(-exponent),
                ln_earlier_peak: self.ln_peak(),
            };
        }
    }
}

/// What the text alone says about a token's place in a passage.
#[derive(Clone, Copy, PartialEq)]
pub enum Hint {
    MidSentence,
    /// It starts a sentence or a line, where authorship most often changes.
    Opening,
    /// The tokens' spellings are not known.
    Unknown,
    /// It is part of an excluded text, which a passage should not cover.
    Excluded,
}

impl Hint {
    /// The chance that the text turns from marked to unmarked, or back, just before the token.
    fn switch(self) -> f64 {
        match self {
            Self::MidSentence => 0.0001,
            Self::Opening | Self::Excluded => 0.01,
            Self::Unknown => 0.002,
        }
    }
}

/// The odds of being marked from which an edge token is outlined. Outlining a student's own words is the
/// worse mistake, so they are well above even.
const SURE: f32 = 4.0;

/// Splits the text by the posterior of a two-state hidden Markov model.
pub fn outline(ratios: &[Ratios], hints: &[Hint], strength: usize) -> Vec<Range<usize>> {
    let evidence =
        |token: usize| if hints[token] == Hint::Excluded { 0.2 } else { f64::from(ratios[token][strength]) };
    let across = |odds: f64, token: usize| {
        let switch = hints[token].switch();
        (odds * (1.0 - switch) + switch) / (odds * switch + 1.0 - switch)
    };
    let (mut posterior, mut odds) = (vec![0.0f32; ratios.len()], 1.0);
    for (token, slot) in posterior.iter_mut().enumerate() {
        odds = across(odds, token) * evidence(token);
        *slot = odds as f32;
    }
    odds = 1.0;
    for (token, slot) in posterior.iter_mut().enumerate().rev() {
        *slot *= odds as f32;
        odds = across(odds * evidence(token), token);
    }

    let (mut outlines, mut start) = (Vec::new(), 0);
    for run in posterior.chunk_by(|a, b| (*a > 1.0) == (*b > 1.0)) {
        let is_sure = |odds: &f32| *odds > SURE;
        if let (Some(first), Some(last)) = (run.iter().position(is_sure), run.iter().rposition(is_sure)) {
            outlines.push(start + first..start + last + 1);
        }
        start += run.len();
    }
    outlines
}

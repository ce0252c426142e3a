//! How many words it takes to find a system's mark, judged by one sample of it.

use std::f64::consts::LN_10;

use serde::Serialize;

use crate::{Report, Verdict};

/// Neighbouring tokens are alike in how free a choice they were, so the spread is taken over runs of this many.
const RUN: usize = 16;

/// Standard errors on each side of a range that holds nine times in ten. The sample's luck alone would take 1.645,
/// but subjects differ too.
const NINE_IN_TEN: f64 = 2.0;

/// The length at which about half of the texts that are like the sample are found.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Strength {
    /// The estimate.
    pub words: u32,
    /// The low end of a 90% range.
    pub fewest_words: u32,
    /// Its high end.
    pub most_words: u32,
}

impl Strength {
    /// For a sample in which the mark was found.
    ///
    /// Evidence grows in step with length, so words = sample's words · log α / log p. −ln p moves about as the sum of
    /// the tokens' scores does. With s that sum's standard error, the range is the estimate times exp(±2s / ln p).
    pub(super) fn of(report: &Report, sample: &str) -> Option<Self> {
        let scores = &report.tokens.score;
        let runs: Vec<f64> = scores.chunks(RUN).map(|run| run.iter().sum::<f32>().into()).collect();
        let (sum, count) = (runs.iter().sum::<f64>(), runs.len() as f64);
        let squares: f64 = runs.iter().map(|run| (run - sum / count).powi(2)).sum();
        let spread =
            (NINE_IN_TEN * (squares * count / (count - 1.0)).sqrt() / (-report.log10_p * LN_10)).exp();
        let words = count_words(sample) as f64 * report.alpha.log10() / report.log10_p;
        (report.verdict == Verdict::Found && spread.is_finite()).then_some(Self {
            words: words.ceil() as u32,
            fewest_words: (words / spread).ceil() as u32,
            most_words: (words * spread).ceil() as u32,
        })
    }
}

/// Chinese and Japanese put no spaces between words, so each of their characters counts as one.
fn count_words(text: &str) -> usize {
    let unspaced = |c: &char| ('\u{3040}'..='\u{9fff}').contains(c);
    text.split_whitespace().map(|word| word.chars().filter(unspaced).count().max(1)).sum()
}

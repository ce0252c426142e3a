//! How often a fixed text is flagged over random keys. It takes any format, rule and text.

use fastrand::Rng;
use pivotmark::{Detector, Options, Report, Tokenizer};

use super::handling;
use super::systems::System;

/// Texts that no key has touched, or that another key marked.
pub fn texts() -> Vec<(&'static str, String)> {
    let essays = super::essays();
    let unmarked = super::text(essays.iter().find(|essay| essay["profile"].is_null()).unwrap());
    vec![
        ("five tokens", "The sea is very old".into()),
        ("one sentence", "Nobody who has watched the tide come in doubts that the moon matters.".into()),
        ("an essay", unmarked.into()),
        ("an essay with several readings", handling::mangle(&format!("“{unmarked}”"))),
        ("an essay that may have had Markdown", sectioned(unmarked)),
        ("another key's essay", super::text(&essays[0]).into()),
        ("a sentence 200 times", "All work and no play makes for a very dull essay. ".repeat(200)),
        ("code", include_str!("../fixtures/code.txt").into()),
        ("other languages", include_str!("../fixtures/languages.txt").into()),
    ]
}

/// The text's words as headings and items with lead-ins, which several restorations fit.
pub fn sectioned(text: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let line = |(index, words): (usize, &[&str])| match index % 4 {
        0 => format!("\nPart {}\n\n", words[0]),
        _ => format!("- On {}: {}.\n", words[0], words[1..].join(" ")),
    };
    words.chunks(6).enumerate().map(line).collect()
}

/// About `tokens` tokens of the essays' words, in random order.
pub fn long_text(tokens: usize) -> String {
    let (essays, mut rng) = (super::essays(), Rng::with_seed(3));
    let words: Vec<&str> = essays.iter().flat_map(|essay| super::text(essay).split_whitespace()).collect();
    (0..tokens * 7 / 8).map(|_| words[rng.usize(..words.len())]).collect::<Vec<_>>().join(" ")
}

/// The p-value of each text under each of `keys` keys.
pub fn p_values(
    system: System,
    tokenizer: &Tokenizer,
    texts: &[&str],
    options: &Options,
    keys: usize,
) -> Vec<Vec<f64>> {
    under_keys(system, tokenizer, texts, keys, |detector, text| detector.detect(text, options))
}

/// The p-value that `check` gives each text under each of `keys` keys, the same ones every time.
pub fn under_keys<T>(
    system: System,
    tokenizer: &Tokenizer,
    texts: &[T],
    keys: usize,
    check: impl Fn(&Detector, &T) -> pivotmark::Result<Report>,
) -> Vec<Vec<f64>> {
    let (mut rng, mut columns) = (Rng::with_seed(4), vec![Vec::with_capacity(keys); texts.len()]);
    for _ in 0..keys {
        let detector = Detector::new(system.keyed(&mut rng), Some(tokenizer.clone()));
        for (column, text) in columns.iter_mut().zip(texts) {
            column.push(check(&detector, text).unwrap().p_value);
        }
    }
    columns
}

pub fn flagged(p_values: &[f64], alpha: f64) -> usize {
    p_values.iter().filter(|&&p| p <= alpha).count()
}

/// The chance of `count` or more successes in `trials`, summed term by term: it shares nothing with the crate's tails.
pub fn binomial_tail(count: usize, trials: usize, chance: f64) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    let ln_mass = |k: usize| {
        let ln_ways = ln_factorial(trials) - ln_factorial(k) - ln_factorial(trials - k);
        ln_ways + k as f64 * chance.ln() + (trials - k) as f64 * (-chance).ln_1p()
    };
    (count..=trials).map(|k| ln_mass(k).exp()).sum()
}

/// A valid test fails one of these checks once in 50,000.
pub const SURPRISE: f64 = 2e-5;

/// Fails if more are flagged than chance explains, at any level.
pub fn assert_valid(p_values: &[f64], case: &str) {
    for alpha in [0.1, 1e-2, 1e-3, 1e-4] {
        let count = flagged(p_values, alpha);
        let chance = binomial_tail(count, p_values.len(), alpha);
        assert!(chance > SURPRISE, "{case}: {count} of {} flagged at {alpha}", p_values.len());
    }
}

/// Also fails if fewer are flagged at `alpha` than chance explains.
pub fn assert_exact(p_values: &[f64], alpha: f64, case: &str) {
    assert_valid(p_values, case);
    let (count, trials) = (flagged(p_values, alpha), p_values.len());
    assert!(
        binomial_tail(trials - count, trials, 1.0 - alpha) > SURPRISE,
        "{case}: only {count} of {trials} at {alpha}"
    );
}

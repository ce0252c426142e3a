//! How often a fixed text is flagged over random keys. It takes any format, rule and text.

use fastrand::Rng;
use pivotmark::setup::with_new_key;
use pivotmark::stats::{Law, Sum};
use pivotmark::{Detector, Options, Profile, Tokenizer};

use super::handling;

/// A profile for each format and each of its schemes, less the key.
pub const SYSTEMS: [(&str, &str); 16] = [
    ("vllm", r#"{}"#),
    ("vllm", r#"{"algorithm": "dual_key_gumbel"}"#),
    ("sglang", r#"{}"#),
    ("sglang", r#"{"key_b": "5e1f0c3a9b7d2468", "context_window": 1}"#),
    ("pivotmark", r#"{}"#),
    ("pivotmark", r#"{"scheme": "inverse"}"#),
    ("synthid", r#"{}"#),
    ("transformers-synthid", r#"{"device": "cpu"}"#),
    ("transformers-synthid", r#"{"device": "cuda", "sampling_table_size": 1009}"#),
    ("transformers-greenlist", r#"{"device": "cpu", "vocab_size": 49152}"#),
    (
        "transformers-greenlist",
        r#"{"device": "cpu", "vocab_size": 49152, "seeding_scheme": "selfhash", "context_width": 4}"#,
    ),
    ("textseal", r#"{}"#),
    ("textseal", r#"{"ngram": 4}"#),
    ("markllm-exp", r#"{"vocab_size": 49152}"#),
    ("li2025", r#"{"vocab_size": 49152}"#),
    ("li2025", r#"{"vocab_size": 49152, "method": "transform"}"#),
];

/// The formats that run PyTorch's generator for each token are a hundred times slower.
pub fn is_slow(system: (&str, &str)) -> bool {
    system.1.contains("vocab_size")
}

/// A system with a key drawn from `rng`.
pub fn keyed((format, config): (&str, &str), rng: &mut Rng) -> Profile {
    let profile = format!(r#"{{"format": "{format}", "config": {config}}}"#);
    let mut profile = with_new_key(&profile, &std::array::from_fn(|_| rng.u8(..))).unwrap().profile;
    if let Some(key_b) = profile["config"].get_mut("key_b") {
        *key_b = format!("{:x}", rng.u64(..)).into();
    }
    Profile::from_value(&profile).unwrap()
}

/// Texts that no key has touched, or that another key marked.
pub fn texts() -> Vec<(&'static str, String)> {
    let essays = super::essays();
    let unmarked = super::text(essays.iter().find(|essay| essay["profile"].is_null()).unwrap());
    vec![
        ("five tokens", "The sea is very old".into()),
        ("one sentence", "Nobody who has watched the tide come in doubts that the moon matters.".into()),
        ("an essay", unmarked.into()),
        ("an essay with several readings", handling::mangle(&format!("“{unmarked}”"))),
        ("another key's essay", super::text(&essays[0]).into()),
        ("a sentence 200 times", "All work and no play makes for a very dull essay. ".repeat(200)),
        ("code", include_str!("../fixtures/code.txt").into()),
        ("other languages", include_str!("../fixtures/languages.txt").into()),
    ]
}

/// About `tokens` tokens of the essays' words, in random order.
pub fn long_text(tokens: usize) -> String {
    let (essays, mut rng) = (super::essays(), Rng::with_seed(3));
    let words: Vec<&str> = essays.iter().flat_map(|essay| super::text(essay).split_whitespace()).collect();
    (0..tokens * 7 / 8).map(|_| words[rng.usize(..words.len())]).collect::<Vec<_>>().join(" ")
}

/// The p-value of each text under each of `keys` keys, the same ones every time.
pub fn p_values(
    system: (&str, &str),
    tokenizer: &Tokenizer,
    texts: &[&str],
    options: &Options,
    keys: usize,
) -> Vec<Vec<f64>> {
    let (mut rng, mut columns) = (Rng::with_seed(4), vec![Vec::with_capacity(keys); texts.len()]);
    for _ in 0..keys {
        let detector = Detector::new(keyed(system, &mut rng), Some(tokenizer.clone()));
        for (column, text) in columns.iter_mut().zip(texts) {
            column.push(detector.detect(text, options).unwrap().p_value);
        }
    }
    columns
}

pub fn flagged(p_values: &[f64], alpha: f64) -> usize {
    p_values.iter().filter(|&&p| p <= alpha).count()
}

/// The chance of `count` or more successes in `trials`.
fn binomial_tail(count: usize, trials: usize, chance: f64) -> f64 {
    Sum::new([(&Law::discrete([(0.0, 1.0 - chance), (1.0, chance)]), trials)]).ln_tail(count as f64).exp()
}

/// A valid test fails one of these checks once in 50,000.
const SURPRISE: f64 = 2e-5;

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

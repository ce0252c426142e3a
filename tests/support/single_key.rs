//! How often one key flags many texts. A school keeps one key, so the worst key matters and not the average.

use fastrand::Rng;
use pivotmark::{Detector, Options, Profile, Tokenizer};

use super::systems::System;

/// Keys that people type, and keys that a multiplication or a remainder strips of their bits.
pub const PATTERNS: [u64; 8] = [0, 1, 19, 42, 386, 1_000_003, 1 << 31, 1 << 32];

pub fn p_values(detector: &Detector, texts: &[Vec<u32>], options: &Options) -> Vec<f64> {
    texts.iter().map(|ids| detector.detect_tokens(ids, options).unwrap().p_value).collect()
}

/// `count` texts of `length` tokens, each token drawn from `pool`. They share its common pairs, as a language's do.
pub fn shuffled(pool: &[u32], count: usize, length: usize, rng: &mut Rng) -> Vec<Vec<u32>> {
    (0..count).map(|_| (0..length).map(|_| pool[rng.usize(..pool.len())]).collect()).collect()
}

/// `count` random keys, the worst on `texts` first. Measure them on other texts than these.
///
/// They are ranked by the statistic, which no allowance touches: by its mean for a key's luck, and by its spread
/// for correlated layers.
pub fn worst_first(system: System, tokenizer: &Tokenizer, texts: &[Vec<u32>], count: usize) -> Vec<Profile> {
    let mut rng = Rng::with_seed(11);
    let keys: Vec<Profile> = (0..count).map(|_| system.keyed(&mut rng)).collect();
    let statistics = |key: &Profile| -> Vec<f64> {
        let detector = Detector::new(key.clone(), Some(tokenizer.clone()));
        texts.iter().map(|ids| detector.detect_tokens(ids, &Options::default()).unwrap().statistic).collect()
    };
    let by_key: Vec<Vec<f64>> = keys.iter().map(statistics).collect();
    let usual: Vec<f64> =
        (0..texts.len()).map(|text| by_key.iter().map(|row| row[text]).sum::<f64>() / count as f64).collect();
    let upward_spread = |row: &Vec<f64>| {
        row.iter().zip(&usual).map(|(own, usual)| (own - usual).max(0.0).powi(2)).sum::<f64>()
    };
    let mut ranked: Vec<(f64, Profile)> = by_key.iter().map(upward_spread).zip(keys).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|(_, key)| key).collect()
}

//! Tr-GoF with s = 2 (Li, Ruan, Wang, Long and Su, arXiv 2411.13868).
//!
//! The authors drop the tokens whose p-value is below 1/n. Here those are raised to 1/n instead, so that the
//! strongest tokens still count, and the tail is that of the statistic as computed.

use super::Statistic;
use crate::format::Pivots;
use crate::scheme::{Scheme, inverse};
use crate::stats::crossing::ln_crossing;

/// The statistic has atoms, so the tail starts this much lower: rounding must not lose the rank that attains it.
const ROUNDING: f64 = 1e-9;

pub fn statistic_of(scheme: &Scheme, pivots: &Pivots, tokens: &[usize]) -> Statistic {
    let (mut p_values, mut scores) = (Vec::new(), vec![0.0; pivots.y.len()]);
    for &token in tokens {
        let p = token_p_value(scheme, pivots.y[token], pivots.y_key_b.as_ref().map(|column| column[token]));
        p_values.push(p);
        scores[token] = -p.max(f64::EPSILON).ln() as f32;
    }
    Statistic { value: statistic(&p_values), scores }
}

/// The chance of a pivot as strong as this one in unmarked text.
pub fn token_p_value(scheme: &Scheme, y: f64, y_key_b: Option<f64>) -> f64 {
    match (scheme, y_key_b) {
        (&Scheme::Inverse { vocab_size }, _) => inverse::null_cdf(y, vocab_size),
        (Scheme::DualGumbel { share_b }, Some(y_key_b)) => {
            // The smaller of the two keys' p-values, each over its share.
            let least = ((1.0 - y) / (1.0 - share_b)).min((1.0 - y_key_b) / share_b);
            1.0 - (1.0 - least * (1.0 - share_b)) * (1.0 - least * share_b)
        }
        _ => 1.0 - y,
    }
}

/// n · max of (i/n − p₍ᵢ₎)² / (2·p₍ᵢ₎·(1 − p₍ᵢ₎)) over the ranks with p₍ᵢ₎ < i/n.
pub fn statistic(p_values: &[f64]) -> f64 {
    let n = p_values.len() as f64;
    let mut sorted = p_values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let terms = sorted.into_iter().zip(1u32..).map(|(p, rank)| (p.max(1.0 / n), f64::from(rank) / n));
    let excesses =
        terms.filter(|(p, share)| p < share).map(|(p, share)| (share - p).powi(2) / (2.0 * p * (1.0 - p)));
    n * excesses.fold(0.0, f64::max)
}

/// ln P(statistic ≥ `observed`) for `count` uniforms.
pub fn ln_tail(observed: f64, count: usize) -> f64 {
    if observed <= 0.0 {
        return 0.0;
    }
    let n = count as f64;
    let c = 2.0 * observed / n * (1.0 - ROUNDING);
    // The smaller root of (share − p)² = c·p·(1 − p): the largest p₍ᵢ₎ at which a rank reaches `observed`.
    let bound =
        |share: f64| 2.0 * share * share / (2.0 * share + c + (c * (c + 4.0 * share * (1.0 - share))).sqrt());
    let bounds: Vec<f64> = (1..=count).map(|rank| bound(rank as f64 / n)).filter(|&b| b >= 1.0 / n).collect();
    ln_crossing(count, &bounds)
}

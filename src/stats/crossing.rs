//! The chance that uniform order statistics cross a boundary.

use super::special::{ln_add, ln_factorial};

/// Above this many points the quadratic recursion gives way to its union bound.
pub const EXACT_UP_TO: usize = 2000;

/// ln P(U₍ᵢ₎ ≤ bᵢ for some i), for `n` uniforms and the increasing bounds of the last `bounds.len()` ranks.
///
/// At the last rank i that crosses, exactly i points lie below bᵢ. So the chance is the sum over i of that
/// binomial mass times the chance of no later crossing, and the same split gives the latter by recursion.
pub fn ln_crossing(n: usize, bounds: &[f64]) -> f64 {
    let ln_factorials: Vec<f64> = (0..=n).map(ln_factorial).collect();
    let above = |index: usize| bounds.len() - 1 - index;
    // ln[(1 − b)^m / m!] for the m points above each bound.
    let ln_above = |index: usize| match above(index) {
        0 => 0.0,
        m => m as f64 * (-bounds[index]).ln_1p() - ln_factorials[m],
    };
    let ln_aboves: Vec<f64> = (0..bounds.len()).map(ln_above).collect();

    let mut never_again = vec![1.0; bounds.len()];
    for i in (0..if n <= EXACT_UP_TO { bounds.len() } else { 0 }).rev() {
        let last_crossing_at = |k: usize| {
            let ln_between = (k - i) as f64 * (bounds[k] - bounds[i]).ln() - ln_factorials[k - i];
            (ln_between + ln_aboves[k] - ln_aboves[i]).exp() * never_again[k]
        };
        never_again[i] = (1.0 - (i + 1..bounds.len()).map(last_crossing_at).sum::<f64>()).max(0.0);
    }

    let ln_last_crossing_at = |i: usize| {
        let below = n - above(i);
        ln_factorials[n] + below as f64 * bounds[i].ln() - ln_factorials[below]
            + ln_aboves[i]
            + never_again[i].ln()
    };
    (0..bounds.len()).map(ln_last_crossing_at).fold(f64::NEG_INFINITY, ln_add).min(0.0)
}

/// Daniels (1945): the line bᵢ = c·i/n is crossed with probability c.
#[cfg(test)]
#[test]
fn a_straight_line() {
    let line: Vec<f64> = (1..=50).map(|i| 0.01 * f64::from(i) / 50.0).collect();
    assert!((ln_crossing(50, &line).exp() - 0.01).abs() < 1e-12);
}

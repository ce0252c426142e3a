//! Bins for a number in [0, 1] that is evidence when small: even steps down to 1/8, then two per halving.
//!
//! Binning turns a score into a table look-up, and its null law into a short list of exact masses.

use crate::stats::quadrature::gauss;

pub const RUNGS: usize = 2 * EVEN;
const EVEN: usize = 28;
const KNEE: f64 = 0.125;
/// How many even steps the whole of [0, 1] would take.
const STEPS: f64 = 32.0;
/// The top bit of an f64's mantissa. With the exponent above it, it counts half-halvings.
const HALF_OCTAVE: u32 = 51;

/// The rung that holds `q`. Each includes its upper edge.
#[inline(always)]
pub fn rung(q: f64) -> usize {
    let even = ((1.0 - q) * STEPS) as i32;
    let halvings = (KNEE.to_bits() as i64 - q.to_bits() as i64) >> HALF_OCTAVE;
    (even.min(EVEN as i32) + (halvings as i32).clamp(0, EVEN as i32 - 1)) as usize
}

fn upper_edge(rung: usize) -> f64 {
    match rung {
        ..EVEN => 1.0 - rung as f64 / STEPS,
        RUNGS.. => 0.0,
        _ => f64::from_bits(KNEE.to_bits() - (((rung - EVEN) as u64) << HALF_OCTAVE)),
    }
}

/// The chance of each rung, from P(Q ≤ q).
pub fn masses(cdf: impl Fn(f64) -> f64) -> Vec<f64> {
    let at_edges: Vec<f64> = (0..=RUNGS).map(|rung| cdf(upper_edge(rung))).collect();
    at_edges.windows(2).map(|pair| pair[0] - pair[1]).collect()
}

/// The chance of each rung, from a density.
pub fn integrate(density: impl Fn(f64) -> f64) -> Vec<f64> {
    let nodes = |rung: usize| gauss(upper_edge(rung + 1), upper_edge(rung));
    (0..RUNGS).map(|rung| nodes(rung).iter().map(|&(q, weight)| weight * density(q)).sum()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rungs_match_their_edges() {
        for index in 0..RUNGS {
            assert_eq!(rung(upper_edge(index)), index);
            assert_eq!(rung(upper_edge(index + 1) + 2f64.powi(-40)), index);
        }
        assert_eq!(rung(0.0), RUNGS - 1);
    }
}

//! Gumbel-max with a second pivot, from the numbers of a token's rivals.
//!
//! At a fresh context every token v has its own Eᵥ = −ln Uᵥ, and the sampler picks the w with the least E_w / P_w.
//! So a mark says both that E = E_w is small and that no rival's number is. For rivals with any shares qᵢ that add
//! up to 1, their pivot is
//!
//! G = minᵢ Eᵢ / qᵢ.
//!
//! In unmarked text G is Exp(1) and independent of E, **whatever the shares are**, so poor hints cost only power.
//! In marked text, let ρ = 1/P_w − 1 be the odds against the token, of which the rivals hold the part f. Then
//!
//! E ~ Exp(1 + ρ), and G − f·ρ·E ~ Exp(1).

use super::Cell;
use crate::stats::quadrature::gauss;

/// Bins for the pair (E, G), by the edges between them.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    own: &'static [f64],
    rivals: &'static [f64],
}

impl Grid {
    /// The evidence is in a small E, over many powers of ten, and in a G that is not small.
    pub const FINE: Self = Self {
        own: &[
            0.0005, 0.0015, 0.004, 0.008, 0.015, 0.025, 0.04, 0.06, 0.09, 0.13, 0.18, 0.25, 0.33, 0.43, 0.55,
            0.7, 0.9, 1.15, 1.45, 1.85, 2.4, 3.2,
        ],
        rivals: &[0.03, 0.08, 0.16, 0.28, 0.45, 0.7, 1.0, 1.4, 2.0, 2.8],
    };

    /// For two keys, whose cells multiply.
    pub const COARSE: Self = Self {
        own: &[0.004, 0.02, 0.06, 0.13, 0.25, 0.43, 0.7, 1.15, 1.85, 2.8],
        rivals: &[0.08, 0.28, 0.6, 1.1, 2.0],
    };

    pub fn size(self) -> usize {
        (self.own.len() + 1) * (self.rivals.len() + 1)
    }

    pub fn cell(self, own: f64, rivals: f64) -> Cell {
        let bin = |edges: &[f64], value: f64| edges.partition_point(|&edge| edge < value);
        (bin(self.own, own) * (self.rivals.len() + 1) + bin(self.rivals, rivals)) as Cell
    }

    /// The chance of each cell for a marked token of probability `p`, whose rivals hold `part` of the rest.
    /// With p = 1 it is exactly the chance in unmarked text.
    pub fn masses(self, p: f64, part: f64) -> Vec<f64> {
        let slope = part * (1.0 / p - 1.0);
        let mut masses = Vec::with_capacity(self.size());
        for (low, high) in bins(self.own) {
            // Over the survival function s = exp(−E / p), which is uniform.
            let nodes = gauss((-high / p).exp(), (-low / p).exp()).map(|(s, weight)| (-p * s.ln(), weight));
            let above = |g: f64| -> f64 {
                let possible = nodes.iter().filter(|node| node.1 > 0.0);
                possible
                    .map(|(own, weight)| {
                        weight * if g.is_finite() { (slope * own - g).exp().min(1.0) } else { 0.0 }
                    })
                    .sum()
            };
            masses.extend(bins(self.rivals).map(|(low, high)| above(low) - above(high)));
        }
        masses
    }
}

/// G, from each rival's uniform and share.
pub fn pivot(uniforms: &[f64], shares: impl Iterator<Item = f64>) -> f64 {
    uniforms.iter().zip(shares).map(|(uniform, share)| -uniform.ln() / share).fold(f64::INFINITY, f64::min)
}

fn bins(edges: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    [0.0].into_iter().chain(edges.iter().copied()).zip(edges.iter().copied().chain([f64::INFINITY]))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Runs the sampler itself, and bins the steps at which it picks token 0.
    #[test]
    fn the_masses_are_those_of_the_sampler() {
        let (grid, mut rng) = (Grid::COARSE, Rng::with_seed(0));
        for (probabilities, part) in [([0.3, 0.42, 0.14, 0.14], 0.8), ([1.0, 0.0, 0.0, 0.0], 0.0)] {
            let (mut counts, mut total) = (vec![0.0; grid.size()], 0.0);
            for _ in 0..400_000 {
                let uniforms = probabilities.map(|_| rng.f64());
                let bid = |token: usize| uniforms[token].ln() / probabilities[token];
                if (1..4).all(|rival| bid(rival) < bid(0)) {
                    let rivals = pivot(&uniforms[1..3], [0.75, 0.25].into_iter());
                    counts[usize::from(grid.cell(-uniforms[0].ln(), rivals))] += 1.0;
                    total += 1.0;
                }
            }
            let masses = grid.masses(probabilities[0], part);
            let distance: f64 =
                masses.iter().zip(counts).map(|(mass, count)| (mass - count / total).abs()).sum();
            assert!(distance < 0.025 && (masses.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{distance}");
        }
    }
}

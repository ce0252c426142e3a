//! The law of one score.

use std::sync::OnceLock;

/// A probability law on finitely many values.
#[derive(Clone, Debug)]
pub struct Law {
    /// (value, ln mass), by increasing value.
    atoms: Vec<(f64, f64)>,
    /// The usual distance between values; 0 where the atoms stand for a continuous law.
    pub(super) gap: f64,
    /// The cumulants at θ = 0, where every search for a tail starts.
    untilted: OnceLock<Cumulants>,
}

/// The cumulant generating function K and its first four derivatives at one θ.
pub(super) type Cumulants = [f64; 5];

/// A quadrature node with more mass than this is a true point mass.
const POINT_MASS: f64 = 0.05;
/// With this many draws expected on and off a point mass, their count is smooth enough for the saddlepoint.
const SMOOTH_COUNT: f64 = 100.0;
/// A term this many nats below the largest is lost in rounding.
const NEGLIGIBLE: f64 = 60.0;

impl Law {
    /// A continuous law, given at quadrature nodes as (value, ln mass).
    pub fn continuous(nodes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut atoms: Vec<_> = nodes.into_iter().filter(|atom| atom.1 > f64::NEG_INFINITY).collect();
        atoms.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        atoms.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1 = super::special::ln_add(kept.1, next.1);
            }
            same
        });
        let mut law = Self { atoms, gap: 0.0, untilted: OnceLock::new() };
        let ln_total = law.tilted(0.0)[0];
        law.atoms.iter_mut().for_each(|atom| atom.1 -= ln_total);
        law
    }

    /// A law that takes exactly these values, given as (value, mass).
    pub fn discrete(atoms: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut law = Self::continuous(atoms.into_iter().map(|(value, mass)| (value, mass.ln())));
        let weighted_gaps = law.atoms.windows(2).map(|pair| {
            let weight = pair[0].1.min(pair[1].1).exp();
            (weight * (pair[1].0 - pair[0].0), weight)
        });
        let (gaps, weights) = weighted_gaps.fold((0.0, 0.0), |sum, (g, w)| (sum.0 + g, sum.1 + w));
        law.gap = if weights > 0.0 { gaps / weights } else { 0.0 };
        law
    }

    /// The law of `factor` times this score.
    pub fn scaled(&self, factor: f64) -> Self {
        let atoms = self.atoms.iter().map(|&(value, ln_mass)| (value * factor, ln_mass));
        Self { gap: self.gap * factor.abs(), ..Self::continuous(atoms) }
    }

    /// The expected score.
    pub fn mean(&self) -> f64 {
        self.cumulants(0.0)[1]
    }

    /// Whether `count` draws from a continuous law with a point mass, such as a floor, bunch up by how many hit it.
    pub(super) fn is_lumpy(&self, count: usize) -> bool {
        if self.gap != 0.0 {
            return false;
        }
        let point_mass = self.atoms.iter().map(|atom| atom.1).fold(f64::NEG_INFINITY, f64::max).exp();
        point_mass > POINT_MASS && count as f64 * point_mass.min(1.0 - point_mass) < SMOOTH_COUNT
    }

    pub(super) fn atoms(&self) -> &[(f64, f64)] {
        &self.atoms
    }

    pub(super) fn min(&self) -> f64 {
        self.atoms[0].0
    }

    pub(super) fn max(&self) -> f64 {
        self.atoms[self.atoms.len() - 1].0
    }

    /// The same law with values outside `low..=high` moved to the nearer end.
    pub(super) fn clamped(&self, low: f64, high: f64) -> Self {
        let atoms = self.atoms.iter().map(|&(value, ln_mass)| (value.max(low).min(high), ln_mass));
        Self { atoms: atoms.collect(), gap: self.gap, untilted: OnceLock::new() }
    }

    /// K(θ) = ln Σ mass·exp(θ·value), with its derivatives: the mean, variance and so on of the law tilted by θ.
    pub(super) fn cumulants(&self, theta: f64) -> Cumulants {
        if theta == 0.0 { *self.untilted.get_or_init(|| self.tilted(0.0)) } else { self.tilted(theta) }
    }

    fn tilted(&self, theta: f64) -> Cumulants {
        // Measuring from the heaviest tilted atom avoids overflow and cancellation.
        let exponents = self.atoms.iter().map(|&(value, ln_mass)| (value, ln_mass + theta * value));
        let (origin, peak) =
            exponents.clone().fold((0.0, f64::NEG_INFINITY), |best, e| if e.1 > best.1 { e } else { best });
        let mut sums = [0.0; 5];
        for (value, exponent) in exponents.filter(|e| e.1 > peak - NEGLIGIBLE) {
            let mut term = (exponent - peak).exp();
            for sum in &mut sums {
                *sum += term;
                term *= value - origin;
            }
        }
        let [_, m1, m2, m3, m4] = sums.map(|sum| sum / sums[0]);
        let variance = m2 - m1 * m1;
        let third = m3 - 3.0 * m1 * m2 + 2.0 * m1.powi(3);
        let fourth = m4 - 4.0 * m1 * m3 + 6.0 * m1 * m1 * m2 - 3.0 * m1.powi(4);
        [peak + sums[0].ln(), origin + m1, variance, third, fourth - 3.0 * variance * variance]
    }
}

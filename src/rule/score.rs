//! The paper's score functions, and their laws in unmarked text.

use super::Rule;
use crate::error::Result;
use crate::scheme::{LeastFavourable, Scheme, gumbel, inverse};
use crate::stats::Law;
use crate::stats::quadrature::{Unit, unit_interval};

/// A score h(y), summed over tokens.
#[derive(Clone, Copy, Debug)]
pub enum Score {
    Ars,
    Log,
    Neg,
    GumbelOpt(LeastFavourable),
    /// With 1 − Δ.
    InverseOpt(f64),
}

/// The least likelihood ratio of the inverse `opt`. Without one, a single edited token would veto a text.
const INVERSE_FLOOR: f64 = 1e-4;

/// The middle of the lowest of a generator's 2²⁴ or fewer levels, which stands for a pivot of 0.
const LOWEST_LEVEL: f64 = 0.5 / (1 << 24) as f64;

impl Score {
    /// Fails for a rule that is not a fixed sum, or does not fit.
    pub fn new(rule: Rule, scheme: &Scheme, delta: f64) -> Result<Self> {
        let usable =
            |rule: Rule| rule.fits(scheme) && matches!(rule, Rule::Ars | Rule::Log | Rule::Neg | Rule::Opt);
        if !usable(rule) {
            return Err(rule.misfit(&format!("a sum of scores for the {} scheme", scheme.name()), usable));
        }
        Ok(match (rule, scheme) {
            (Rule::Ars, _) => Self::Ars,
            (Rule::Log, _) => Self::Log,
            (Rule::Neg, _) => Self::Neg,
            (_, Scheme::Inverse { .. }) => Self::InverseOpt(LeastFavourable::new(delta)?.top),
            _ => Self::GumbelOpt(LeastFavourable::new(delta)?),
        })
    }

    /// The score of an observed pivot.
    pub fn of(&self, y: f64) -> f64 {
        self.at(if y == 0.0 { LOWEST_LEVEL } else { y }.into())
    }

    pub fn at(&self, point: Unit) -> f64 {
        match self {
            Self::Ars => -point.rest.ln(),
            Self::Log => point.ln(),
            Self::Neg => -point.y,
            Self::GumbelOpt(worst) => gumbel::ln_density(point, worst),
            Self::InverseOpt(top) => {
                (inverse::limit_density(point.y, *top) / (2.0 * point.rest)).max(INVERSE_FLOOR).ln()
            }
        }
    }

    /// The score's law when the pivot has the given ln density.
    pub fn law(&self, ln_density: impl Fn(Unit) -> f64) -> Law {
        let nodes = self.pieces().into_iter().flat_map(|(low, high)| {
            unit_interval().map(move |(point, weight)| {
                let width = high - low;
                (Unit { y: low + width * point.y, rest: 1.0 - high + width * point.rest }, weight * width)
            })
        });
        Law::continuous(nodes.map(|(point, weight)| (self.at(point), weight.ln() + ln_density(point))))
    }

    /// The stretches of y on which the score is smooth.
    fn pieces(&self) -> Vec<(f64, f64)> {
        match *self {
            Self::InverseOpt(top) => vec![(0.0, top), (top, 1.0)],
            _ => vec![(0.0, 1.0)],
        }
    }

    /// The score's law in unmarked text.
    pub fn null_law(&self, scheme: &Scheme) -> Law {
        match *scheme {
            Scheme::Gumbel { levels: Some(levels) } => {
                Law::discrete(gumbel::levels(levels).map(|y| (self.of(y), 1.0)))
            }
            Scheme::Inverse { vocab_size } => self.law(|point| inverse::null_density(point, vocab_size).ln()),
            _ => self.law(|_| 0.0),
        }
    }
}

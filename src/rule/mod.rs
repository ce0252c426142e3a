//! From pivots to a p-value: the scores, the passage search and the combined test; efficiency and simulation.

pub(crate) mod allowance;
pub(crate) mod auto;
pub mod efficiency;
pub(crate) mod named;
pub(crate) mod score;
pub(crate) mod selection;
pub mod simulation;
#[cfg(test)]
mod tail_tests;
mod trgof;
pub(crate) mod upstream;

use serde::{Deserialize, Serialize};

use self::selection::Status;
use crate::error::{Code, Error, Result, quote};
use crate::format::Pivots;
use crate::scheme::Scheme;

/// How pivots become a p-value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// The best calibrated test: repair, a text-informed score and a search for passages.
    #[default]
    Auto,
    /// Gumbel-max: −ln(1 − y).
    Ars,
    /// Gumbel-max: ln y.
    Log,
    /// Inverse transform: −y.
    Neg,
    /// The paper's minimax score for a given Δ.
    Opt,
    /// Tr-GoF, a goodness-of-fit test for edited text.
    Trgof,
    /// The engine's own tokens, sum and tail.
    Upstream,
}

impl Rule {
    /// Every rule, with its name.
    pub const ALL: [(Self, &'static str); 7] = [
        (Self::Auto, "auto"),
        (Self::Ars, "ars"),
        (Self::Log, "log"),
        (Self::Neg, "neg"),
        (Self::Opt, "opt"),
        (Self::Trgof, "trgof"),
        (Self::Upstream, "upstream"),
    ];

    /// The rule's name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether the rule is defined for the scheme. `upstream` also needs an engine.
    pub fn fits(self, scheme: &Scheme) -> bool {
        match scheme {
            Scheme::Gumbel { .. } | Scheme::DualGumbel { .. } => self != Self::Neg,
            Scheme::Inverse { .. } => matches!(self, Self::Auto | Self::Neg | Self::Opt | Self::Trgof),
            Scheme::Tournament { .. } | Scheme::GreenList { .. } => self == Self::Auto,
        }
    }

    pub(crate) fn misfit(self, what: &str, usable: impl Fn(Self) -> bool) -> Error {
        let usable: Vec<_> = Self::ALL.iter().filter(|rule| usable(rule.0)).map(|rule| rule.1).collect();
        Code::UnsupportedRule.error(format!(
            "The rule \"{}\" does not fit {what}. Use one of: {}.",
            self.name(),
            usable.join(", ")
        ))
    }
}

impl std::str::FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().find(|rule| rule.1 == name).map(|rule| rule.0).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.1).join(", ");
            Code::InvalidOption.error(format!("The rule {} is unknown. Use one of: {names}.", quote(name)))
        })
    }
}

/// The Δ of `opt` when none is given.
pub const DEFAULT_DELTA: f64 = 0.1;

/// What a rule makes of one reading under one key.
pub(crate) struct Evidence {
    /// The rule's statistic over the whole text.
    pub statistic: f64,
    /// ln p, with the look's share of α paid for. It can be above 0.
    pub ln_p: f64,
    pub pivots: Pivots,
    pub statuses: Vec<Status>,
    /// Each token's score; 0 for one that is not scored.
    pub scores: Vec<f32>,
    /// For the rule that looks for passages.
    pub search: Option<auto::Search>,
}

/// A named rule's statistic over some tokens, and each token's score.
pub(crate) struct Statistic {
    pub value: f64,
    pub scores: Vec<f32>,
}

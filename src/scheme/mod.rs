//! The kinds of watermark: each one's pivot, its law in unmarked and in marked text, and its sampler.

pub(crate) mod gumbel;
pub(crate) mod inverse;
mod ladder;
mod least_favourable;
pub(crate) mod rivals;
pub(crate) mod tournament;

use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};

pub use least_favourable::LeastFavourable;

/// A kind of watermark, with all that its pivot's null law depends on.
#[derive(Clone, Debug, PartialEq)]
pub enum Scheme {
    /// Gumbel-max. The pivot is uniform, and large in marked text.
    Gumbel {
        /// How many values the pivot takes, where they are few enough to matter.
        levels: Option<u32>,
    },
    /// Gumbel-max under one of two keys, with no telling which.
    DualGumbel {
        /// The chance that a token used key B.
        share_b: f64,
    },
    /// Inverse transform. The pivot is |U − η|, and small in marked text.
    Inverse {
        /// How many values η takes, if it is a rank.
        vocab_size: Option<u32>,
    },
    /// SynthID's tournament. The pivot is the mean of one bit per layer.
    Tournament {
        /// For each distinct layer, how many of the keys make it.
        copies: Vec<u32>,
        /// The chance that a bit is 1.
        ones: f64,
    },
    /// A green list. The pivot is 1 for a token on it.
    GreenList {
        /// The share of the vocabulary that is green.
        share: f64,
    },
}

/// The null law of the pivot, binned for a histogram.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullLaw {
    /// Evenly spaced bin centres. A pivot belongs to the nearest.
    pub y: Vec<f64>,
    /// The chance of each bin in unmarked text.
    pub mass: Vec<f64>,
}

/// One of the finitely many bins that `auto` sorts a scheme's pivots into.
pub(crate) type Cell = u16;

/// The boost that green tokens' logits are taken to get: the default of transformers.
const GREEN_BIAS: f64 = 2.0;

/// The shares of key B that `auto` tries, and the part of α for each, from the nearest to the stated one to the farthest.
const SHARES_TRIED: [f64; 3] = [0.12, 0.5, 0.88];
const WEIGHTS_OF_SHARES: [f64; 3] = [0.5, 0.3, 0.2];

impl Scheme {
    /// Gumbel-max with a continuous pivot.
    pub const GUMBEL: Self = Self::Gumbel { levels: None };

    /// Inverse transform in the limit of a large vocabulary.
    pub const INVERSE: Self = Self::Inverse { vocab_size: None };

    /// The scheme's name in reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gumbel { .. } | Self::DualGumbel { .. } => "gumbel",
            Self::Inverse { .. } => "inverse",
            Self::Tournament { .. } => "tournament",
            Self::GreenList { .. } => "green-list",
        }
    }

    /// The null law of the pivot.
    pub fn null_law(&self) -> NullLaw {
        const BINS: u32 = 20;
        let binned = |cdf: &dyn Fn(f64) -> f64| {
            let at = |bin: u32, part: f64| (f64::from(bin) + part) / f64::from(BINS);
            NullLaw {
                y: (0..BINS).map(|bin| at(bin, 0.5)).collect(),
                mass: (0..BINS).map(|bin| cdf(at(bin, 1.0)) - cdf(at(bin, 0.0))).collect(),
            }
        };
        let on_grid = |mass: Vec<f64>| NullLaw {
            y: (0..mass.len()).map(|count| count as f64 / (mass.len() - 1) as f64).collect(),
            mass,
        };
        match self {
            Self::Gumbel { .. } | Self::DualGumbel { .. } => binned(&|y| y),
            Self::Inverse { vocab_size } => binned(&|y| inverse::null_cdf(y, *vocab_size)),
            Self::Tournament { copies, ones } => {
                on_grid(tournament::tally_law(copies.iter().copied(), *ones))
            }
            Self::GreenList { share } => on_grid(vec![1.0 - share, *share]),
        }
    }

    /// The cell of each pivot. A tournament's cell is its tally, and two keys have [`Self::dual_cell`].
    pub(crate) fn cells(&self, pivots: &[f64]) -> Vec<Cell> {
        match self {
            Self::Inverse { .. } => pivots.iter().map(|&y| ladder::rung(y) as Cell).collect(),
            Self::GreenList { .. } => pivots.iter().map(|&y| y as Cell).collect(),
            _ => pivots.iter().map(|&y| ladder::rung(1.0 - y) as Cell).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn dual_cell(y_key_a: f64, y_key_b: f64) -> Cell {
        (ladder::rung(1.0 - y_key_a) * ladder::RUNGS + ladder::rung(1.0 - y_key_b)) as Cell
    }

    /// The chance of each cell in unmarked text.
    pub(crate) fn null_cells(&self) -> Vec<f64> {
        match self {
            Self::Gumbel { levels: Some(levels) } => {
                let mut masses = vec![0.0; ladder::RUNGS];
                gumbel::levels(*levels)
                    .for_each(|y| masses[ladder::rung(1.0 - y)] += 1.0 / f64::from(*levels));
                masses
            }
            Self::Inverse { vocab_size } => ladder::masses(|y| inverse::null_cdf(y, *vocab_size)),
            Self::Tournament { copies, ones } => tournament::null_cells(copies.len(), *ones),
            Self::GreenList { share } => vec![1.0 - share, *share],
            Self::Gumbel { levels: None } | Self::DualGumbel { .. } => self.marked_cells(1.0),
        }
    }

    /// What `auto` takes the scheme to be, each guess with its part of α, the likeliest first.
    ///
    /// Under speculative decoding an engine ignores its stated share, and key B marks whatever was not an accepted draft.
    pub(crate) fn guesses(&self) -> Vec<(Self, f64)> {
        let Self::DualGumbel { share_b: stated } = self else { return vec![(self.clone(), 1.0)] };
        let mut shares = SHARES_TRIED;
        shares.sort_unstable_by(|a, b| (a - stated).abs().total_cmp(&(b - stated).abs()));
        shares.into_iter().map(|share_b| Self::DualGumbel { share_b }).zip(WEIGHTS_OF_SHARES).collect()
    }

    /// The chance of each cell for a marked token that the model gave probability `p`.
    ///
    /// It is exact for Gumbel-max. The others also depend on the rival tokens, and assume typical ones.
    /// A wrong guess here costs power, never validity.
    pub(crate) fn marked_cells(&self, p: f64) -> Vec<f64> {
        let beta = |p: f64| ladder::masses(|rest| gumbel::marked_tail(rest, p));
        match self {
            Self::Gumbel { .. } => beta(p),
            Self::DualGumbel { share_b } => {
                let cells: Vec<_> = beta(p).into_iter().zip(beta(1.0)).collect();
                let pair = |a: (f64, f64), b: (f64, f64)| (1.0 - share_b) * a.0 * b.1 + share_b * a.1 * b.0;
                cells.iter().flat_map(|&a| cells.iter().map(move |&b| pair(a, b))).collect()
            }
            Self::Inverse { .. } => ladder::integrate(|y| inverse::typical_density(y, p)),
            Self::Tournament { copies, ones } => tournament::marked_cells(copies.len(), *ones, p),
            Self::GreenList { share } => {
                let rivals = (1.0 - p) * (share * GREEN_BIAS.exp() + 1.0 - share);
                let picked = |boost: f64| boost / (p * boost + rivals);
                let (red, green) = ((1.0 - share) * picked(1.0), share * picked(GREEN_BIAS.exp()));
                vec![red / (red + green), green / (red + green)]
            }
        }
    }
}

impl std::str::FromStr for Scheme {
    type Err = Error;

    /// One of the paper's two schemes.
    fn from_str(name: &str) -> Result<Self> {
        let scheme = [Self::GUMBEL, Self::INVERSE].into_iter().find(|scheme| scheme.name() == name);
        scheme.ok_or_else(|| Code::InvalidOption.error("`scheme` must be \"gumbel\" or \"inverse\"."))
    }
}

//! The default rule: a likelihood ratio under each token's prior, tested over the whole text and in passages.

use std::ops::Range;
use std::sync::OnceLock;

use super::Evidence;
use super::allowance::{Allowance, Weighting};
use super::passages::{self, Ratios, STRENGTHS, Search};
use super::prior::{self, Class, GRID, Mixture, SILENT};
use crate::format::Pivots;
use crate::scheme::{Scheme, tournament};
use crate::stats::{Law, Sum};

/// Past this many cells, scores are rounded to `1 / ROUNDING`, which keeps each class's law short.
const MANY_CELLS: usize = 256;
const ROUNDING: f32 = 16.0;

/// The score of every class of token in every cell of the pivot, for one scheme.
pub struct Table {
    null: Vec<f64>,
    /// Row by row, (ln ratio, ratio). Each row's ratios have mean 1 in unmarked text.
    entries: Vec<(f32, Ratios)>,
    laws: Vec<OnceLock<Law>>,
}

/// The evidence, and what it takes to find the passages behind it.
pub struct Weighed {
    pub evidence: Evidence,
    ratios: Vec<Ratios>,
    search: Search,
    /// ln of what the search's statistic must be divided by to give one over a p-value.
    ln_search_cost: f64,
    starts: f64,
    allowance: Allowance,
}

impl Table {
    /// The classes from the text alone, and if asked those from a model's probabilities.
    pub fn new(scheme: &Scheme, with_logprobs: bool) -> Self {
        let null = scheme.null_cells();
        // A coarse pivot has cells that never occur, and cells whose mass differs from the continuous one's.
        let smooth =
            if let Scheme::Gumbel { .. } = scheme { Scheme::GUMBEL.null_cells() } else { null.clone() };
        let ratios_at =
            |p: f64| scheme.marked_cells(p).iter().zip(&smooth).map(|(m, n)| m / n.max(1e-300)).collect();
        let by_probability: [Vec<f64>; GRID.len()] = GRID.map(ratios_at);
        let row = |mixture: Mixture| {
            let mut ratios = vec![0.0; null.len()];
            for (weight, component) in mixture.iter().zip(&by_probability) {
                ratios.iter_mut().zip(component).for_each(|(ratio, part)| *ratio += weight * part);
            }
            let normalized = |ratios: Vec<f64>| -> Vec<f64> {
                let mean: f64 = ratios.iter().zip(&null).map(|(ratio, mass)| ratio * mass).sum();
                ratios.iter().map(|ratio| (ratio / mean).clamp(1e-6, 1e6)).collect()
            };
            let [full, weak] = STRENGTHS.map(|(strength, _)| match scheme {
                Scheme::Tournament { .. } => normalized(tournament::straightened(&ratios, &null, strength)),
                _ => {
                    normalized(ratios.clone()).iter().map(|ratio| 1.0 - strength + strength * ratio).collect()
                }
            });
            let coarse = null.len() > MANY_CELLS;
            full.into_iter().zip(weak).map(move |(full, weak)| {
                let ratio = full as f32;
                (
                    if coarse { (ratio.ln() * ROUNDING).round() / ROUNDING } else { ratio.ln() },
                    [ratio, weak as f32],
                )
            })
        };
        let mut entries = vec![(0.0, [1.0; 2]); null.len()];
        entries.extend(prior::mixtures(with_logprobs).flat_map(row));
        Self { laws: vec![OnceLock::new(); entries.len() / null.len()], null, entries }
    }

    fn law(&self, class: usize) -> &Law {
        self.laws[class].get_or_init(|| {
            let row = &self.entries[class * self.null.len()..];
            Law::discrete(row.iter().zip(&self.null).map(|(entry, &mass)| (entry.0.into(), mass)))
        })
    }

    /// Tests the tokens whose class is not [`SILENT`].
    pub fn weigh(
        &self,
        scheme: &Scheme,
        allowance: Allowance,
        pivots: &Pivots,
        classes: &[Class],
    ) -> Weighed {
        let (mut scores, mut ratios) = (vec![0.0; classes.len()], vec![[1.0; 2]; classes.len()]);
        let (mut statistic, mut counts) = (0.0, [0; 1 << Class::BITS]);
        let extras = if pivots.extra.is_empty() { &pivots.y } else { &pivots.extra };
        let tokens = classes.iter().zip(pivots.y.iter().zip(extras));
        for ((&class, (&y, &extra)), (score, ratio)) in tokens.zip(scores.iter_mut().zip(&mut ratios)) {
            (*score, *ratio) = self.entries[usize::from(class) * self.null.len() + scheme.cell(y, extra)];
            statistic += f64::from(*score);
            counts[usize::from(class)] += 1;
        }

        let heard = (1..self.laws.len()).filter(|&class| counts[class] > 0);
        let ln_p_whole = Sum::new(heard.map(|class| (self.law(class), counts[class]))).ln_tail(statistic);

        // A short text has little room for a passage, so the search gets a share that grows with length.
        let starts = (classes.len() - counts[usize::from(SILENT)]).max(1) as f64;
        let search_share = (starts / (starts + 400.0)).min(0.9);
        let ln_search_cost = (starts / search_share).ln();
        let search = Search::run(&ratios, classes);
        let ln_p_search = ln_search_cost + allowed(search, starts, allowance);
        let ln_p = (allowance.apply(ln_p_whole, starts, Weighting::ByPrior) - (-search_share).ln_1p())
            .min(ln_p_search);
        Weighed {
            evidence: Evidence { statistic, ln_p, scores },
            ratios,
            search,
            ln_search_cost,
            starts,
            allowance,
        }
    }
}

/// −ln of the search's statistic, with the allowance for a passage of the length that its strength finds.
fn allowed(search: Search, starts: f64, allowance: Allowance) -> f64 {
    let tokens = 300.0 / STRENGTHS[search.strength].0.powi(2);
    allowance.apply(-search.ln_statistic, tokens.min(starts), Weighting::ByPrior)
}

impl Weighed {
    /// The stretches of tokens whose own ln p, with the search paid for, is at most `ln_alpha`.
    pub fn passages(
        &self,
        classes: &[Class],
        hints: &[passages::Hint],
        ln_alpha: f64,
    ) -> Vec<(Range<usize>, f64)> {
        let significant = |range: Range<usize>| {
            let own = Search::run(&self.ratios[range.clone()], &classes[range.clone()]);
            Some((range, self.ln_search_cost + allowed(own, self.starts, self.allowance)))
                .filter(|passage| passage.1 <= ln_alpha)
        };
        let outlines = passages::outline(&self.ratios, hints, self.search.strength);
        outlines.into_iter().filter_map(significant).collect()
    }
}

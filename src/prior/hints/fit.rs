//! Fits `fitted.json`. `examples/fit_hints.rs` runs it.
//!
//! Given the sampler's distribution and its pick, a mark's numbers have a known law. Drawing from it gives each class
//! a histogram of cells, and the class's prior is the mixture that is likeliest to give that histogram.

use fastrand::Rng;

pub use super::TokenHint;
use super::{Hinted, LEVELS, QUALITIES, Quality, RIVAL_PARTS, TEXT_EDGES};
use crate::prior::{FIRST_HINTED, GRID, LEFT_UNMARKED, Priors};
use crate::scheme::rivals::{self, Grid};
use crate::text::Tokenizer;

/// A generated text, with the sampler's distribution and each model's hints at every token.
pub struct Essay {
    /// The generating model's tokenizer.
    pub tokenizer: Tokenizer,
    /// The tokens.
    pub ids: Vec<u32>,
    /// The tokens that the sampler could have picked, with their probabilities.
    pub sampler: Vec<Vec<(u32, f64)>>,
    /// From the generator under the true prompt, from it under a stand-in, and from a small model.
    pub hints: [Vec<TokenHint>; QUALITIES - 1],
}

/// The engines' default context width. They do not mark a token whose context came earlier.
const WIDTH: usize = 4;
const CLASSES: usize = LEVELS + (TEXT_EDGES.len() + 1) * LEVELS;
const DRAWS: usize = 200;
const EM_STEPS: usize = 400;
/// Each class is given this many tokens' worth of its neighbours' histograms, so that a rare one is not overfitted.
const BORROWED_TOKENS: f64 = 40.0;
/// This much of every prior says that the token is unmarked, so that one edited word cannot veto a text.
const UNMARKED: f64 = 0.03;
const GRID_OF_CELLS: Grid = Grid::FINE;

/// The contents of `fitted.json` for these essays.
pub fn fit(essays: &[Essay]) -> String {
    let qualities: Vec<Quality> = (0..QUALITIES).map(|quality| fit_quality(essays, quality)).collect();
    serde_json::to_string(&qualities).expect("plain data") + "\n"
}

fn fit_quality(essays: &[Essay], quality: usize) -> Quality {
    let (mut histograms, mut rng) = (vec![vec![0.0; GRID_OF_CELLS.size()]; CLASSES], Rng::with_seed(0));
    for essay in essays {
        let priors = Priors::of(&essay.ids, Some(essay.tokenizer.lexicon()));
        let hinted = Hinted::of(&essay.ids, &priors.classes(None), hints_of(essay, quality).into_iter());
        for (token, _) in
            priors.classes(Some(WIDTH)).iter().enumerate().skip(WIDTH).filter(|pair| *pair.1 != LEFT_UNMARKED)
        {
            let probability = |id: u32| probability_of(&essay.sampler[token], id);
            let classes = [hinted.alone[token], hinted.with_rivals[token]];
            for _ in 0..DRAWS {
                // The winner's E / P is Exp(1). Each rival's E is what would have tied, and Exp(1) more.
                let bid = -rng.f64().ln();
                let rivals = &hinted.rivals[token];
                let uniforms: Vec<f64> =
                    rivals.iter().map(|rival| (-bid * probability(rival.0)).exp() * rng.f64()).collect();
                let pivots = [-rng.f64().ln(), rivals::pivot(&uniforms, rivals.iter().map(|rival| rival.1))];
                for (class, pivot) in
                    classes.into_iter().zip(pivots).take(1 + usize::from(!rivals.is_empty()))
                {
                    let cell = GRID_OF_CELLS.cell(bid * probability(essay.ids[token]), pivot);
                    histograms[usize::from(class - FIRST_HINTED)][usize::from(cell)] += 1.0 / DRAWS as f64;
                }
            }
        }
    }

    let counts: Vec<f64> = histograms.iter().map(|histogram| histogram.iter().sum()).collect();
    let tokens: f64 = counts[..LEVELS].iter().sum();
    let ln_frequency = |count: &f64| (((count + 0.5) / tokens).ln() * 100.0).round() / 100.0;
    let prior = |class: usize| likeliest_mixture(&smoothed(&histograms, class), class >= LEVELS);
    Quality {
        ln_frequencies: counts.iter().map(ln_frequency).collect(),
        priors: (0..CLASSES).map(prior).collect(),
    }
}

fn probability_of(distribution: &[(u32, f64)], id: u32) -> f64 {
    distribution.iter().find(|candidate| candidate.0 == id).map_or(0.0, |candidate| candidate.1)
}

fn hints_of(essay: &Essay, quality: usize) -> Vec<TokenHint> {
    let samplers_own = |(&id, distribution): (&u32, &Vec<(u32, f64)>)| TokenHint {
        logprob: probability_of(distribution, id).ln(),
        top: distribution.iter().map(|&(id, p)| (id, p.ln())).collect(),
    };
    match quality {
        0 => essay.ids.iter().zip(&essay.sampler).map(samplers_own).collect(),
        _ => essay.hints[quality - 1].clone(),
    }
}

/// A class's histogram with some of the others of its kind, the nearer the more.
fn smoothed(histograms: &[Vec<f64>], class: usize) -> Vec<f64> {
    /// What a class one level away counts for.
    const FALL: f64 = 0.1;
    let mut borrowed = vec![0.0; GRID_OF_CELLS.size()];
    for other in if class < LEVELS { 0..LEVELS } else { LEVELS..CLASSES } {
        let weight = FALL.powi((other % LEVELS).abs_diff(class % LEVELS) as i32);
        borrowed.iter_mut().zip(&histograms[other]).for_each(|(sum, count)| *sum += weight * count);
    }
    let total: f64 = borrowed.iter().sum();
    histograms[class]
        .iter()
        .zip(borrowed)
        .map(|(own, borrowed)| own + BORROWED_TOKENS * borrowed / total)
        .collect()
}

/// Expectation–maximization over the mixture's weights.
fn likeliest_mixture(histogram: &[f64], has_rivals: bool) -> [[u16; GRID.len()]; RIVAL_PARTS.len()] {
    let components = RIVAL_PARTS.map(|part| GRID.map(|p| GRID_OF_CELLS.masses(p, part)));
    let mut weights = RIVAL_PARTS.map(|part| [f64::from(has_rivals || part == 0.0); GRID.len()]);
    let total: f64 = histogram.iter().sum();
    for _ in 0..EM_STEPS {
        let parts = || weights.as_flattened().iter().zip(components.as_flattened());
        let mixed = |cell: usize| parts().map(|(weight, masses)| weight * masses[cell]).sum::<f64>();
        let surprises: Vec<f64> =
            (0..histogram.len()).map(|cell| histogram[cell] / total / mixed(cell)).collect();
        for (weight, masses) in weights.as_flattened_mut().iter_mut().zip(components.as_flattened()) {
            *weight *= masses.iter().zip(&surprises).map(|(mass, surprise)| mass * surprise).sum::<f64>();
        }
    }
    let mut weights = weights.map(|mixture| mixture.map(|weight| (1.0 - UNMARKED) * weight));
    weights[0][0] += UNMARKED;
    weights.map(|mixture| mixture.map(|weight| (1000.0 * weight).round() as u16))
}

//! Priors from a model's own probabilities, which may be for another temperature or prompt than the text's.

use super::{Class, Mixture, blend, point_mass};

/// The surprise, −ln p, at which each class ends.
const EDGES: [f64; 15] = [0.01, 0.04, 0.1, 0.2, 0.35, 0.55, 0.8, 1.1, 1.5, 2.0, 2.6, 3.3, 4.2, 5.5, 7.0];

/// How the sampler's log odds may relate to the given ones, as (chance, factor, shift).
const MISMATCHES: [(f64, f64, f64); 5] = [
    // They are the sampler's own.
    (0.5, 1.0, 0.0),
    // It ran colder, or with a top-k.
    (0.25, 1.4, 1.2),
    // It saw a prompt that gave the token away, or ran much colder.
    (0.15, 1.0, 3.0),
    // It ran hotter.
    (0.08, 0.7, -0.5),
    // They say nothing.
    (0.02, 0.0, -0.5),
];

pub fn level(logprob: f64) -> Class {
    EDGES.partition_point(|&edge| edge < -logprob) as Class
}

pub fn mixtures() -> impl Iterator<Item = Mixture> {
    let starts = [0.0].into_iter().chain(EDGES);
    starts.zip(EDGES.into_iter().chain([9.0])).map(|(start, end)| {
        let log_odds = -((start + end) / 2.0).exp_m1().ln();
        let probability = |factor: f64, shift: f64| 1.0 / (1.0 + (-factor * log_odds - shift).exp());
        blend(MISMATCHES.map(|(chance, factor, shift)| (chance, point_mass(probability(factor, shift)))))
    })
}

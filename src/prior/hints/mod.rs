//! Priors from a language model's log-probabilities, and each token's rivals. None of it may depend on the key.
//!
//! Nobody says how good the hints are. So there is a prior for each of a few **qualities** of hints, and the
//! qualities share α by how well each explains what the model said of this text.

pub mod align;
#[cfg(feature = "fit")]
pub mod fit;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Class, FIRST_FITTED, FIRST_HINTED, FITTED, GRID, Mixture};

/// The sampler's own probabilities; its model's under the true prompt; under a stand-in; and a small model's.
pub const QUALITIES: usize = 4;

/// How many rivals are scored. Seven gave no more evidence.
pub const RIVALS: usize = 4;

/// Samplers run colder than the log-probabilities that servers report: this is 1 / 0.55, with top-p counted in.
const SHARPENING: f64 = 1.8;

/// The part of the probability against a token that its listed rivals are taken to hold. Each prior has a mass on each.
pub const RIVAL_PARTS: [f64; 5] = [0.0, 0.2, 0.5, 0.8, 1.0];

/// A prior on a token's probability, for each of the [`RIVAL_PARTS`].
pub type JointPrior = [Mixture; RIVAL_PARTS.len()];

/// Where each level ends: of a token's surprise −ln p, and of the log odds of its rivals against it.
const SURPRISE_EDGES: [f64; 15] =
    [0.001, 0.02, 0.08, 0.2, 0.35, 0.55, 0.8, 1.1, 1.5, 2.0, 2.6, 3.3, 4.2, 5.5, 7.0];
const ODDS_EDGES: [f64; 15] =
    [-4.5, -3.0, -2.2, -1.6, -1.1, -0.65, -0.25, 0.1, 0.45, 0.85, 1.3, 1.9, 2.6, 3.6, 5.0];
/// The hinted classes are one for each level of surprise, then one for each level of odds in each band of the text's.
const LEVELS: usize = 16;

/// The text's own classes at which a token passes from predictable to ordinary, and on to a free choice.
const TEXT_EDGES: [Class; 2] = [FIRST_FITTED + FITTED / 2 - 1, FIRST_FITTED + FITTED / 2 + 1];

/// One token's worth of evidence on the hints' quality counts for this much, since an essay's tokens are not
/// independent and no quality is exactly right.
const TEMPERING: f64 = 0.15;
/// A quality's least weight against the likeliest. A marked passage may be better hinted than the text around it.
const LEAST_WEIGHT: f64 = 0.04;

/// What a model says of one token.
#[derive(Clone, Debug, Default)]
pub struct TokenHint {
    /// ln of its probability, or NaN.
    pub logprob: f64,
    /// The likeliest tokens in its place with their log-probabilities, with or without itself.
    pub top: Vec<(u32, f64)>,
}

/// A token's likeliest rivals, each with its share of their probability. The shares add up to 1.
pub type Rivals = Vec<(u32, f64)>;

/// What hints say about each token of a text.
pub struct Hinted {
    /// Its class if its rivals are not scored, and if they are.
    pub alone: Vec<Class>,
    pub with_rivals: Vec<Class>,
    pub rivals: Vec<Rivals>,
    /// The part of α for each quality, up to a factor.
    pub weights: [f64; QUALITIES],
}

impl Hinted {
    /// A token without a hint keeps its class from the text.
    pub fn of(ids: &[u32], text_classes: &[Class], hints: impl Iterator<Item = TokenHint>) -> Self {
        let (mut alone, mut with_rivals) = (text_classes.to_vec(), text_classes.to_vec());
        let mut all_rivals = vec![Rivals::new(); ids.len()];
        for (token, hint) in hints.enumerate().take(ids.len()) {
            let Some((logprob, rivals)) = separate(ids[token], hint) else { continue };
            alone[token] = FIRST_HINTED + level(&SURPRISE_EDGES, -logprob);
            with_rivals[token] = alone[token];
            let Some(&(_, best)) = rivals.first() else { continue };
            let sharpened = |&(id, logprob): &(u32, f64)| (id, (SHARPENING * (logprob - best)).exp());
            let total: f64 = rivals.iter().map(|rival| sharpened(rival).1).sum();
            let odds_against = best + total.ln() / SHARPENING - logprob;
            let band = 1 + TEXT_EDGES.partition_point(|&edge| edge <= text_classes[token]);
            with_rivals[token] = FIRST_HINTED + (band * LEVELS) as Class + level(&ODDS_EDGES, odds_against);
            all_rivals[token] =
                rivals.iter().map(sharpened).map(|(id, weight)| (id, weight / total)).collect();
        }
        Self { weights: quality_weights(&with_rivals), alone, with_rivals, rivals: all_rivals }
    }
}

/// The token's own log-probability, and its distinct rivals, likeliest first.
fn separate(id: u32, TokenHint { logprob, mut top }: TokenHint) -> Option<(f64, Vec<(u32, f64)>)> {
    top.retain(|rival| rival.1.is_finite());
    top.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let listed = top.iter().find(|other| other.0 == id).map(|own| own.1);
    // A token that is not on the list is less likely than all that are.
    let below_the_list = top.last().map(|last| last.1 - 1.0);
    let logprob = Some(logprob).filter(|given| !given.is_nan()).or(listed).or(below_the_list)?;
    let mut rivals: Vec<(u32, f64)> = Vec::with_capacity(RIVALS);
    for rival in top {
        if rivals.len() < RIVALS && rival.0 != id && rivals.iter().all(|earlier| earlier.0 != rival.0) {
            rivals.push(rival);
        }
    }
    Some((logprob, rivals))
}

fn level(edges: &[f64], value: f64) -> Class {
    edges.partition_point(|&edge| edge < value) as Class
}

/// weight ∝ P(these classes | quality) ^ [`TEMPERING`]. Good hints are seldom surprised.
fn quality_weights(classes: &[Class]) -> [f64; QUALITIES] {
    let hinted = || classes.iter().filter_map(|class| class.checked_sub(FIRST_HINTED));
    let ln_likelihoods = FITTED_HINTS.each_ref().map(|quality| {
        TEMPERING * hinted().map(|class| quality.ln_frequencies[usize::from(class)]).sum::<f64>()
    });
    let best = ln_likelihoods.into_iter().fold(f64::NEG_INFINITY, f64::max);
    ln_likelihoods.map(|ln_likelihood| (ln_likelihood - best).exp().max(LEAST_WEIGHT))
}

/// What `fitted.json` holds for one quality of hints.
#[derive(Serialize, Deserialize)]
struct Quality {
    /// ln of how often each class occurs.
    ln_frequencies: Vec<f64>,
    /// Each class's [`JointPrior`], in thousandths.
    priors: Vec<[[u16; GRID.len()]; RIVAL_PARTS.len()]>,
}

static FITTED_HINTS: LazyLock<[Quality; QUALITIES]> =
    LazyLock::new(|| serde_json::from_str(include_str!("fitted.json")).expect("fitted.json is well formed"));

/// The prior of every class after `NOT_COUNTED`, the text's own first. Those say nothing of rivals.
pub fn joint_priors(quality: usize) -> impl Iterator<Item = JointPrior> {
    let without_rivals =
        |prior: Mixture| std::array::from_fn(|part| if part == 0 { prior } else { Mixture::default() });
    let fitted = FITTED_HINTS[quality].priors.iter();
    let hinted =
        fitted.map(|prior| prior.map(|mixture| mixture.map(|thousandths| f64::from(thousandths) / 1000.0)));
    super::mixtures().map(without_rivals).chain(hinted)
}

/// Whether a token of this class can take one from its hint. One that the generator left unmarked cannot.
pub fn applies_to(class: Class) -> bool {
    class >= FIRST_FITTED
}

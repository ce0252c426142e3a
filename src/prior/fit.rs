//! Fits `fitted.json`. `examples/fit_prior.rs` runs it.
//!
//! A token's weights add up to a number z, and its prior is softmax(a + b·z) over the grid. The fit maximizes
//! the expected log likelihood ratio of a Gumbel-max pivot, given the probability that the token really had.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::features::{self, Index, PAIRS, SLOT_COUNT, WORDS};
use super::model::{self, CLASS_STEP, Fitted};
use super::{FITTED, GRID, Mixture, blend, echoes, point_mass};
use crate::scheme::Scheme;
use crate::text::Tokenizer;

/// A generated text, with the probability that the sampler gave each token.
pub struct Essay {
    /// The generating model's tokenizer.
    pub tokenizer: Tokenizer,
    /// The tokens.
    pub ids: Vec<u32>,
    /// Their probabilities.
    pub probabilities: Vec<f64>,
}

/// The engines' default context width. They do not mark a token whose context came earlier.
const WIDTH: usize = 4;
const EPOCHS: usize = 10;
const BATCH: usize = 2048;
const WEIGHT_DECAY: f64 = 12.0;
/// The z that one class spans.
const CLASS_WIDTH: f64 = 0.4;
/// Each class's prior is mixed with this much of all tokens' prior, for text unlike the corpus.
const HEDGE: f64 = 0.04;

struct Example {
    slots: Vec<u16>,
    probability: f64,
    /// Low-entropy essays count for more: they are the ones that are missed.
    importance: f64,
}

/// The contents of `fitted.json` for these essays.
pub fn fit(essays: &[Essay]) -> String {
    let (words, pair_gaps) = common_spellings(essays);
    let index = Index::new(&words, &pair_gaps);
    let spelt = examples(essays, &index, true);
    let weights = descend(&spelt);

    let mut mixtures = [Mixture::default(); FITTED as usize];
    for example in &spelt {
        let surprise = example.slots.iter().map(|&slot| i32::from(weights[usize::from(slot)])).sum();
        let mixture = &mut mixtures[usize::from(model::level(surprise))];
        *mixture = blend([(1.0, *mixture), (example.importance, point_mass(example.probability))]);
    }
    let share = |mixture: Mixture, part: f64| (part / mixture.iter().sum::<f64>(), mixture);
    let pooled = blend(mixtures.map(|mixture| (1.0, mixture)));
    let hedged = |mixture| blend([share(mixture, 1.0 - HEDGE), share(pooled, HEDGE)]);
    let mixtures = mixtures.map(|mixture| hedged(mixture).map(|mass| (mass * 1e5).round() / 1e5));

    let weights_for_ids = descend(&examples(essays, &index, false));
    serde_json::to_string(&Fitted { words, pair_gaps, weights, weights_for_ids, mixtures })
        .expect("plain data")
        + "\n"
}

/// The tokens, and pairs of those, that occur in the most essays.
fn common_spellings(essays: &[Essay]) -> (Vec<String>, Vec<usize>) {
    let spell = |essay: &Essay| -> Vec<Option<String>> {
        let text = |&id: &u32| String::from_utf8(essay.tokenizer.vocabulary().bytes(id).to_vec()).ok();
        essay.ids.iter().map(text).collect()
    };
    let texts: Vec<_> = essays.iter().map(spell).collect();
    let words = most_widespread(texts.iter().map(|text| text.iter().flatten().cloned().collect()), WORDS - 1);
    let places: BTreeMap<&String, usize> = words.iter().zip(0..).collect();
    let place = |word: &Option<String>| places.get(word.as_ref()?).copied();
    let pairs_in = |text: &Vec<_>| {
        text.windows(2).filter_map(|two| Some(place(&two[0])? * words.len() + place(&two[1])?)).collect()
    };
    let mut pairs = most_widespread(texts.iter().map(pairs_in), PAIRS - 1);
    pairs.sort_unstable();
    let gaps = pairs.iter().scan(0, |last, &pair| Some(pair - std::mem::replace(last, pair))).collect();
    (words, gaps)
}

fn most_widespread<T: Ord>(sets: impl Iterator<Item = BTreeSet<T>>, keep: usize) -> Vec<T> {
    let mut counts = BTreeMap::new();
    sets.flatten().for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().take(keep).map(|(item, _)| item).collect()
}

fn examples(essays: &[Essay], index: &Index, spelt: bool) -> Vec<Example> {
    let mut examples = Vec::new();
    for Essay { tokenizer, ids, probabilities } in essays {
        let entropy = probabilities.iter().map(|p| -p.ln()).sum::<f64>() / ids.len() as f64;
        let echoes = echoes::find(ids);
        let tokens = features::describe(ids, &echoes, spelt.then(|| tokenizer.lexicon()), index);
        for (token, neighbours) in tokens.windows(3).enumerate().skip(WIDTH) {
            if usize::from(echoes[token - 1].length) < WIDTH {
                let mut slots = Vec::new();
                features::for_each_slot(neighbours, |slot| slots.push(slot));
                examples.push(Example {
                    slots,
                    probability: probabilities[token],
                    importance: (0.5 + entropy).powi(-2),
                });
            }
        }
    }
    let mean = examples.iter().map(|example| example.importance).sum::<f64>() / examples.len() as f64;
    examples.iter_mut().for_each(|example| example.importance /= mean);
    examples
}

/// Adam, with a falling rate. The prior at z = 0 is that of all tokens together.
fn descend(examples: &[Example]) -> Vec<i8> {
    let base = blend(examples.iter().map(|example| (example.importance, point_mass(example.probability))));
    let cells = GRID.map(|p| Scheme::GUMBEL.marked_cells(p));
    let (mut weights, mut momentum, mut energy) = ([0.0; SLOT_COUNT], [0.0; SLOT_COUNT], [0.0; SLOT_COUNT]);
    let (steps, mut rng) = (EPOCHS * examples.len() / BATCH, Rng::with_seed(0));
    for step in 0..steps {
        let mut gradient = weights.map(|weight| -2.0 * WEIGHT_DECAY * weight / examples.len() as f64);
        for example in (0..BATCH).map(|_| &examples[rng.usize(..examples.len())]) {
            let z = example.slots.iter().map(|&slot| weights[usize::from(slot)]).sum();
            let slope = example.importance * slope(z, example.probability, &base, &cells) / BATCH as f64;
            example.slots.iter().for_each(|&slot| gradient[usize::from(slot)] += slope);
        }
        let rate = 0.01 * (1.0 - step as f64 / steps as f64);
        for slot in 0..SLOT_COUNT {
            momentum[slot] += 0.1 * (gradient[slot] - momentum[slot]);
            energy[slot] += (gradient[slot].powi(2) - energy[slot]) / (step + 1).min(1000) as f64;
            weights[slot] += rate * momentum[slot] / (energy[slot].sqrt() + 1e-12);
        }
    }
    weights.iter().map(|weight| (weight / CLASS_WIDTH * f64::from(CLASS_STEP)).round() as i8).collect()
}

/// The derivative in z of the expected log likelihood ratio for a token of the given probability.
fn slope(z: f64, probability: f64, base: &Mixture, cells: &[Vec<f64>; GRID.len()]) -> f64 {
    let b = GRID.map(|p| (-p.ln()).sqrt());
    let prior: Mixture = std::array::from_fn(|point| base[point] * (b[point] * z).exp());
    let truth = point_mass(probability);
    let dot = |weights: &Mixture, of: &Mixture| weights.iter().zip(of).map(|(w, x)| w * x).sum::<f64>();
    let tilted: Mixture = std::array::from_fn(|point| prior[point] * b[point]);
    let per_cell = (0..cells[0].len()).map(|cell| {
        let masses: Mixture = std::array::from_fn(|point| cells[point][cell]);
        dot(&truth, &masses) * dot(&tilted, &masses) / dot(&prior, &masses)
    });
    per_cell.sum::<f64>() - tilted.iter().sum::<f64>() / prior.iter().sum::<f64>()
}

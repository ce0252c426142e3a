//! A prior on the probability that the model gave each token. It sees the text and never the key, so any
//! mistake in it costs power and leaves the p-value exact.

mod echoes;
mod features;
#[cfg(feature = "fit")]
pub mod fit;
pub mod hints;
mod model;

use self::model::MODEL;
use crate::text::lexicon::Lexicon;

/// Tokens of one class share a prior, and so a score function.
pub(crate) type Class = u8;

/// The class of the tokens that do not count.
pub(crate) const NOT_COUNTED: Class = 0;
/// The class of the tokens whose context came earlier, where the generator would not mark them.
const LEFT_UNMARKED: Class = 1;
const FIRST_FITTED: Class = 2;
const FITTED: Class = 14;
/// A class for tokens that are not worth classifying: in the middle for a chat model.
pub(crate) const TYPICAL: Class = FIRST_FITTED + FITTED / 2;
pub(crate) const FIRST_HINTED: Class = FIRST_FITTED + FITTED;

/// The probabilities on which a prior puts its mass.
pub(crate) const GRID: [f64; 12] = [1.0, 0.85, 0.65, 0.45, 0.3, 0.18, 0.1, 0.05, 0.025, 0.01, 0.003, 0.001];

/// A prior: the mass on each point of [`GRID`].
pub(crate) type Mixture = [f64; GRID.len()];

/// The prior of each of the text's classes after [`NOT_COUNTED`].
pub(crate) fn mixtures() -> impl Iterator<Item = Mixture> {
    /// Such a token may still be marked: the earlier context can be in another reply, or in the student's text.
    const STILL_MARKED: f64 = 0.1;
    let fairly_predictable = MODEL.mixtures[usize::from(FITTED) / 3];
    let left_unmarked = blend([(1.0 - STILL_MARKED, point_mass(1.0)), (STILL_MARKED, fairly_predictable)]);
    [left_unmarked].into_iter().chain(MODEL.mixtures)
}

/// What a text says about each of its tokens.
pub(crate) struct Priors {
    classes: Vec<Class>,
    /// The length of the longest run that ends at each token and also ended earlier.
    echo_lengths: Vec<u8>,
}

impl Priors {
    pub fn of(ids: &[u32], lexicon: Option<&Lexicon>) -> Self {
        let (model, echoes) = (&*MODEL, echoes::find(ids));
        let weights = if lexicon.is_some() { &model.weights } else { &model.weights_for_ids };
        let (tokens, mut classes) =
            (features::describe(ids, &echoes, lexicon, &model.index), vec![NOT_COUNTED; ids.len()]);
        for (class, neighbours) in classes.iter_mut().zip(tokens.windows(3)) {
            let mut surprise = 0;
            features::for_each_slot(neighbours, |slot| surprise += i32::from(weights[usize::from(slot)]));
            *class = FIRST_FITTED + model::level(surprise);
        }
        let echo_lengths = echoes.iter().map(|echo| echo.length).collect();
        Self { classes, echo_lengths }
    }

    /// Each token's class. `fresh_width` is the context width of a generator that marks only new contexts.
    pub fn classes(&self, fresh_width: Option<usize>) -> Vec<Class> {
        let mut classes = self.classes.clone();
        if let Some(width) = fresh_width {
            for (class, &length) in classes.iter_mut().skip(1).zip(&self.echo_lengths) {
                *class = if usize::from(length) >= width { LEFT_UNMARKED } else { *class };
            }
        }
        classes
    }
}

/// The prior that is sure of `p`, shared between its two neighbours on the grid.
fn point_mass(p: f64) -> Mixture {
    let upper = GRID.iter().rposition(|&point| point >= p).unwrap_or(0).min(GRID.len() - 2);
    let towards_lower = ((p / GRID[upper]).ln() / (GRID[upper + 1] / GRID[upper]).ln()).clamp(0.0, 1.0);
    let mut mixture = Mixture::default();
    (mixture[upper], mixture[upper + 1]) = (1.0 - towards_lower, towards_lower);
    mixture
}

pub(crate) fn blend(parts: impl IntoIterator<Item = (f64, Mixture)>) -> Mixture {
    let add =
        |sum: Mixture, (weight, part): (f64, Mixture)| std::array::from_fn(|i| sum[i] + weight * part[i]);
    parts.into_iter().fold(Mixture::default(), add)
}

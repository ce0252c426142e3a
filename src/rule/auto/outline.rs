//! Where the marked stretches are. This only proposes them: each must then pass the search by itself.

use std::ops::Range;

use crate::rule::selection::Status;
use crate::text::lexicon::Lexicon;

/// The odds of being marked from which a token can be a passage's edge. Outlining a student's own words is the
/// worse mistake, so they are well above even.
const EDGE_ODDS: f32 = 4.0;

/// The chance that a text turns from marked to unmarked, or back, just before a token. Authors change between
/// sentences, and seldom within one. Without a tokenizer it is about the mean of the two.
const SWITCH_AT_A_SENTENCE: f64 = 0.01;
const SWITCH_WITHIN_A_SENTENCE: f64 = 0.0001;
const SWITCH_ANYWHERE: f64 = 0.002;

/// The ratio that stands for an excluded token, so that a few of them in a row end a passage.
const EXCLUDED_RATIO: f64 = 0.2;

/// A run of tokens that are more likely marked than not.
pub struct Stretch {
    pub whole: Range<usize>,
    /// Without its doubtful ends: from the first token at [`EDGE_ODDS`] to the last.
    pub outlined: Range<usize>,
}

/// Splits the text by the posterior odds of a hidden Markov model with two states, marked and unmarked.
pub fn outline(
    ratios: impl Iterator<Item = f32>,
    ids: &[u32],
    statuses: &[Status],
    lexicon: Option<&Lexicon>,
) -> Vec<Stretch> {
    let step = |(token, ratio): (usize, f32)| {
        let previous = token.checked_sub(1).map_or(u32::MAX, |previous| ids[previous]);
        let switch = match lexicon {
            _ if statuses[token] == Status::Excluded => {
                return Step { switch: SWITCH_AT_A_SENTENCE, ratio: EXCLUDED_RATIO };
            }
            Some(lexicon) if lexicon.entry(previous).shape.ends_a_sentence() => SWITCH_AT_A_SENTENCE,
            Some(_) => SWITCH_WITHIN_A_SENTENCE,
            None => SWITCH_ANYWHERE,
        };
        Step { switch, ratio: ratio.into() }
    };
    let odds = posterior_odds(&ratios.enumerate().map(step).collect::<Vec<_>>());

    let (mut stretches, mut start) = (Vec::new(), 0);
    for run in odds.chunk_by(|a, b| (*a > 1.0) == (*b > 1.0)) {
        let is_edge = |odds: &f32| *odds > EDGE_ODDS;
        if let (Some(first), Some(last)) = (run.iter().position(is_edge), run.iter().rposition(is_edge)) {
            stretches
                .push(Stretch { whole: start..start + run.len(), outlined: start + first..start + last + 1 });
        }
        start += run.len();
    }
    stretches
}

struct Step {
    /// The chance of changing state just before the token.
    switch: f64,
    ratio: f64,
}

impl Step {
    /// The odds on the other side of the point where the state may change.
    fn across(&self, odds: f64) -> f64 {
        (odds * (1.0 - self.switch) + self.switch) / (odds * self.switch + 1.0 - self.switch)
    }
}

/// The forward–backward algorithm: the odds from the tokens up to each one, times the odds from those after it.
fn posterior_odds(steps: &[Step]) -> Vec<f32> {
    let (mut posterior, mut odds) = (Vec::with_capacity(steps.len()), 1.0);
    for step in steps {
        odds = step.across(odds) * step.ratio;
        posterior.push(odds as f32);
    }
    odds = 1.0;
    for (posterior, step) in posterior.iter_mut().zip(steps).rev() {
        *posterior *= odds as f32;
        odds = step.across(odds * step.ratio);
    }
    posterior
}

//! The rules that a caller names: one test over the whole text.

use super::score::Score;
use super::selection::Status;
use super::{Evidence, Rule, trgof};
use crate::error::Result;
use crate::format::Pivots;
use crate::scheme::Scheme;
use crate::stats::special::{ln_gamma_lower, ln_gamma_upper};
use crate::stats::{Law, Sum};

pub fn evaluate(
    rule: Rule,
    delta: f64,
    scheme: &Scheme,
    pivots: &Pivots,
    statuses: &[Status],
) -> Result<Evidence> {
    if rule == Rule::Trgof {
        return Ok(trgof::evaluate(scheme, pivots, statuses));
    }
    let score = Score::new(rule, scheme, delta)?;
    Ok(sum_scores(score, scheme, pivots, statuses, |sum, count| match (score, scheme) {
        (Score::Ars, &Scheme::GUMBEL) => ln_gamma_upper(count as f64, sum),
        (Score::Log, &Scheme::GUMBEL) => ln_gamma_lower(count as f64, -sum),
        (_, &Scheme::DualGumbel { share_b }) => {
            let law = score.null_law(scheme);
            let laws: [Law; 2] = [law.scaled(1.0 - share_b), law.scaled(share_b)];
            Sum::new(laws.iter().map(|law| (law, count))).ln_tail(sum)
        }
        _ => Sum::new([(&score.null_law(scheme), count)]).ln_tail(sum),
    }))
}

/// Sums a score over the scored tokens and asks `ln_tail(sum, count)` for the p-value.
/// Under two keys, each key's score counts by its share.
pub fn sum_scores(
    score: Score,
    scheme: &Scheme,
    pivots: &Pivots,
    statuses: &[Status],
    ln_tail: impl FnOnce(f64, usize) -> f64,
) -> Evidence {
    let (mut statistic, mut count, mut scores) = (0.0, 0, vec![0.0; statuses.len()]);
    for token in (0..statuses.len()).filter(|&token| statuses[token] == Status::Scored) {
        let value = match *scheme {
            Scheme::DualGumbel { share_b } => {
                (1.0 - share_b) * score.of(pivots.y[token]) + share_b * score.of(pivots.extra[token])
            }
            _ => score.of(pivots.y[token]),
        };
        (statistic, count, scores[token]) = (statistic + value, count + 1, value as f32);
    }
    Evidence { statistic, ln_p: if count == 0 { 0.0 } else { ln_tail(statistic, count) }, scores }
}

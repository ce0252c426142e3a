//! The rules that a caller names: one test over the whole text.

use super::score::Score;
use super::selection::Status;
use super::{Evidence, Rule, trgof};
use crate::error::Result;
use crate::format::{Pivots, Watermark};
use crate::scheme::Scheme;
use crate::stats::special::{ln_gamma_lower, ln_gamma_upper};
use crate::stats::{Law, Sum};

/// The published statistic, with a p-value that allows for the faults of the generator's hash.
pub fn evaluate(
    rule: Rule,
    delta: f64,
    watermark: &Watermark,
    pivots: &Pivots,
    statuses: &[Status],
) -> Result<Evidence> {
    let test = |statuses: &[Status]| as_published(rule, delta, &watermark.scheme, pivots, statuses);
    let mut evidence = test(statuses)?;
    if pivots.unreliable.iter().any(|&token| statuses[token] == Status::Scored) {
        let mut reliable = statuses.to_vec();
        pivots.unreliable.iter().for_each(|&token| reliable[token] = Status::Excluded);
        evidence.ln_p = test(&reliable)?.ln_p;
    }
    evidence.ln_p /= watermark.overdispersion;
    Ok(evidence)
}

/// The test as if the hash were perfect.
pub fn as_published(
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

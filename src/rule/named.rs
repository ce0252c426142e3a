//! The rules that a caller names: one test over the whole text.

use super::allowance::{Allowance, Weighting};
use super::score::Score;
use super::selection::Status;
use super::{Evidence, Measured, Rule, trgof};
use crate::error::Result;
use crate::format::{Pivots, Watermark};
use crate::scheme::Scheme;
use crate::stats::special::{ln_gamma_lower, ln_gamma_upper};
use crate::stats::{Law, Sum};

/// The published statistic. With an `allowance`, its p-value allows for the faults of the hash and the key.
pub fn evaluate(
    rule: Rule,
    delta: f64,
    watermark: &Watermark,
    pivots: &Pivots,
    statuses: &[Status],
    allowance: Option<Allowance>,
) -> Result<Evidence> {
    let scheme = &watermark.scheme;
    let score = (rule != Rule::Trgof).then(|| Score::new(rule, scheme, delta)).transpose()?;
    let measure = |statuses: &[Status]| match score {
        Some(score) => sum_scores(score, scheme, pivots, statuses),
        None => trgof::measure(scheme, pivots, statuses),
    };
    let ln_tail = |statistic, count| match score {
        Some(score) => ln_sum_tail(score, scheme, statistic, count),
        None => trgof::ln_tail(statistic, count),
    };

    let all = measure(statuses);
    let ln_p = if allowance.is_some() && !pivots.unreliable.is_empty() {
        let mut reliable = statuses.to_vec();
        pivots.unreliable.iter().for_each(|&token| reliable[token] = Status::Excluded);
        measure(&reliable).ln_p(ln_tail)
    } else {
        all.ln_p(ln_tail)
    };
    let ln_p = allowance.unwrap_or(Allowance::NONE).apply(ln_p, all.count as f64, Weighting::Even);
    Ok(all.with_ln_p(ln_p))
}

fn ln_sum_tail(score: Score, scheme: &Scheme, sum: f64, count: usize) -> f64 {
    match (score, scheme) {
        (Score::Ars, &Scheme::GUMBEL) => ln_gamma_upper(count as f64, sum),
        (Score::Log, &Scheme::GUMBEL) => ln_gamma_lower(count as f64, -sum),
        (_, &Scheme::DualGumbel { share_b }) => {
            let law = score.null_law(scheme);
            let laws: [Law; 2] = [law.scaled(1.0 - share_b), law.scaled(share_b)];
            Sum::new(laws.iter().map(|law| (law, count))).ln_tail(sum)
        }
        _ => Sum::new([(&score.null_law(scheme), count)]).ln_tail(sum),
    }
}

/// Sums a score over the scored tokens. Under two keys, each key's score counts by its share.
pub fn sum_scores(score: Score, scheme: &Scheme, pivots: &Pivots, statuses: &[Status]) -> Measured {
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
    Measured { statistic, count, scores }
}

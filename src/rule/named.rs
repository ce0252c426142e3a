//! The rules that a caller names: one test over the whole text.

use super::allowance::{Allowance, Weighting};
use super::score::Score;
use super::selection::{Status, scored_tokens};
use super::{Evidence, Rule, Statistic, trgof};
use crate::error::Result;
use crate::format::Pivots;
use crate::scheme::Scheme;
use crate::share::Share;
use crate::stats::special::{ln_gamma_lower, ln_gamma_upper};
use crate::stats::{Law, Sum};

/// The published statistic. Without an `allowance` its p-value is the published one too. With one, the p-value
/// leaves out the tokens for which the hash fails.
pub fn test(
    rule: Rule,
    delta: f64,
    scheme: &Scheme,
    pivots: Pivots,
    statuses: Vec<Status>,
    allowance: Option<Allowance>,
    share: Share,
) -> Result<Evidence> {
    let score = (rule != Rule::Trgof).then(|| Score::new(rule, scheme, delta)).transpose()?;
    let statistic_of = |tokens: &[usize]| match score {
        Some(score) => sum_scores(score, scheme, &pivots, tokens),
        None => trgof::statistic_of(scheme, &pivots, tokens),
    };
    let ln_tail = |value: f64, count: usize| match score {
        _ if count == 0 => 0.0,
        Some(score) => ln_sum_tail(score, scheme, value, count),
        None => trgof::ln_tail(value, count),
    };

    let mut tokens = scored_tokens(&statuses);
    let (Statistic { value: statistic, scores }, scored) = (statistic_of(&tokens), tokens.len());
    let ln_p = if allowance.is_some() && !pivots.unreliable.is_empty() {
        tokens.retain(|token| pivots.unreliable.binary_search(token).is_err());
        ln_tail(statistic_of(&tokens).value, tokens.len())
    } else {
        ln_tail(statistic, scored)
    };
    let ln_p = allowance.unwrap_or(Allowance::NONE).apply(ln_p, scored as f64, Weighting::Even);
    Ok(Evidence { statistic, ln_p: share.pay(ln_p), pivots, statuses, scores, search: None })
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

/// Σ h(y) over `tokens`. Under two keys, each key's score counts by its share.
pub fn sum_scores(score: Score, scheme: &Scheme, pivots: &Pivots, tokens: &[usize]) -> Statistic {
    let mut sum = Statistic { value: 0.0, scores: vec![0.0; pivots.y.len()] };
    for &token in tokens {
        let value = match (scheme, &pivots.y_key_b) {
            (Scheme::DualGumbel { share_b }, Some(y_key_b)) => {
                (1.0 - share_b) * score.of(pivots.y[token]) + share_b * score.of(y_key_b[token])
            }
            _ => score.of(pivots.y[token]),
        };
        (sum.value, sum.scores[token]) = (sum.value + value, value as f32);
    }
    sum
}

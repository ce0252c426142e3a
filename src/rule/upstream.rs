//! What vLLM's and SGLang's own detectors compute.

use super::named::sum_scores;
use super::score::Score;
use super::selection::{Status, scored_tokens, select};
use super::{Evidence, Statistic};
use crate::format::{Engine, Watermark};
use crate::prf::fingerprint;
use crate::scheme::Scheme;
use crate::share::Share;
use crate::stats::special::ln_gamma_upper;

/// The engines score the first occurrence of each context, whatever token follows it.
pub fn test(
    watermark: &Watermark,
    engine: Engine,
    ids: &[u32],
    skip_repeats: bool,
    excluded: &[bool],
    share: Share,
) -> Evidence {
    let width = watermark.width;
    let padded = [&vec![engine.padding.unwrap_or(0); width], ids].concat();
    let first = if engine.padding.is_some() { 0 } else { width };

    let mut pivots = watermark.pivots(&padded[first..]);
    for column in [&mut pivots.y].into_iter().chain(&mut pivots.y_key_b) {
        column.drain(..column.len().saturating_sub(ids.len()));
    }
    let contexts: Vec<u64> = padded.windows(width).take(ids.len()).map(fingerprint).collect();
    let mut statuses = select(&contexts, first, skip_repeats, excluded);
    let scored = statuses.iter_mut().filter(|status| **status == Status::Scored);
    scored.skip(engine.max_contexts).for_each(|status| *status = Status::PastLimit);

    // For two keys vLLM takes the Gamma with the sum's mean and variance, whose tail is a little too light.
    let variance = match watermark.scheme {
        Scheme::DualGumbel { share_b } => (1.0 - share_b).powi(2) + share_b.powi(2),
        _ => 1.0,
    };
    let tokens = scored_tokens(&statuses);
    let Statistic { value: statistic, scores } = sum_scores(Score::Ars, &watermark.scheme, &pivots, &tokens);
    let ln_p = if tokens.is_empty() {
        0.0
    } else {
        ln_gamma_upper(tokens.len() as f64 / variance, statistic / variance)
    };
    Evidence { statistic, ln_p: share.pay(ln_p), pivots, statuses, scores, search: None }
}

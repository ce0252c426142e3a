//! What vLLM's and SGLang's own detectors compute.

use super::Evidence;
use super::named::sum_scores;
use super::score::Score;
use super::selection::{Status, select};
use crate::format::{Engine, Pivots, Watermark};
use crate::prf::fingerprint;
use crate::scheme::Scheme;
use crate::stats::special::ln_gamma_upper;

/// The engines score the first occurrence of each context, whatever token follows it.
pub fn evaluate(
    watermark: &Watermark,
    engine: Engine,
    ids: &[u32],
    skip_repeats: bool,
    excluded: Option<&[bool]>,
) -> (Pivots, Vec<Status>, Evidence) {
    let width = watermark.width;
    let padded = [&vec![engine.padding.unwrap_or(0); width], ids].concat();
    let first = if engine.padding.is_some() { 0 } else { width };

    let mut pivots = watermark.pivots(&padded[first..]);
    for column in [&mut pivots.y, &mut pivots.extra] {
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
    let measured = sum_scores(Score::Ars, &watermark.scheme, &pivots, &statuses);
    let ln_p = measured.ln_p(|sum, count| ln_gamma_upper(count as f64 / variance, sum / variance));
    (pivots, statuses, measured.with_ln_p(ln_p))
}

//! Inverse transform: the tokens are laid along [0, 1] in a keyed order, and a uniform U picks one.

use super::LeastFavourable;
use crate::stats::quadrature::{Unit, gauss};
use crate::stats::special::ln_choose;

/// The index of the token picked, when the tokens are laid out by increasing η.
pub fn pick(probabilities: &[f64], etas: &[f64], u: f64) -> usize {
    let mut order: Vec<usize> = (0..etas.len()).collect();
    order.sort_by(|&a, &b| etas[a].total_cmp(&etas[b]));
    first_to_reach(probabilities, order, u)
}

/// The first index in `order` at which the cumulative probability reaches `u`.
pub(crate) fn first_to_reach(probabilities: &[f64], order: impl IntoIterator<Item = usize>, u: f64) -> usize {
    let (mut picked, mut cumulative) = (0, 0.0);
    for index in order {
        (picked, cumulative) = (index, cumulative + probabilities[index]);
        if cumulative >= u {
            break;
        }
    }
    picked
}

/// P(Y ≤ y) in unmarked text, exactly for η on a grid of `vocab_size` ranks.
pub(crate) fn null_cdf(y: f64, vocab_size: Option<u32>) -> f64 {
    let Some(size) = vocab_size.map(f64::from) else { return y * (2.0 - y) };
    // Each side of η holds min(η, y): the `near` ranks below y give η, and the rest give y.
    let near = (y * (size - 1.0)).floor() + 1.0;
    2.0 * (near * (near - 1.0) / 2.0 / (size - 1.0) + (size - near) * y) / size
}

/// The slope of [`null_cdf`], which is a staircase.
pub(crate) fn null_density(point: Unit, vocab_size: Option<u32>) -> f64 {
    let Some(size) = vocab_size.map(f64::from) else { return 2.0 * point.rest };
    /// Quadrature cannot follow more steps than this, but the line through them differs only by 1/K².
    const MOST_STEPS: f64 = 50.0;
    let ranks = point.rest * (size - 1.0);
    2.0 * if size < MOST_STEPS { ranks.ceil() } else { ranks + 0.5 } / size
}

/// The pivot's density in marked text as the vocabulary grows and all but the top probability vanish.
pub(crate) fn limit_density(y: f64, top: f64) -> f64 {
    2.0 / top * (1.0 - y / top).max(0.0)
}

/// The pivot's density in marked text when the next-token law is P* itself.
pub(crate) fn least_favourable_density(y: f64, worst: &LeastFavourable) -> f64 {
    let LeastFavourable { top, count, remainder } = *worst;
    f64::from(count) * joint_density(y, top, (top, count - 1), remainder)
        + joint_density(y, remainder, (top, count), 0.0)
}

/// The pivot's density for a token of probability `p`, whose rivals are as often one as a few.
pub(crate) fn typical_density(y: f64, p: f64) -> f64 {
    let among = |rivals: u32| joint_density(y, p, ((1.0 - p) / f64::from(rivals), rivals), 0.0) / p;
    (among(1) + among(4)) / 2.0
}

/// The density of "this token is picked and Y = y", beside `count` rivals of probability `each` and one more.
///
/// Each rival comes first with chance η. The token is picked when U = η ± y falls just past those that do.
fn joint_density(y: f64, p: f64, (each, count): (f64, u32), odd_one: f64) -> f64 {
    let mut density = 0.0;
    for ahead in 0..=count {
        let ways = ln_choose(count as usize, ahead as usize);
        for (odd_ahead, side) in [(false, y), (false, -y), (true, y), (true, -y)] {
            let start = f64::from(ahead) * each + if odd_ahead { odd_one } else { 0.0 } + side;
            let (low, high) = (start.max(0.0), (start + p).min(1.0));
            let chance = |eta: f64| {
                let ln_binomial = f64::from(ahead) * eta.ln() + f64::from(count - ahead) * (-eta).ln_1p();
                (ways + ln_binomial).exp() * if odd_ahead { eta } else { 1.0 - eta }
            };
            if high - low > 1e-12 {
                density += gauss(low, high).iter().map(|&(eta, weight)| weight * chance(eta)).sum::<f64>();
            }
        }
    }
    density
}

//! Each sum's p-value against importance sampling, which shares only the score with it.

use fastrand::Rng;

use super::Rule;
use super::score::Score;
use crate::scheme::{Scheme, inverse};
use crate::stats::special::{ln_gamma_lower, ln_gamma_upper};
use crate::stats::{Law, Sum, convolution, find_root};

/// P(sum ≥ `s`) for `count` pivots, drawn from cells whose chances are tilted towards that event.
fn sampled_tail(score: Score, cdf: impl Fn(f64) -> f64, count: usize, s: f64) -> f64 {
    const SAMPLES: usize = 60_000;
    let edge = |index: i32| {
        if index.abs() == 1500 {
            f64::from(u8::from(index > 0))
        } else {
            1.0 / (1.0 + (-0.012 * f64::from(index)).exp())
        }
    };
    let cells: Vec<_> = (-1500..1500).map(|index| (edge(index), edge(index + 1))).collect();
    let middles: Vec<f64> = cells.iter().map(|(low, high)| score.of((low + high) / 2.0)).collect();
    let top = middles.iter().copied().fold(f64::MIN, f64::max);
    let masses: Vec<f64> = cells.iter().map(|&(low, high)| cdf(high) - cdf(low)).collect();
    let tilted =
        |theta: f64| masses.iter().zip(&middles).map(move |(mass, h)| mass * (theta * (h - top)).exp());
    let mean = |theta: f64| {
        tilted(theta).zip(&middles).map(|(w, h)| w * h).sum::<f64>() / tilted(theta).sum::<f64>()
    };
    let theta = find_root(|ln_theta| mean(ln_theta.exp()) - s / count as f64, -8.0, 12.0, 1e-9).exp();

    // A pool of cells stands in for the tilted law, and holds each at least once. Uniform within a cell is close enough.
    let total: f64 = tilted(theta).sum();
    let copies: Vec<usize> = tilted(theta).map(|weight| 1 + (weight / total * 2e6) as usize).collect();
    let pool: Vec<u16> = copies.iter().zip(0..).flat_map(|(&copies, cell)| vec![cell; copies]).collect();
    let ratios: Vec<f64> =
        masses.iter().zip(&copies).map(|(mass, &copies)| mass * pool.len() as f64 / copies as f64).collect();

    let mut rng = Rng::with_seed(6);
    let mut sample = || {
        let (mut sum, mut weight) = (0.0, 1.0);
        for _ in 0..count {
            let cell = usize::from(pool[rng.usize(..pool.len())]);
            sum += score.of(cells[cell].0 + (cells[cell].1 - cells[cell].0) * rng.f64());
            weight *= ratios[cell];
        }
        if sum >= s { weight } else { 0.0 }
    };
    (0..SAMPLES).map(|_| sample()).sum::<f64>() / SAMPLES as f64
}

fn assert_close(ours: f64, truth: f64, case: &str) {
    println!("{case}: {:.3}", ours / truth);
    assert!((0.95..1.1).contains(&(ours / truth)), "{case}: {ours:e} against {truth:e}");
}

fn assert_tails(scheme: &Scheme, rule: Rule, delta: f64) {
    let score = Score::new(rule, scheme, delta).unwrap();
    let law = score.null_law(scheme);
    let cdf = |y: f64| {
        if let Scheme::Inverse { vocab_size } = scheme { inverse::null_cdf(y, *vocab_size) } else { y }
    };
    for (count, p) in [(20, 0.3), (20, 1e-2), (20, 1e-6), (20, 1e-12), (60, 1e-3), (60, 1e-12), (200, 1e-5)] {
        let sum = Sum::new([(&law, count)]);
        let s = sum.threshold(f64::ln(p));
        assert_close(
            sum.ln_tail(s).exp(),
            sampled_tail(score, cdf, count, s),
            &format!("{scheme:?} {rule:?} {delta} {count} {p:e}"),
        );
    }
}

#[test]
fn gumbel_opt() {
    for delta in [0.001, 0.01, 0.2, 2.0 / 3.0] {
        assert_tails(&Scheme::GUMBEL, Rule::Opt, delta);
    }
}

#[test]
fn inverse_opt() {
    for delta in [0.001, 0.05, 0.5] {
        assert_tails(&Scheme::Inverse { vocab_size: Some(1000) }, Rule::Opt, delta);
    }
}

#[test]
fn neg_with_any_vocabulary() {
    for vocab_size in [Some(2), Some(10), Some(64), None] {
        assert_tails(&Scheme::Inverse { vocab_size }, Rule::Neg, 0.1);
    }
}

/// Two keys in equal shares make the sum a Gamma, so this checks the routine for differing laws exactly.
#[test]
fn sums_of_two_laws_match_the_gamma_far_past_underflow() {
    let halved = |score: Score| -> Law { score.null_law(&Scheme::GUMBEL).scaled(0.5) };
    let (ars, log) = (halved(Score::Ars), halved(Score::Log));
    for count in [1, 5, 20, 300, 100_000] {
        let shape = 2.0 * count as f64;
        for z in [-1.0, 0.0, 0.01, 2.0, 5.0, 9.0, 40.0] {
            let s = (count as f64 + z * shape.sqrt() / 2.0).min(4.0 * count as f64 + 10.0);
            let error = Sum::new([(&ars, count), (&ars, count)]).ln_tail(s) - ln_gamma_upper(shape, 2.0 * s);
            assert!(error.abs() < 0.02, "ars {count} {z}: {error}");
            let s = -(count as f64) * (-z / shape.sqrt()).max(-5.0).exp();
            let error = Sum::new([(&log, count), (&log, count)]).ln_tail(s) - ln_gamma_lower(shape, -2.0 * s);
            assert!(error.abs() < 0.02, "log {count} {z}: {error}");
        }
    }
}

/// Few atoms make a sum lumpy. Its tail must hold the whole atom that was observed.
#[test]
fn discrete_sums_never_understate() {
    let coin = |ones: f64, size: f64| Law::discrete([(0.0, 1.0 - ones), (size, ones)]);
    for (ones, small, large) in [(0.25, 0, 40), (0.25, 3, 2), (0.25, 60, 90), (0.5, 2000, 0), (0.02, 500, 30)]
    {
        let weights = || std::iter::repeat_n(2, small).chain(std::iter::repeat_n(7, large));
        let masses = crate::scheme::tournament::tally_law(weights(), ones);
        let laws = [coin(ones, 2.0), coin(ones, 7.0)];
        let sum = Sum::new([(&laws[0], small), (&laws[1], large)]);
        for s in (0..masses.len()).filter(|&s| masses[s] > 1e-14).step_by(1 + masses.len() / 200) {
            let ratio = sum.ln_tail(s as f64).exp() / masses[s..].iter().sum::<f64>();
            assert!((0.99..2.0).contains(&ratio), "{ones} {small} {large} at {s}: {ratio}");
        }
    }
}

/// Sampling is too slow for long texts, so there the two methods check each other.
#[test]
fn the_saddlepoint_is_used_only_where_it_agrees_with_the_convolution() {
    for scheme in [Scheme::GUMBEL, Scheme::INVERSE] {
        for delta in [0.001, 0.004, 0.02, 0.1, 0.2, 0.3, 0.6, 0.9, 0.995] {
            let law = Score::new(Rule::Opt, &scheme, delta).unwrap().null_law(&scheme);
            for count in [20, 35, 60, 120, 300, 800, 3000] {
                let sum = Sum::new([(&law, count)]);
                for p in [0.2, 1e-2, 1e-4, 1e-8, 1e-12] {
                    let s = sum.threshold(f64::ln(p));
                    assert_close(
                        sum.ln_tail(s).exp(),
                        convolution::ln_tail(&sum, s).exp(),
                        &format!("{scheme:?} {delta} {count} {p:e}"),
                    );
                }
            }
        }
    }
}

//! The paper's simulation: Type I and Type II error against length.
//!
//! Each text draws Δ uniformly from (0.001, Δmax). At each step one of 1,000 tokens has probability 1 − Δ,
//! and the others share Δ in proportion to fresh uniforms. Pivots are drawn from their law, not by sampling
//! tokens. That is exact but for one step: sums of those uniforms are taken to be normal.

use std::f64::consts::TAU;

use fastrand::Rng;
use serde::Serialize;

use super::score::Score;
use super::{Rule, trgof};
use crate::error::{Code, Result, check_probability};
use crate::scheme::Scheme;
use crate::stats::{Sum, find_root};

const VOCABULARY: u32 = 1000;
const OTHERS: f64 = (VOCABULARY - 1) as f64;
const LEAST_DELTA: f64 = 0.001;
const LONGEST: usize = 1_000_000;

/// What to simulate.
#[derive(Clone, Debug)]
pub struct Plan {
    /// [`Scheme::GUMBEL`] or [`Scheme::INVERSE`].
    pub scheme: Scheme,
    /// The rules to compare on the same texts, each with the Δ that `opt` uses.
    pub rules: Vec<(Rule, f64)>,
    /// The largest Δ that a text can draw.
    pub delta_max: f64,
    /// The lengths at which to test, increasing.
    pub lengths: Vec<usize>,
    /// The false-positive rate.
    pub alpha: f64,
    /// The same seed gives the same figures.
    pub seed: u64,
}

/// One rule's results at each length.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Curve {
    /// The share of unmarked texts flagged.
    pub type_one: Vec<f64>,
    /// The share of marked texts found: one less the Type II error.
    pub power: Vec<f64>,
}

/// A simulation in progress.
pub struct Simulation {
    plan: Plan,
    tests: Vec<Test>,
    rng: Rng,
    trials: u32,
}

struct Test {
    /// `None` for Tr-GoF.
    score: Option<Score>,
    thresholds: Vec<f64>,
    /// Unmarked and marked texts flagged, at each length.
    flagged: [Vec<u32>; 2],
}

impl Simulation {
    /// Checks the plan and works out each rule's thresholds.
    pub fn new(mut plan: Plan) -> Result<Self> {
        let ln_alpha = check_probability("alpha", plan.alpha)?.ln();
        if !(LEAST_DELTA..1.0).contains(&plan.delta_max) {
            return Err(Code::InvalidOption.error("`deltaMax` must be at least 0.001 and below 1."));
        }
        let increasing = plan.lengths.is_sorted_by(|a, b| a < b);
        if plan.lengths.is_empty() || !increasing || !plan.lengths.iter().all(|n| (1..=LONGEST).contains(n)) {
            return Err(Code::InvalidOption.error("`tokens` must be increasing lengths from 1 to 1,000,000."));
        }
        if let Scheme::Inverse { vocab_size } = &mut plan.scheme {
            *vocab_size = Some(VOCABULARY);
        }
        let tests = plan.rules.iter().map(|&(rule, delta)| Test::new(&plan, rule, delta, ln_alpha));
        Ok(Self { tests: tests.collect::<Result<_>>()?, rng: Rng::with_seed(plan.seed), plan, trials: 0 })
    }

    /// Simulates `trials` more texts of each kind.
    pub fn run(&mut self, trials: u32) {
        let Self { plan, tests, rng, .. } = self;
        let mut pivots = vec![0.0; plan.lengths[plan.lengths.len() - 1]];
        for _ in 0..trials {
            let delta = LEAST_DELTA + (plan.delta_max - LEAST_DELTA) * rng.f64();
            for marked in [false, true] {
                pivots.fill_with(|| pivot(&plan.scheme, marked.then_some(delta), rng));
                tests.iter_mut().for_each(|test| test.apply(plan, &pivots, marked));
            }
        }
        self.trials += trials;
    }

    /// The results so far, in the order of the plan's rules.
    pub fn curves(&self) -> Vec<Curve> {
        let shares =
            |counts: &[u32]| counts.iter().map(|&n| f64::from(n) / f64::from(self.trials.max(1))).collect();
        let curve =
            |test: &Test| Curve { type_one: shares(&test.flagged[0]), power: shares(&test.flagged[1]) };
        self.tests.iter().map(curve).collect()
    }
}

impl Test {
    fn new(plan: &Plan, rule: Rule, delta: f64, ln_alpha: f64) -> Result<Self> {
        let score = (rule != Rule::Trgof).then(|| Score::new(rule, &plan.scheme, delta)).transpose()?;
        let law = score.map(|score| score.null_law(&plan.scheme));
        let threshold = |&length: &usize| match &law {
            Some(law) => Sum::new([(law, length)]).threshold(ln_alpha),
            None => {
                let excess = |root: f64| ln_alpha - trgof::ln_tail(root * root, length);
                find_root(excess, 0.0, (length as f64).min(3.0 - 2.0 * ln_alpha), 1e-3).powi(2)
            }
        };
        let none = vec![0; plan.lengths.len()];
        Ok(Self {
            score,
            thresholds: plan.lengths.iter().map(threshold).collect(),
            flagged: [none.clone(), none],
        })
    }

    fn apply(&mut self, plan: &Plan, pivots: &[f64], marked: bool) {
        let (mut statistic, mut p_values, mut done) = (0.0, Vec::new(), 0);
        for (index, &length) in plan.lengths.iter().enumerate() {
            let fresh = pivots[done..length].iter();
            if let Some(score) = &self.score {
                statistic += fresh.map(|&y| score.of(y)).sum::<f64>();
            } else {
                p_values.extend(fresh.map(|&y| trgof::token_p_value(&plan.scheme, y, None)));
                statistic = trgof::statistic(&p_values);
            }
            self.flagged[usize::from(marked)][index] += u32::from(statistic > self.thresholds[index]);
            done = length;
        }
    }
}

/// One pivot: of a marked text with the given Δ, or of an unmarked one.
fn pivot(scheme: &Scheme, delta: Option<f64>, rng: &mut Rng) -> f64 {
    let u = rng.f64();
    match (scheme, delta) {
        (Scheme::Inverse { .. }, None) => (u - f64::from(rng.u32(..VOCABULARY)) / OTHERS).abs(),
        (Scheme::Inverse { .. }, Some(delta)) => (u - picked_rank(u, delta, rng) / OTHERS).abs(),
        (_, None) => u,
        (_, Some(delta)) if rng.f64() >= delta => u.powf(1.0 - delta),
        (_, Some(delta)) => {
            // A token is picked in proportion to its weight, which makes that weight the root of a uniform.
            let weight = rng.f64().sqrt();
            let rest = (OTHERS - 1.0) / 2.0 + normal(rng) * ((OTHERS - 1.0) / 12.0).sqrt();
            u.powf(delta * weight / (weight + rest)).min(1.0 - f64::EPSILON / 2.0)
        }
    }
}

/// The rank of the token on which `u` falls.
fn picked_rank(u: f64, delta: f64, rng: &mut Rng) -> f64 {
    let top_rank = f64::from(rng.u32(..VOCABULARY));
    // The running share of n uniform weights strays from a straight line like a Brownian bridge.
    let mut strayed = |part: f64, weights: f64| {
        (part + normal(rng) * (part * (1.0 - part) / (3.0 * weights.max(1.0))).sqrt()).clamp(0.0, 1.0)
    };
    let before = delta * strayed(top_rank / OTHERS, OTHERS);
    let past = u - before - (1.0 - delta);
    if u < before {
        (top_rank * strayed(u / before, top_rank)).floor()
    } else if past > 0.0 {
        let after = OTHERS - top_rank;
        top_rank + (after * strayed(past / (delta - before), after)).ceil()
    } else {
        top_rank
    }
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scheme::{gumbel, inverse};

    /// A pivot made the long way: a whole distribution, a whole ζ and the real sampler.
    fn sampled(scheme: &Scheme, delta: f64, rng: &mut Rng) -> f64 {
        let mut probabilities: Vec<f64> = (1..VOCABULARY).map(|_| rng.f64()).collect();
        let total: f64 = probabilities.iter().sum();
        probabilities.iter_mut().for_each(|p| *p *= delta / total);
        probabilities.push(1.0 - delta);
        if *scheme == Scheme::GUMBEL {
            let uniforms: Vec<f64> = (0..VOCABULARY).map(|_| rng.f64()).collect();
            let bids: Vec<f64> =
                uniforms.iter().zip(&probabilities).map(|(&u, &p)| gumbel::bid(u, p)).collect();
            return uniforms[gumbel::highest(&bids)];
        }
        let mut etas: Vec<f64> = (0..VOCABULARY).map(|rank| f64::from(rank) / OTHERS).collect();
        rng.shuffle(&mut etas);
        let u = rng.f64();
        (u - etas[inverse::pick(&probabilities, &etas, u)]).abs()
    }

    #[test]
    fn the_shortcut_has_the_law_of_the_real_samplers() {
        const DRAWS: usize = 10_000;
        let mut rng = Rng::with_seed(1);
        for scheme in [Scheme::GUMBEL, Scheme::INVERSE] {
            let mut both: Vec<(f64, i32)> = Vec::new();
            both.extend((0..DRAWS).map(|_| (pivot(&scheme, Some(0.4), &mut rng), 1)));
            both.extend((0..DRAWS).map(|_| (sampled(&scheme, 0.4, &mut rng), -1)));
            both.sort_by(|a, b| a.0.total_cmp(&b.0));
            let gaps = both.iter().scan(0, |gap, draw| Some(std::mem::replace(gap, *gap + draw.1).abs()));
            // Kolmogorov–Smirnov at 0.1%.
            assert!(f64::from(gaps.max().unwrap()) < 1.95 * (2.0 * DRAWS as f64).sqrt(), "{scheme:?}");
        }
    }
}

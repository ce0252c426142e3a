//! The paper's class-dependent efficiency, and the text length that it implies.

use serde::Serialize;

use super::Rule;
use super::score::Score;
use crate::error::{Result, check_probability};
use crate::scheme::{LeastFavourable, Scheme, gumbel, inverse};
use crate::stats::{Law, Sum};

/// One score against the next-token laws with no probability above 1 − Δ.
///
/// ```
/// # use pivotmark::{Rule, rule::efficiency::Efficiency, scheme::Scheme};
/// let optimal = Efficiency::new(&Scheme::GUMBEL, Rule::Opt, 0.5, 0.5)?;
/// assert!((optimal.rates().rate - (1.0 - 2f64.ln())).abs() < 1e-6);
/// # Ok::<(), pivotmark::Error>(())
/// ```
pub struct Efficiency {
    null: Law,
    /// The law of minus the score in marked text: the paper's worst case, then for inverse transform P* itself.
    marked: Vec<Law>,
}

/// How fast the worst-case miss rate falls with length n, as R in exp(−n·R).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rates {
    /// The paper's R(h). For inverse transform it holds only as the vocabulary grows and the second-largest
    /// probability vanishes, and it is infinite where every marked token then outscores the unmarked mean.
    pub rate: f64,
    /// The lower of `rate` and the rate under P*. They differ only for inverse transform.
    pub worst_rate: f64,
}

impl Efficiency {
    /// `rule`, tuned to `score_delta` if it is `opt`, on the class of `delta`.
    pub fn new(scheme: &Scheme, rule: Rule, delta: f64, score_delta: f64) -> Result<Self> {
        let worst = LeastFavourable::new(delta)?;
        let score = Score::new(rule, scheme, score_delta)?;
        let marked = match scheme {
            Scheme::Inverse { .. } => vec![
                score.law(|point| inverse::limit_density(point.y, worst.top).ln()),
                score.law(|point| inverse::least_favourable_density(point.y, &worst).ln()),
            ],
            _ => vec![score.law(|point| gumbel::ln_density(point, &worst))],
        };
        Ok(Self { null: score.null_law(scheme), marked: marked.iter().map(|law| law.scaled(-1.0)).collect() })
    }

    /// R(h).
    pub fn rates(&self) -> Rates {
        let boundary = -self.null.mean();
        let rate = |law: &Law| if law.mean() < boundary { Sum::new([(law, 1)]).rate(boundary) } else { 0.0 };
        let rates: Vec<f64> = self.marked.iter().map(rate).collect();
        Rates { rate: rates[0], worst_rate: rates.into_iter().fold(f64::INFINITY, f64::min) }
    }

    /// The scored tokens at which the worst case is found with chance `power` at false-positive rate `alpha`,
    /// to within 1%. `None` if a billion are too few.
    pub fn tokens_needed(&self, alpha: f64, power: f64) -> Result<Option<usize>> {
        let ln_alpha = check_probability("alpha", alpha)?.ln();
        let ln_miss = (1.0 - check_probability("power", power)?).ln();
        let enough = |tokens: usize| {
            let threshold = Sum::new([(&self.null, tokens)]).threshold(ln_alpha);
            self.marked.iter().all(|law| Sum::new([(law, tokens)]).ln_tail(-threshold) <= ln_miss)
        };
        let Some(mut high) = (1..=15).map(|step| 1 << (2 * step)).find(|&tokens| enough(tokens)) else {
            return Ok(None);
        };
        let mut low = if high == 4 { 0 } else { high / 4 };
        while high - low > (high / 100).max(1) {
            let middle = (low + high) / 2;
            *(if enough(middle) { &mut high } else { &mut low }) = middle;
        }
        Ok(Some(high))
    }
}

/// The score of each pivot in `ys`, for plotting.
pub fn scores(scheme: &Scheme, rule: Rule, delta: f64, ys: &[f64]) -> Result<Vec<f64>> {
    let score = Score::new(rule, scheme, delta)?;
    Ok(ys.iter().map(|&y| score.of(y)).collect())
}

//! Embedding: picks a model's next token so that the text carries a mark.

use fastrand::Rng;
use serde::Serialize;

use crate::error::{Code, Result};
use crate::format::{Profile, Zeta};
use crate::limits;
use crate::scheme::{Scheme, gumbel, inverse};

/// How logits become probabilities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// At 0 the likeliest token is picked, which leaves no mark.
    pub temperature: f64,
    /// Keeps only this many of the likeliest tokens.
    pub top_k: Option<usize>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { temperature: 1.0, top_k: None }
    }
}

/// One pick, and all that went into it. The pseudorandom numbers would help a forger.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The token picked.
    pub token: u32,
    /// The tokens that could have been, by increasing id.
    pub candidates: Vec<u32>,
    /// Their probabilities.
    pub probabilities: Vec<f64>,
    /// How the key decided.
    #[serde(flatten)]
    pub decision: Decision,
}

/// How a token was picked.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "sampler", rename_all = "lowercase")]
pub enum Decision {
    /// By plain chance: the context is incomplete or came earlier.
    Unmarked,
    /// The highest bid wins.
    Gumbel {
        /// Each candidate's U.
        uniforms: Vec<f64>,
        /// Each candidate's ln(U) / P.
        bids: Vec<f64>,
    },
    /// The candidates are laid out by increasing η, and `u` falls on one.
    Inverse {
        /// The step's U.
        u: f64,
        /// Each candidate's η.
        etas: Vec<f64>,
    },
}

/// A sampler that marks. Averaged over keys, it leaves the model's distribution unchanged.
pub struct Watermarker {
    profile: Profile,
    rng: Rng,
}

impl Watermarker {
    /// `seed` drives the steps that the key does not decide.
    pub fn new(profile: Profile, seed: u64) -> Result<Self> {
        if matches!(profile.scheme(), Scheme::Tournament { .. } | Scheme::GreenList { .. }) {
            return Err(Code::UnsupportedProfile.error(format!(
                "Pivotmark detects the format \"{}\" but embeds only Gumbel-max and inverse transform. \
                 Mark with that generator, or use the format \"pivotmark\".",
                profile.format()
            )));
        }
        Ok(Self { profile, rng: Rng::with_seed(seed) })
    }

    /// Picks the token that follows `preceding`, given one logit for each id.
    pub fn sample(&mut self, logits: &[f64], preceding: &[u32], sampling: Sampling) -> Result<Step> {
        let (candidates, probabilities) = distribution(logits, sampling)?;
        let watermark = &self.profile.watermark;
        watermark.check_ids(preceding)?;
        watermark.check_ids(&candidates)?;

        // Reusing a context's numbers would bias the text and make it loop.
        let context = preceding.len().checked_sub(watermark.width).map(|start| &preceding[start..]);
        let fresh = context.filter(|context| {
            let seed = watermark.prf.seed(context);
            preceding
                .windows(watermark.width)
                .rev()
                .skip(1)
                .all(|earlier| watermark.prf.seed(earlier) != seed)
        });
        let chance = self.rng.f64();
        let (index, decision) = match fresh
            .and_then(|context| watermark.prf.zeta(context, &candidates, chance))
        {
            Some(Zeta::Gumbel { uniforms }) => {
                let bids =
                    uniforms.iter().zip(&probabilities).map(|(&u, &p)| gumbel::bid(u, p)).collect::<Vec<_>>();
                (gumbel::highest(&bids), Decision::Gumbel { uniforms, bids })
            }
            Some(Zeta::Inverse { u, etas }) => {
                (inverse::pick(&probabilities, &etas, u), Decision::Inverse { u, etas })
            }
            None => {
                (inverse::first_to_reach(&probabilities, 0..candidates.len(), chance), Decision::Unmarked)
            }
        };
        Ok(Step { token: candidates[index], candidates, probabilities, decision })
    }
}

/// A token this much less likely than the likeliest is left out, which spares hashing most of a vocabulary.
/// Even 100,000 such tokens together would have been picked under once in a million steps.
const NEGLIGIBLE: f64 = 1e-11;

/// The tokens that may be picked, and their probabilities.
fn distribution(logits: &[f64], Sampling { temperature, top_k }: Sampling) -> Result<(Vec<u32>, Vec<f64>)> {
    let invalid = |message: &str| Err(Code::InvalidOption.error(message));
    let highest = logits.iter().fold(f64::NEG_INFINITY, |highest, &logit| highest.max(logit));
    if !highest.is_finite()
        || logits.iter().any(|logit| logit.is_nan())
        || logits.len() > limits::VOCABULARY as usize
    {
        return invalid(
            "`logits` must be one number per token: finite or -Infinity, and at least one finite.",
        );
    }
    if !(0.0..f64::INFINITY).contains(&temperature) || top_k == Some(0) {
        return invalid("`temperature` must be a number from 0 up, and `topK` a whole number from 1 up.");
    }
    let least = highest + temperature * NEGLIGIBLE.ln();
    let mut tokens: Vec<u32> =
        (0..).zip(logits).filter(|(_, logit)| **logit >= least).map(|(token, _)| token).collect();
    let keep = if temperature == 0.0 { 1 } else { top_k.unwrap_or(usize::MAX) };
    if keep < tokens.len() {
        // Few tokens come near the top, so only those above the lowest of the blocks' best need ordering.
        let best_of = |block: &[f64]| block.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let floor = logits.chunks(logits.len() / keep).map(best_of).take(keep).fold(f64::INFINITY, f64::min);
        tokens.retain(|&token| logits[token as usize] >= floor);
        tokens.sort_by(|&a, &b| logits[b as usize].total_cmp(&logits[a as usize]));
        tokens.truncate(keep);
        tokens.sort_unstable();
    }
    let weight = |token: u32| ((logits[token as usize] - highest) / temperature.max(f64::MIN_POSITIVE)).exp();
    let (tokens, mut weights): (Vec<u32>, Vec<f64>) =
        tokens.into_iter().map(|token| (token, weight(token))).filter(|candidate| candidate.1 > 0.0).unzip();
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    Ok((tokens, weights))
}

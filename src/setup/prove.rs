//! Checks a profile against a sample that is known to be marked, and looks for the slip if it fails.

use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::variants::{Variant, on_other_gpus, variants};
use super::{Draft, Strength};
use crate::error::{Code, Result};
use crate::format::Profile;
use crate::{Detector, Options, Prepared, Tokenizer, Verdict};

/// A few replies are plenty, and hundreds of profiles are tried on them.
const SAMPLE_BYTES: usize = 50_000;

/// Half a dual-key setting is still found, but with a fraction of the evidence. A near miss with this many times
/// the profile's own is the true one.
const FAR_STRONGER: f64 = 1.5;

/// Another GPU changes only some of the numbers, so there a lead of this many powers of ten is enough.
const DECISIVE_LEAD: f64 = 5.0;

/// What tells systems apart: a long run of distinct tokens, in several scripts.
const PROBE: &str =
    "Ferns uncurl beside 47 quiet weirs; JUMBO zebras vex a Dutch kayak. Où naît l'été? 河水很冷。";

/// What a stored system's sample says, with no search for near misses.
#[derive(Clone, Serialize)]
pub struct Recheck {
    /// Whether the sample matches well enough for a profile file that already holds it to open.
    pub recognized: bool,
    /// Equal for two systems that find the same texts, however their settings and tokenizers are spelt.
    /// Like a marked text, it lets anyone test a guess at the key.
    pub fingerprint: String,
}

/// What a sample says about a profile.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    /// Whether the mark was found, and no near miss matches far better.
    pub proved: bool,
    /// Whether a profile file would open, and the system's fingerprint.
    #[serde(flatten)]
    pub recheck: Recheck,
    /// The verdict under the profile as it is.
    pub verdict: Verdict,
    /// Its p-value's logarithm.
    pub log10_p: f64,
    /// The sample's scored tokens.
    pub scored_tokens: usize,
    /// How many words it takes to find this mark, if it was found in the sample.
    pub strength: Option<Strength>,
    /// How many near misses were tried.
    pub tried: usize,
    /// The one that matches, if the profile does not, or matches far less well.
    pub near_miss: Option<NearMiss>,
}

/// A profile that differs from the operator's by a likely slip, and finds the mark.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NearMiss {
    /// The profile.
    pub draft: Draft,
    /// What differs, in words that hold no key.
    pub changes: Vec<String>,
    /// The sample's p-value under it, with all that were tried paid for.
    pub log10_p: f64,
}

/// Checks a stored system, whose profile is given as JSON.
pub fn recheck(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Result<Recheck> {
    let profile = Profile::from_json(profile)?;
    let vocab_size = profile.watermark.vocab_size.unwrap_or(u32::MAX);
    // Scattered ids reach every lap of a GPU, and give a green list bits enough to differ in.
    let scattered = (0..128).map(|step: u32| step.wrapping_mul(0x9e37_79b9) >> 12);
    let context = std::iter::repeat_n(1, profile.watermark.width);
    let ids = context.chain(tokenizer.encode(PROBE)?).chain(scattered).map(|id| id % vocab_size);
    let pivots = profile.watermark.pivots(&ids.collect::<Vec<_>>());
    let numbers = pivots.y.iter().chain(pivots.y_key_b.iter().flatten()).filter(|y| !y.is_nan());
    let digest = numbers.fold(Sha256::new(), |hash, y| hash.chain_update(y.to_le_bytes())).finalize();
    Ok(Recheck {
        recognized: Detector::new(profile, Some(tokenizer.clone())).recognizes(sample)?,
        fingerprint: digest[..16].iter().map(|byte| format!("{byte:02x}")).collect(),
    })
}

/// Checks `sample` under the profile, given as JSON, and under its near misses.
pub fn prove(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Result<Proof> {
    if sample.len() > SAMPLE_BYTES {
        return Err(Code::TooLarge.error("The sample is over the limit of 50 kB. A page or two is enough."));
    }
    let options = Options::default();
    let prepared = Prepared::text(sample.into(), &[Some(tokenizer.clone())], &options)?;
    let check = |profile: &Value| {
        Detector::new(Profile::from_value(profile)?, Some(tokenizer.clone())).score(&prepared)
    };
    let given: Variant = (Draft::from_json(profile)?.profile, Vec::new());
    let own = check(&given.0)?;

    let mut search =
        Search { log10_p: &|profile| check(profile).ok().map(|report| report.log10_p), tried: 0 };
    let slip = search.best(variants(&given.0, tokenizer.size())?);
    let slips = search.tried;
    // GPUs are tried on just two profiles, and paid for as if on all.
    let gpu = search.best(on_other_gpus(&given));
    let gpus = search.tried - slips;
    let both = slip
        .as_ref()
        .filter(|slip| slip.0 < own.log10_p)
        .and_then(|slip| search.best(on_other_gpus(&slip.1)));
    let cost = (((slips + 1) * (gpus.max(search.tried - slips - gpus) + 1)) as f64).log10();

    let leads = |found: &Found, log10_p: f64| found.0 + cost <= log10_p - DECISIVE_LEAD;
    let slip = slip.map(|slip| both.filter(|both| leads(both, slip.0)).unwrap_or(slip));
    let slip = slip.filter(|slip| slip.0 + cost <= options.alpha.log10().min(FAR_STRONGER * own.log10_p));
    let near_miss = strongest(slip.into_iter().chain(gpu.filter(|gpu| leads(gpu, own.log10_p))));
    let near_miss = near_miss.map(|(log10_p, (profile, changes))| {
        Draft::new(profile).map(|draft| NearMiss { draft, changes, log10_p: log10_p + cost })
    });
    Ok(Proof {
        proved: own.verdict == Verdict::Found && near_miss.is_none(),
        recheck: recheck(profile, tokenizer, sample)?,
        verdict: own.verdict,
        log10_p: own.log10_p,
        scored_tokens: own.scored_tokens,
        strength: Strength::of(&own, sample),
        tried: search.tried,
        near_miss: near_miss.transpose()?,
    })
}

/// A variant, after the log10 p of the sample under it.
type Found = (f64, Variant);

/// Checks the sample under variants, and counts them.
struct Search<'a> {
    /// `None` for a variant that is not valid.
    log10_p: &'a dyn Fn(&Value) -> Option<f64>,
    tried: usize,
}

impl Search<'_> {
    fn best(&mut self, variants: Vec<Variant>) -> Option<Found> {
        self.tried += variants.len();
        strongest(variants.into_iter().filter_map(|variant| Some(((self.log10_p)(&variant.0)?, variant))))
    }
}

/// Of equals, the one with the fewest changes.
fn strongest(found: impl Iterator<Item = Found>) -> Option<Found> {
    let rank = |(log10_p, (_, changes)): &Found| (*log10_p, changes.len());
    found.reduce(|best, next| if rank(&next) < rank(&best) { next } else { best })
}

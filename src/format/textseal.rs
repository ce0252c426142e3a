//! TextSeal's `gumbelmax` and its dual-key `textseal`: a linear hash with 8,191 levels.

use fastrand::Rng;

use super::pivots::even_steps;
use super::{Format, Kind, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta, key_for};
use crate::error::Result;
use crate::prf::fingerprint;
use crate::scheme::{Scheme, gumbel};

pub const FORMAT: Format = Format {
    name: "textseal",
    title: "TextSeal",
    settings: &[
        Setting::key("secret_key", Notation::Signed),
        Setting::width_within("ngram", 1, 1, PRIMES.len()),
        Setting::choice("watermark_type", &["gumbelmax", "textseal"]),
        Setting { name: "secret_key_b", kind: Kind::Key { notation: Notation::Signed, required: false } },
        Setting::share("gumbel_val", 0.5),
        Setting::share("mixing_alpha", 0.5),
        Setting::choice("method", &["uniform"]),
    ],
    launch: "from textseal import WatermarkConfig\n\nwatermark_config = WatermarkConfig(**CONFIG)",
    ignored: &[
        "gamma",
        "delta",
        "alpha",
        "depth",
        "after_topp",
        "k_morphmark",
        "p_0",
        "chunk_size",
        "num_drafts",
        "base_watermark",
        "attenuation",
        "attenuation_weight",
        "backprop_on_nonzero",
        "scoring_method",
    ],
    parse,
};

/// The hash is nearly linear, so its outputs for two tokens correlate, and a sum's variance over keys differs from text
/// to text. Over 40 news excerpts its spread was 2%, and reached 1.05 times that of independent pivots.
const OVERDISPERSION: f64 = 1.12;

const LEVELS: u32 = 8191;
const PRIMES: [i64; 10] = [
    10_000_019, 10_000_247, 10_000_439, 10_000_643, 10_000_747, 10_000_867, 10_000_993, 10_001_213,
    10_001_357, 10_001_501,
];

/// Key B is the key plus this, unless it is given.
const KEY_B_OFFSET: i64 = 12_345;

/// Two keys' pivots that correlate below this would make a long unmarked text's score drift upward.
/// Such a pair is read by key A alone.
const LEAST_CORRELATION: f64 = -0.04;

struct TextSeal {
    key: i64,
    /// Key B, and the chance that a token uses it.
    second: Option<(i64, f64)>,
    /// Between a token's two pivots.
    correlation: f64,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    settings.choice("method")?;
    let key = settings.decimal_key("secret_key")?;
    let width = settings.width("ngram")?;
    let second = second_key(settings, key)?;
    let correlation = second.map_or(0.0, |(key_b, _)| correlation(key_b.wrapping_sub(key)));
    let second = second.filter(|_| correlation >= LEAST_CORRELATION);
    let (scheme, context_read) = match second {
        None => (Scheme::Gumbel { levels: Some(LEVELS) }, width as f64),
        // A slight correlation shifts every text's score alike, as a narrow hash's luck does, and is allowed for as that.
        Some((_, share_b)) => (Scheme::DualGumbel { share_b }, 1.0),
    };
    let prf = TextSeal { key, second, correlation };
    Ok(Watermark { overdispersion: OVERDISPERSION, context_read, ..Watermark::new(scheme, width, prf) })
}

fn second_key(settings: &Settings, key: i64) -> Result<Option<(i64, f64)>> {
    let given = settings.get("secret_key_b").map(|_| settings.decimal_key("secret_key_b")).transpose()?;
    let key_b = given.filter(|&given| given >= 0).unwrap_or(key.wrapping_add(KEY_B_OFFSET));
    // Key A's share has had two names.
    let share_a =
        settings.share(if settings.get("gumbel_val").is_some() { "gumbel_val" } else { "mixing_alpha" })?;
    Ok((settings.choice("watermark_type")? == "textseal" && key_b != key).then_some((key_b, 1.0 - share_a)))
}

/// Of the pivots under two keys, which only their difference sets.
fn correlation(difference: i64) -> f64 {
    const PROBES: u32 = 1 << 14;
    let mut rng = Rng::with_seed(0);
    let product = |sum: i64| (uniform(0, sum) - 0.5) * (uniform(difference, sum) - 0.5);
    // A uniform's variance is 1/12.
    12.0 * (0..PROBES).map(|_| product(rng.i64(..))).sum::<f64>() / f64::from(PROBES)
}

fn uniform(key: i64, sum: i64) -> f64 {
    let x = sum.wrapping_add(key.wrapping_mul(500_001_713)).wrapping_mul(15_485_863 * 40_499);
    gumbel::level((x ^ (x >> 13)).rem_euclid(LEVELS.into()) as u32, LEVELS)
}

impl TextSeal {
    /// All that the hash reads. Different tokens can share it.
    fn sum(&self, context: &[u32], token: u32) -> i64 {
        self.seed(context) as i64 + 100_000_007 * i64::from(token)
    }
}

impl Prf for TextSeal {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let under = |key: i64| {
            Pivots::by_window(ids, width, |context, token| {
                let sum = self.sum(context, token);
                (uniform(key, sum), fingerprint(&[sum as u32, (sum >> 32) as u32]))
            })
        };
        Pivots {
            y_key_b: self.second.map(|(key, _)| under(key).y),
            unreliable: even_steps(ids, width, |context, token| self.sum(context, token)),
            ..under(self.key)
        }
    }

    fn own_overdispersion(&self) -> f64 {
        OVERDISPERSION * (1.0 + self.correlation.abs())
    }

    fn seed(&self, context: &[u32]) -> u64 {
        context.iter().zip(PRIMES).map(|(&id, prime)| i64::from(id) * prime).sum::<i64>() as u64
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], coin: f64) -> Option<Zeta> {
        let key = key_for(coin, self.key, self.second);
        Some(Zeta::Gumbel {
            uniforms: tokens.iter().map(|&token| uniform(key, self.sum(context, token))).collect(),
        })
    }
}

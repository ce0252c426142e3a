//! TextSeal's `gumbelmax`: a linear hash with 8,191 levels.

use super::pivots::even_steps;
use super::{Format, NEARLY_LINEAR, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::Result;
use crate::prf::fingerprint;
use crate::scheme::{Scheme, gumbel};

pub const FORMAT: Format = Format {
    name: "textseal",
    title: "TextSeal",
    settings: &[
        Setting::key("secret_key", Notation::Signed),
        Setting::width_within("ngram", 1, 1, PRIMES.len()),
        Setting::choice("watermark_type", &["gumbelmax"]),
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

const LEVELS: u32 = 8191;
const PRIMES: [i64; 10] = [
    10_000_019, 10_000_247, 10_000_439, 10_000_643, 10_000_747, 10_000_867, 10_000_993, 10_001_213,
    10_001_357, 10_001_501,
];

struct TextSeal {
    key: i64,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    settings.choice("watermark_type")?;
    settings.choice("method")?;
    let key = settings.decimal_key("secret_key")?;
    let width = settings.width("ngram")?;
    let scheme = Scheme::Gumbel { levels: Some(LEVELS) };
    Ok(Watermark { overdispersion: NEARLY_LINEAR, ..Watermark::new(scheme, width, TextSeal { key }) })
}

impl TextSeal {
    /// All that the hash reads. Different tokens can share it.
    fn sum(&self, context: &[u32], token: u32) -> i64 {
        self.seed(context) as i64 + 100_000_007 * i64::from(token)
    }

    fn uniform(&self, sum: i64) -> f64 {
        let x = sum.wrapping_add(self.key.wrapping_mul(500_001_713)).wrapping_mul(15_485_863 * 40_499);
        gumbel::level((x ^ (x >> 13)).rem_euclid(LEVELS.into()) as u32, LEVELS)
    }
}

impl Prf for TextSeal {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let pivots = Pivots::by_window(ids, width, |context, token| {
            let sum = self.sum(context, token);
            (self.uniform(sum), fingerprint(&[sum as u32, (sum >> 32) as u32]))
        });
        Pivots { unreliable: even_steps(ids, width, |context, token| self.sum(context, token)), ..pivots }
    }

    fn seed(&self, context: &[u32]) -> u64 {
        context.iter().zip(PRIMES).map(|(&id, prime)| i64::from(id) * prime).sum::<i64>() as u64
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], _coin: f64) -> Option<Zeta> {
        Some(Zeta::Gumbel {
            uniforms: tokens.iter().map(|&token| self.uniform(self.sum(context, token))).collect(),
        })
    }
}

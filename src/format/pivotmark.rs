//! Pivotmark's own format: both schemes on HMAC-SHA-256. `docs/formats.md` specifies it.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::{Code, Result};
use crate::prf::{fingerprint, fold};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "pivotmark",
    title: "Pivotmark",
    settings: &[
        Setting::key("key", Notation::Hex256),
        Setting::choice("scheme", &["gumbel", "inverse"]),
        Setting::width("context_width", 4),
    ],
    launch: "from pivotmark_processor import PivotmarkProcessor  # examples/python\n\n\
 processor = PivotmarkProcessor(**CONFIG)\n\
 model.generate(**inputs, do_sample=False, logits_processor=[processor])",
    ignored: &[],
    parse,
};

struct Pivotmark {
    /// Gives each token its U, or under inverse transform its η.
    per_token: Uniforms,
    /// Gives each context its U, under inverse transform.
    per_context: Option<Uniforms>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let digits = settings.key("key")?.as_str().unwrap_or_default().trim();
    let nibbles: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let Some(nibbles) = nibbles.filter(|nibbles| nibbles.len() == 64) else {
        return Err(Code::InvalidKey.error("`key` must be a string of 64 hexadecimal digits. Copy it whole."));
    };
    let key: Vec<u8> = nibbles.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect();
    let width = settings.width("context_width")?;
    let uniforms = |label| Uniforms::new(&key, label);
    let (scheme, prf) = match settings.choice("scheme")? {
        "gumbel" => (Scheme::GUMBEL, Pivotmark { per_token: uniforms("gumbel"), per_context: None }),
        _ => {
            (Scheme::INVERSE, Pivotmark { per_token: uniforms("order"), per_context: Some(uniforms("draw")) })
        }
    };
    Ok(Watermark { skips_repeats: true, ..Watermark::new(scheme, width, prf) })
}

/// The HMAC, with its key and label already taken in.
struct Uniforms(Hmac<Sha256>);

impl Uniforms {
    fn new(key: &[u8], label: &str) -> Self {
        let mac = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
        Self(mac.chain_update(format!("pivotmark/1/{label}\0")))
    }

    /// The uniforms of the four tokens from 4 · `group`.
    fn block(&self, context: &[u32], group: u32) -> [f64; 4] {
        let mut mac = self.0.clone();
        context.iter().chain([&group]).for_each(|word| mac.update(&word.to_be_bytes()));
        let digest = mac.finalize().into_bytes();
        std::array::from_fn(|lane| {
            let word = u64::from_be_bytes(std::array::from_fn(|i| digest[8 * lane + i]));
            ((word >> 12) as f64 + 0.5) / (1u64 << 52) as f64
        })
    }

    fn of(&self, context: &[u32], token: u32) -> f64 {
        self.block(context, token / 4)[token as usize % 4]
    }
}

impl Prf for Pivotmark {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        Pivots::by_window(ids, width, |context, token| {
            let own = self.per_token.of(context, token);
            match &self.per_context {
                None => (own, fold(fingerprint(context), token)),
                Some(draws) => ((draws.of(context, 0) - own).abs(), fingerprint(context)),
            }
        })
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], _coin: f64) -> Option<Zeta> {
        let per_group = tokens.chunk_by(|a, b| a / 4 == b / 4).flat_map(|group| {
            let block = self.per_token.block(context, group[0] / 4);
            group.iter().map(move |&token| block[token as usize % 4])
        });
        Some(match &self.per_context {
            None => Zeta::Gumbel { uniforms: per_group.collect() },
            Some(draws) => Zeta::Inverse { u: draws.of(context, 0), etas: per_group.collect() },
        })
    }
}

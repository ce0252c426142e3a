//! SGLang's Gumbel-max watermark: MurmurHash3, under one key or two.

use serde_json::Value;

use super::settings::must_be;
use super::{Engine, Format, Kind, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::{Code, Result};
use crate::prf::murmur3::murmur3;
use crate::prf::{fold, halves};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "sglang",
    title: "SGLang, Gumbel",
    settings: &[
        Setting::key("key", Notation::Hex64),
        Setting { name: "key_b", kind: Kind::Key { notation: Notation::Hex64, required: false } },
        Setting::width_within("context_window", 4, 1, 64),
        Setting::share("mixing_probability", 0.5),
    ],
    launch: "python -m sglang.launch_server --model-path MODEL --enable-watermark --watermark-config 'CONFIG'",
    ignored: &["max_probability", "default_enabled", "enforce_all"],
    parse,
};

const HASHES: f64 = (1u64 << 32) as f64;

struct Sglang {
    key: [u32; 2],
    /// Key B, and the value of the context's coin from which it is used.
    second: Option<([u32; 2], u32)>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let key = hexadecimal_key("key", settings.key("key")?)?;
    let key_b = settings.get("key_b").map(|key| hexadecimal_key("key_b", key)).transpose()?;
    let width = settings.width("context_window")?;
    let mixing = settings.share("mixing_probability")?;
    if mixing == 0.0 || mixing == 1.0 {
        return Err(must_be("mixing_probability", "above 0 and below 1"));
    }
    let prf = Sglang { key, second: key_b.map(|key| (key, (mixing * HASHES) as u32)) };
    let engine = Some(Engine { padding: None, max_contexts: 4096 });
    Ok(Watermark { skips_repeats: true, engine, ..Watermark::new(Scheme::GUMBEL, width, prf) })
}

fn hexadecimal_key(name: &str, value: &Value) -> Result<[u32; 2]> {
    let text = value.as_str().unwrap_or_default().trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let well_formed = digits.len() <= 16 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u64::from_str_radix(digits, 16).ok().filter(|_| well_formed).map(halves).ok_or_else(|| {
        Code::InvalidKey.error(format!(
            "SGLang's `{name}` must be a string of 1 to 16 hexadecimal digits, in quotes. \
             Copy it from the server's settings."
        ))
    })
}

impl Sglang {
    #[inline(always)]
    fn uniform(&self, context_hash: u32, token: u32) -> f64 {
        let [low, high] = match (self.key, self.second) {
            (a, Some((b, from))) if murmur3(&[a[0], a[1], b[0], b[1], context_hash]) >= from => b,
            (a, _) => a,
        };
        (f64::from(murmur3(&[low, high, context_hash, token])) + 0.5) / HASHES
    }
}

impl Prf for Sglang {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        Pivots::by_window(ids, width, |context, token| {
            let hash = murmur3(context);
            (self.uniform(hash, token), fold(fold(0, hash), token))
        })
    }

    fn seed(&self, context: &[u32]) -> u64 {
        murmur3(context).into()
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], _coin: f64) -> Option<Zeta> {
        let hash = murmur3(context);
        Some(Zeta::Gumbel { uniforms: tokens.iter().map(|&token| self.uniform(hash, token)).collect() })
    }
}

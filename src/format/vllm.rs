//! vLLM's `--watermark-config`: Gumbel-max on Philox, under one key or two.

use sha2::{Digest, Sha256};

use super::{Engine, Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::{Code, Result};
use crate::prf::philox::{halves, philox};
use crate::prf::{fingerprint, fold};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "vllm",
    title: "vLLM",
    settings: &[
        Setting::key("key", Notation::Unsigned),
        Setting::choice("algorithm", &["gumbel", "dual_key_gumbel"]),
        Setting::width("context_width", 4),
        Setting::share("alpha", 0.1),
        Setting::choice("prf", &["philox"]),
    ],
    launch: "vllm serve MODEL --watermark-config 'CONFIG'",
    ignored: &[
        "key_file",
        "deduplicate_contexts",
        "deduplicate_contexts_max_history",
        "allow_target_only_watermarking",
        "enforce",
    ],
    parse,
};

const CONTEXT_DOMAIN: u32 = u32::from_be_bytes(*b"WMCX");
const TOKEN_DOMAIN: u32 = u32::from_be_bytes(*b"WMTK");

struct Vllm {
    key: [u32; 2],
    /// Key B, and the chance that a token uses it.
    second: Option<([u32; 2], f64)>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    if settings.get("key").is_none() && settings.get("key_file").is_some() {
        return Err(
            Code::InvalidKey.error("The profile names a `key_file`. Put the number in it under `key`.")
        );
    }
    let key = settings.decimal_key("key")? as u64;
    let width = settings.width("context_width")?;
    let share_b = settings.share("alpha")?;
    settings.choice("prf")?;
    let (scheme, prf) = match settings.choice("algorithm")? {
        "gumbel" => (Scheme::GUMBEL, Vllm { key: halves(key), second: None }),
        _ => (
            Scheme::DualGumbel { share_b },
            Vllm { key: derive(b"key_a", key), second: Some((derive(b"key_b", key), share_b)) },
        ),
    };
    let engine = Some(Engine { padding: Some(u32::MAX), max_contexts: usize::MAX });
    Ok(Watermark { skips_repeats: true, engine, ..Watermark::new(scheme, width, prf) })
}

fn derive(label: &[u8], key: u64) -> [u32; 2] {
    let digest = Sha256::new().chain_update(label).chain_update(key.to_be_bytes()).finalize();
    halves(u64::from_be_bytes(std::array::from_fn(|i| digest[i])))
}

#[inline(always)]
fn absorb([low, high]: [u32; 2], context: &[u32]) -> [u32; 4] {
    let mut state = [CONTEXT_DOMAIN, context.len() as u32, 0, 0];
    for (lanes, offset) in context.chunks(4).zip((0..).step_by(4)) {
        let lane = |i: usize| lanes.get(i).copied().unwrap_or(u32::MAX - i as u32);
        state = philox(std::array::from_fn(|i| state[i] ^ lane(i)), [low ^ offset, high]);
    }
    state
}

#[inline(always)]
fn uniform([low, high]: [u32; 2], state: [u32; 4], token: u32) -> f64 {
    let words = philox([token >> 2, state[0], state[1], state[2]], [low ^ state[3], high ^ TOKEN_DOMAIN]);
    let level = (words[token as usize % 4] >> 8) + 1;
    f64::from((f64::from(level) / f64::from((1 << 24) + 1)) as f32)
}

impl Prf for Vllm {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let under = |key| {
            Pivots::by_window(ids, width, |context, token| {
                (uniform(key, absorb(key, context), token), fold(fingerprint(context), token))
            })
        };
        Pivots { extra: self.second.map_or_else(Vec::new, |(key, _)| under(key).y), ..under(self.key) }
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], coin: f64) -> Option<Zeta> {
        let key = self.second.filter(|&(_, share)| coin < share).map_or(self.key, |(key, _)| key);
        let state = absorb(key, context);
        Some(Zeta::Gumbel { uniforms: tokens.iter().map(|&token| uniform(key, state, token)).collect() })
    }
}

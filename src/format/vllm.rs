//! vLLM's `--watermark-config`: Gumbel-max on Philox, under one key or two.

use sha2::{Digest, Sha256};

use super::{Engine, Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta, key_for};
use crate::error::{Code, Result};
use crate::prf::philox::philox;
use crate::prf::{LANES, Lanes, fingerprint, fold, halves, lanes};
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

/// The low and high halves, in every lane.
type Key = [Lanes; 2];

struct Vllm {
    key: Key,
    /// Key B, and the chance that a token uses it.
    second: Option<(Key, f64)>,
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
        "gumbel" => (Scheme::GUMBEL, Vllm { key: halves(key).map(Lanes::splat), second: None }),
        _ => (
            Scheme::DualGumbel { share_b },
            Vllm { key: derive(b"key_a", key), second: Some((derive(b"key_b", key), share_b)) },
        ),
    };
    let engine = Some(Engine { padding: Some(u32::MAX), max_contexts: usize::MAX });
    Ok(Watermark { skips_repeats: true, engine, ..Watermark::new(scheme, width, prf) })
}

fn derive(label: &[u8], key: u64) -> Key {
    let digest = Sha256::new().chain_update(label).chain_update(key.to_be_bytes()).finalize();
    halves(u64::from_be_bytes(std::array::from_fn(|i| digest[i]))).map(Lanes::splat)
}

fn initial_state(width: usize) -> [Lanes; 4] {
    [CONTEXT_DOMAIN, width as u32, 0, 0].map(Lanes::splat)
}

/// The state after a context of `width` tokens, which `token_at` gives by place.
#[inline(always)]
fn absorb(
    [low, high]: Key,
    mut state: [Lanes; 4],
    width: usize,
    token_at: impl Fn(usize) -> Lanes,
) -> [Lanes; 4] {
    const PADDING: [Lanes; 4] = [Lanes::splat(!0), Lanes::splat(!1), Lanes::splat(!2), Lanes::splat(!3)];
    let mut offsets = Lanes::ZERO;
    for offset in (0..width).step_by(4) {
        let word = |place: usize| {
            state[place] ^ if offset + place < width { token_at(offset + place) } else { PADDING[place] }
        };
        state = philox([word(0), word(1), word(2), word(3)], [low ^ offsets, high]);
        offsets += const { Lanes::splat(4) };
    }
    state
}

/// Writes the uniform of each of `tokens`. `state_at` gives the states of the eight from an index on.
#[inline(always)]
fn fill_uniforms(
    [low, high]: Key,
    tokens: &[u32],
    state_at: impl Fn(usize) -> [Lanes; 4],
    uniforms: &mut [f64],
) {
    for (uniforms, start) in uniforms.chunks_mut(LANES).zip((0..).step_by(LANES)) {
        let ([a, b, c, d], group) = (state_at(start), lanes(tokens, start));
        let words = philox([group >> 2, a, b, c], [d ^ low, high ^ const { Lanes::splat(TOKEN_DOMAIN) }]);
        for (lane, uniform) in uniforms.iter_mut().enumerate() {
            let level = (words[group.as_array()[lane] as usize % 4].as_array()[lane] >> 8) + 1;
            *uniform = f64::from((f64::from(level as i32) / f64::from((1 << 24) + 1)) as f32);
        }
    }
}

impl Prf for Vllm {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let mut pivots =
            Pivots::by_window(ids, width, |context, token| (0.0, fold(fingerprint(context), token)));
        let (first, initial) = (width.min(ids.len()), initial_state(width));
        let fill = |key, column: &mut [f64]| {
            let state_at = |start: usize| absorb(key, initial, width, |place| lanes(ids, start + place));
            fill_uniforms(key, &ids[first..], state_at, &mut column[first..]);
        };
        if let Some((key, _)) = self.second {
            fill(key, pivots.y_key_b.insert(pivots.y.clone()));
        }
        fill(self.key, &mut pivots.y);
        pivots
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], coin: f64) -> Option<Zeta> {
        let key = key_for(coin, self.key, self.second);
        let (state, mut uniforms) = (
            absorb(key, initial_state(context.len()), context.len(), |place| Lanes::splat(context[place])),
            vec![0.0; tokens.len()],
        );
        fill_uniforms(key, tokens, |_| state, &mut uniforms);
        Some(Zeta::Gumbel { uniforms })
    }
}

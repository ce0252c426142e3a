//! TensorRT-LLM's `watermark_config`: Gumbel-max on Philox, seeded by SplitMix64. Its settings look like vLLM's,
//! and its hash is another.

use super::{Engine, Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta, key_for};
use crate::error::Result;
use crate::prf::philox::philox;
use crate::prf::{LANES, Lanes, fingerprint, fold, halves, lanes};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "tensorrt-llm",
    title: "TensorRT-LLM",
    settings: &[
        Setting::key("key", Notation::Unsigned),
        Setting::choice("algorithm", &["gumbel", "gumbel_dual_key"]),
        Setting::width_within("context_width", 4, 1, 64),
        Setting::share("alpha", 0.1),
        Setting::choice("prf", &["philox"]),
    ],
    launch: "from tensorrt_llm import LLM\nfrom tensorrt_llm.watermark import WatermarkConfig\n\n\
 llm = LLM(model=\"MODEL\", watermark_config=WatermarkConfig(**CONFIG, allow_request_opt_out=False))",
    ignored: &[
        "deduplicate_contexts",
        "deduplicate_contexts_max_history",
        "allow_target_only_watermarking",
        "allow_request_opt_out",
    ],
    parse,
};

/// SplitMix64's increment.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const KEY_B_SALT: u64 = 0xd1b5_4a32_d192_ed03;

struct TensorRt {
    key: u64,
    /// Key B, and the chance that a token uses it.
    second: Option<(u64, f64)>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let key = settings.decimal_key("key")? as u64;
    let width = settings.width("context_width")?;
    let share_b = settings.share("alpha")?;
    settings.choice("prf")?;
    let (scheme, second, engine) = match settings.choice("algorithm")? {
        "gumbel" => (Scheme::GUMBEL, None, Some(Engine { padding: None, max_contexts: usize::MAX })),
        // The engine's own test for two keys is not the one that `upstream` computes.
        _ => (Scheme::DualGumbel { share_b }, Some((mix(key ^ KEY_B_SALT), share_b)), None),
    };
    Ok(Watermark { skips_repeats: true, engine, ..Watermark::new(scheme, width, TensorRt { key, second }) })
}

/// SplitMix64's finalizer.
#[inline(always)]
fn mix(x: u64) -> u64 {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

#[inline(always)]
fn context_seed(key: u64, context: &[u32]) -> u64 {
    context.iter().fold(key, |seed, &id| mix((seed ^ u64::from(id)).wrapping_add(GOLDEN_GAMMA)))
}

/// Writes the uniform of each of `tokens`, under the seed of the same index.
fn fill_uniforms(tokens: &[u32], seeds: impl Iterator<Item = u64>, uniforms: &mut [f64]) {
    let (low, high): (Vec<u32>, Vec<u32>) = seeds.take(tokens.len()).map(|seed| halves(seed).into()).unzip();
    for (uniforms, start) in uniforms.chunks_mut(LANES).zip((0..).step_by(LANES)) {
        let counter = [lanes(tokens, start), Lanes::ZERO, Lanes::ZERO, Lanes::ZERO];
        let [words, ..] = philox(counter, [lanes(&low, start), lanes(&high, start)]);
        for (uniform, word) in uniforms.iter_mut().zip(words.as_array()) {
            *uniform = f64::from(2 * (word >> 9) + 1) / f64::from(1 << 24);
        }
    }
}

impl Prf for TensorRt {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let mut pivots =
            Pivots::by_window(ids, width, |context, token| (0.0, fold(fingerprint(context), token)));
        let first = width.min(ids.len());
        let fill = |key, column: &mut [f64]| {
            let seeds = ids.windows(width).map(|context| context_seed(key, context));
            fill_uniforms(&ids[first..], seeds, &mut column[first..]);
        };
        if let Some((key, _)) = self.second {
            fill(key, pivots.y_key_b.insert(pivots.y.clone()));
        }
        fill(self.key, &mut pivots.y);
        pivots
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], coin: f64) -> Option<Zeta> {
        let seed = context_seed(key_for(coin, self.key, self.second), context);
        let mut uniforms = vec![0.0; tokens.len()];
        fill_uniforms(tokens, std::iter::repeat(seed), &mut uniforms);
        Some(Zeta::Gumbel { uniforms })
    }
}

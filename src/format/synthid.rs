//! SynthID-Text, in its two incompatible forms. They share a linear congruential hash and differ in the bit.

use fastrand::Rng;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::pivots::even_steps;
use super::settings::{Device, decimal, must_be};
use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark};
use crate::error::{Code, Result};
use crate::prf::mt19937::{Stream, temper};
use crate::prf::{fingerprint, fold, halves};
use crate::scheme::{Scheme, tournament};

const KEYS: Setting = Setting::key("keys", Notation::List);
const NGRAM: Setting = Setting::width_within("ngram_len", 5, 2, 256);
const IGNORED: &[&str] = &[
    "context_history_size",
    "skip_first_ngram_calls",
    "num_candidates",
    "debug_mode",
    "default_enabled",
    "enforce_all",
    "algorithm_name",
    "watermark_mode",
    "num_leaves",
    "detector_type",
    "threshold",
];

/// DeepMind's repository and SGLang.
pub const DEEPMIND: Format = Format {
    name: "synthid",
    title: "SynthID, in SGLang or DeepMind's code",
    settings: &[KEYS, NGRAM],
    launch: "python -m sglang.launch_server --model-path MODEL --enable-watermark --watermark-algorithm synthid \
 --watermark-config 'CONFIG'",
    ignored: IGNORED,
    parse: parse_deepmind,
};

/// Hugging Face transformers, which looks each bit up in a table.
pub const TRANSFORMERS: Format = Format {
    name: "transformers-synthid",
    title: "SynthID, in transformers",
    settings: &[
        KEYS,
        NGRAM,
        Setting::DEVICE,
        Setting::CUDA_THREADS,
        Setting::advanced("sampling_table_size"),
        Setting::advanced("sampling_table_seed"),
        Setting::advanced("sampling_table"),
    ],
    launch: "from transformers import SynthIDTextWatermarkingConfig\n\n\
 watermark = SynthIDTextWatermarkingConfig(**CONFIG)\n\
 model.generate(**inputs, do_sample=True, watermarking_config=watermark)",
    ignored: IGNORED,
    parse: parse_transformers,
};

/// The hash is nearly linear, so its outputs for two tokens correlate, and a sum's variance over keys differs from text
/// to text. Over 40 news excerpts its spread was 5%, and reached 1.18 times that of independent pivots.
/// With what `auto` leaves unused of α, this covers 1.25.
const OVERDISPERSION: f64 = 1.16;

const MAX_LAYERS: usize = 256;
const MAX_TABLE: usize = 1 << 24;

struct SynthId {
    start: i64,
    layers: Vec<Layer>,
    /// transformers' table. Without one, the bit comes from more hashing.
    table: Option<Vec<u8>>,
    /// The chance that a bit is 1.
    ones: f64,
}

struct Layer {
    key: i64,
    /// Its weight in the tally: 0 for all but the first of equal layers, which would count one bit twice.
    weight: u32,
}

fn parse_deepmind(settings: &Settings) -> Result<Watermark> {
    let keys = keys(settings)?;
    let digest = keys.iter().fold(Sha256::new(), |hash, key| hash.chain_update(key.to_le_bytes())).finalize();
    let start = digest.iter().fold(0, |rest, &byte| (rest << 8 | i128::from(byte)) % i128::from(i64::MAX));
    watermark(settings, &keys, start as i64, None)
}

fn parse_transformers(settings: &Settings) -> Result<Watermark> {
    let keys = keys(settings)?;
    let table = match settings.get("sampling_table") {
        Some(exported) => exported_table(settings, exported)?,
        None => seeded_table(settings)?,
    };
    if !(table.contains(&0) && table.contains(&1)) {
        return Err(
            Code::InvalidProfile.error("The sampling table must hold both 0s and 1s. Use a larger one.")
        );
    }
    watermark(settings, &keys, 1, Some(table))
}

fn keys(settings: &Settings) -> Result<Vec<i64>> {
    let keys = settings.key("keys")?.as_array().filter(|keys| (1..=MAX_LAYERS).contains(&keys.len()));
    let keys = keys.ok_or_else(|| {
        Code::InvalidKey
            .error(format!("`keys` must be a list of 1 to {MAX_LAYERS} whole numbers, one per layer."))
    })?;
    keys.iter().map(|key| decimal("keys", key, false)).collect()
}

fn seeded_table(settings: &Settings) -> Result<Vec<u8>> {
    let size = settings.count("sampling_table_size", 2..=MAX_TABLE)?.unwrap_or(1 << 16);
    let seed = settings.get("sampling_table_seed");
    let seed = seed.map_or(Ok(0), |seed| decimal("sampling_table_seed", seed, false))? as u64;
    Ok(match settings.device()? {
        Device::Cpu => {
            Stream::new(seed as u32).untempered(size).iter().map(|&x| temper(x) as u8 & 1).collect()
        }
        Device::Cuda(gpu) => gpu.bits(seed, size as u32),
    })
}

fn exported_table(settings: &Settings, exported: &Value) -> Result<Vec<u8>> {
    let bit = |entry: &Value| entry.as_u64().filter(|&bit| bit < 2).map(|bit| bit as u8);
    let table: Option<Vec<u8>> = exported.as_array().and_then(|entries| entries.iter().map(bit).collect());
    let table =
        table.ok_or_else(|| must_be("sampling_table", "the list of 0s and 1s that `tolist()` gives"))?;
    if settings.count("sampling_table_size", 2..=MAX_TABLE)?.is_some_and(|size| size != table.len()) {
        return Err(must_be(
            "sampling_table",
            "as long as `sampling_table_size` says: export it again, whole",
        ));
    }
    Ok(table)
}

fn watermark(settings: &Settings, keys: &[i64], start: i64, table: Option<Vec<u8>>) -> Result<Watermark> {
    let width = settings.width("ngram_len")? - 1;
    let identity = |key: i64| table.as_ref().map_or(key, |table| key.rem_euclid(table.len() as i64));
    let (mut layers, mut copies) = (Vec::new(), Vec::new());
    for (index, &key) in keys.iter().enumerate() {
        let alike = |other: &&i64| identity(**other) == identity(key);
        let first = !keys[..index].iter().any(|other| alike(&other));
        layers.push(Layer { key, weight: if first { tournament::weight(copies.len()) } else { 0 } });
        copies.extend(first.then(|| keys.iter().filter(alike).count() as u32));
    }
    let mean = |table: &Vec<u8>| table.iter().map(|&bit| f64::from(bit)).sum::<f64>() / table.len() as f64;
    let ones = table.as_ref().map_or(0.5, mean);
    let scheme = Scheme::Tournament { copies, ones };
    // A table of N bits correlates with its own shifts by about 1/√N. This is three times the spread that follows.
    let overdispersion =
        table.as_ref().map_or(OVERDISPERSION, |table| 1.0 + 3.0 * (2.0 / table.len() as f64).sqrt());
    Ok(Watermark {
        skips_repeats: true,
        overdispersion,
        ..Watermark::new(scheme, width, SynthId { start, layers, table, ones })
    })
}

#[inline(always)]
fn step(state: i64, data: i64) -> i64 {
    state.wrapping_add(data).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1)
}

impl SynthId {
    fn hash(&self, context: &[u32], token: u32) -> i64 {
        step(context.iter().fold(self.start, |state, &id| step(state, id.into())), token.into())
    }

    fn tally(&self, bits: &[i64]) -> u32 {
        bits.iter().zip(&self.layers).map(|(&bit, layer)| bit as u32 * layer.weight).sum()
    }

    /// Fills `bits` with each layer's bit, and returns a fingerprint of what was read.
    fn bits(&self, hash: i64, bits: &mut [i64]) -> u64 {
        bits.iter_mut().zip(&self.layers).for_each(|(x, layer)| *x = step(hash, layer.key));
        let Some(table) = &self.table else {
            // Round by round, so that the layers' multiplications overlap.
            for _ in 0..12 {
                bits.iter_mut().for_each(|x| *x = step(*x, 1) >> 5);
            }
            bits.iter_mut().for_each(|x| *x = *x >> 30 & 1);
            return fingerprint(&halves(hash as u64));
        };
        // A table has few entries, so different tokens can land on all the same ones.
        let size = table.len() as i64;
        bits.iter_mut().fold(0, |read, x| {
            let entry = if size & (size - 1) == 0 { *x & (size - 1) } else { x.rem_euclid(size) };
            *x = table[entry as usize].into();
            fold(read, entry as u32)
        })
    }
}

impl Prf for SynthId {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let mut bits = vec![0; self.layers.len()];
        let mut tallies = vec![0; width.min(ids.len())];
        let pivots = Pivots::by_window(ids, width, |context, token| {
            let read = self.bits(self.hash(context, token), &mut bits);
            tallies.push(self.tally(&bits) as u16);
            (bits.iter().sum::<i64>() as f64 / bits.len() as f64, read)
        });
        Pivots {
            tally: Some(tallies),
            unreliable: even_steps(ids, width, |context, token| self.hash(context, token)),
            ..pivots
        }
    }

    /// Two layers' bits correlate by an amount that the difference between their keys sets.
    fn own_overdispersion(&self) -> f64 {
        let (mut rng, mut bits) = (Rng::with_seed(0), vec![0; self.layers.len()]);
        let weights = self.layers.iter().map(|layer| layer.weight);
        tournament::overdispersion(weights, self.ones, || {
            self.bits(rng.i64(..), &mut bits);
            self.tally(&bits)
        })
    }
}

//! The code of Li, Ruan, Wang, Long and Su (2025): both of the paper's schemes, on PyTorch's CPU generator.

use std::sync::LazyLock;

use super::pivots::Seed;
use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::Result;
use crate::prf::fold;
use crate::prf::mt19937::Stream;
use crate::prf::shuffle::{TableHash, Tracer, permutation};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "li2025",
    title: "The code of Li et al. (2025)",
    settings: &[
        Setting::key("seed", Notation::Signed),
        Setting::choice("method", &["gumbel", "transform"]),
        Setting::width("c", 4),
        Setting::choice("seed_way", &["skipgram_prf", "additive_prf", "minhash_prf"]),
        Setting::vocab_size("the width of the model's output layer, from its config.json"),
    ],
    launch: "# Give the generation script an argument for each of these:\nCONFIG",
    ignored: &[],
    parse,
};

static TABLE: LazyLock<TableHash> = LazyLock::new(|| TableHash::new(2_971_215_073));

/// From the key and a context.
type Seeding = fn(i64, &[u32]) -> Seed;

struct Li2025 {
    key: i64,
    seeding: Seeding,
    vocab_size: u32,
    /// Present for inverse transform.
    tracer: Option<Tracer>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let key = settings.decimal_key("seed")?;
    let width = settings.width("c")?;
    let vocab_size = settings.vocab_size()?;
    let (seeding, context_read): (Seeding, _) = match settings.choice("seed_way")? {
        "skipgram_prf" => (|key, context| least_hash(key, &context[..1]), 1),
        "additive_prf" => {
            (|key, context| Seed::product(key, context.iter().map(|&id| i64::from(id)).sum()), width)
        }
        _ => (least_hash, 1),
    };
    let (scheme, tracer) = match settings.choice("method")? {
        "gumbel" => (Scheme::GUMBEL, None),
        _ => (Scheme::Inverse { vocab_size: Some(vocab_size) }, Some(Tracer::new(vocab_size))),
    };
    let prf = Li2025 { key, seeding, vocab_size, tracer };
    Ok(Watermark {
        context_read: context_read as f64,
        vocab_size: Some(vocab_size),
        ..Watermark::new(scheme, width, prf)
    })
}

fn least_hash(key: i64, context: &[u32]) -> Seed {
    let hashes = context.iter().map(|&id| (TABLE.hash(key.wrapping_mul(id.into())), id));
    let (value, id) = hashes.min().unwrap_or_default();
    Seed { value: value as u32, keyed: id != 0 }
}

impl Li2025 {
    fn eta(&self, rank: u32) -> f64 {
        f64::from(rank) / f64::from(self.vocab_size - 1)
    }
}

impl Prf for Li2025 {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        let seed = |context: &[u32], _| (self.seeding)(self.key, context);
        let Some(tracer) = &self.tracer else { return Pivots::by_seed(ids, width, seed, Stream::rand) };
        let mut pivots = Pivots::by_seed(ids, width, seed, |stream, token| {
            let rank = tracer.entry(&stream.untempered(token as usize + 2)[1..], token);
            (stream.rand(0) - self.eta(rank)).abs()
        });
        // Tokens that share a seed share U, whatever they are.
        for (read, context) in pivots.reads.iter_mut().skip(width).zip(ids.windows(width)) {
            *read = fold(0, self.seed(context) as u32);
        }
        pivots
    }

    fn seed(&self, context: &[u32]) -> u64 {
        (self.seeding)(self.key, context).value.into()
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], _coin: f64) -> Option<Zeta> {
        let mut stream = Stream::new(self.seed(context) as u32);
        if self.tracer.is_none() {
            return Some(Zeta::Gumbel { uniforms: tokens.iter().map(|&token| stream.rand(token)).collect() });
        }
        let ranks = permutation(&stream.untempered(self.vocab_size as usize + 1)[1..], self.vocab_size);
        let etas = tokens.iter().map(|&token| self.eta(ranks[token as usize])).collect();
        Some(Zeta::Inverse { u: stream.rand(0), etas })
    }
}

//! MarkLLM's EXP: Gumbel-max on PyTorch's CPU generator, seeded by the product of the context.

use super::pivots::Seed;
use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark, Zeta};
use crate::error::Result;
use crate::prf::mt19937::Stream;
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "markllm-exp",
    title: "MarkLLM, EXP",
    settings: &[
        Setting::key("hash_key", Notation::Signed),
        Setting::width("prefix_length", 4),
        Setting::vocab_size("the one given to MarkLLM, which by default is the tokenizer's size"),
        Setting::choice("algorithm_name", &["EXP"]),
    ],
    launch: "# Put these in MarkLLM's config/EXP.json, beside its other settings:\nCONFIG",
    ignored: &["threshold", "sequence_length", "top_k"],
    parse,
};

struct MarkLlm {
    key: i64,
    vocab_size: u32,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    settings.choice("algorithm_name")?;
    let key = settings.decimal_key("hash_key")?;
    let width = settings.width("prefix_length")?;
    let vocab_size = settings.vocab_size()?;
    let prf = MarkLlm { key, vocab_size };
    // Products modulo an even vocabulary size crowd onto its factors, so a longer prefix adds little.
    let context_read = width.min(2) as f64;
    Ok(Watermark { context_read, vocab_size: Some(vocab_size), ..Watermark::new(Scheme::GUMBEL, width, prf) })
}

impl MarkLlm {
    fn stream_seed(&self, context: &[u32]) -> Seed {
        let product =
            context.iter().fold(1, |product, &id| product * i64::from(id) % i64::from(self.vocab_size));
        Seed::product(self.key, product)
    }
}

impl Prf for MarkLlm {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        Pivots::by_seed(ids, width, |context, _| self.stream_seed(context), Stream::rand)
    }

    fn seed(&self, context: &[u32]) -> u64 {
        self.stream_seed(context).value.into()
    }

    fn zeta(&self, context: &[u32], tokens: &[u32], _coin: f64) -> Option<Zeta> {
        let mut stream = Stream::new(self.stream_seed(context).value);
        Some(Zeta::Gumbel { uniforms: tokens.iter().map(|&token| stream.rand(token)).collect() })
    }
}

//! transformers' `WatermarkingConfig`: the green list of Kirchenbauer et al. (2023).

use super::pivots::Seed;
use super::settings::{Device, must_be};
use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark};
use crate::error::Result;
use crate::prf::cuda::Shuffle;
use crate::prf::shuffle::{TableHash, Tracer};
use crate::prf::{fingerprint, fold, halves};
use crate::scheme::Scheme;

pub const FORMAT: Format = Format {
    name: "transformers-greenlist",
    title: "transformers, green list",
    settings: &[
        Setting::key("hashing_key", Notation::Signed),
        Setting::share("greenlist_ratio", 0.25),
        Setting::choice("seeding_scheme", &["lefthash", "selfhash"]),
        Setting::width("context_width", 1),
        Setting::vocab_size("the `vocab_size` of the model's config.json"),
        Setting::DEVICE,
        Setting::CUDA_THREADS,
    ],
    launch: "from transformers import WatermarkingConfig\n\n\
 watermark = WatermarkingConfig(**CONFIG)\n\
 model.generate(**inputs, do_sample=True, watermarking_config=watermark)",
    ignored: &["bias"],
    parse,
};

struct GreenList {
    key: i64,
    green_count: u32,
    shuffler: Shuffler,
    /// Present for `selfhash`.
    table: Option<TableHash>,
}

/// `torch.randperm`, which reads 32 bits of its seed on the CPU and all 64 on CUDA.
enum Shuffler {
    Cpu(Tracer),
    Cuda(Shuffle),
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let key = settings.decimal_key("hashing_key")?;
    let window = settings.width("context_width")?;
    let vocab_size = settings.vocab_size()?;
    let green_count = (settings.share("greenlist_ratio")? * f64::from(vocab_size)) as u32;
    if !(1..vocab_size).contains(&green_count) {
        return Err(must_be("greenlist_ratio", "above 0 and below 1, with at least one green token"));
    }
    let device = settings.device()?;
    let table = || match device {
        Device::Cpu => TableHash::new(key as u32),
        Device::Cuda(gpu) => TableHash::on_gpu(gpu, key as u64, vocab_size),
    };
    let (width, context_read, table) = match settings.choice("seeding_scheme")? {
        "lefthash" => (1, 1.0, None),
        // The seed comes from one token of the window. For some tokens that is nearly always the token itself.
        _ => (window - 1, 0.0, Some(table())),
    };
    let scheme = Scheme::GreenList { share: f64::from(green_count) / f64::from(vocab_size) };
    let shuffler = match device {
        Device::Cpu => Shuffler::Cpu(Tracer::new(vocab_size)),
        Device::Cuda(gpu) => Shuffler::Cuda(Shuffle::new(gpu, vocab_size)),
    };
    let prf = GreenList { key, green_count, shuffler, table };
    Ok(Watermark { context_read, vocab_size: Some(vocab_size), ..Watermark::new(scheme, width, prf) })
}

impl GreenList {
    fn list_seed(&self, context: &[u32], token: u32) -> u64 {
        let seed = match &self.table {
            None => i128::from(self.key) * i128::from(context[0]),
            Some(table) => {
                let anchor = self.key.wrapping_mul(table.hash(token.into()));
                let with = |id: u32| anchor.wrapping_mul(table.hash(id.into()));
                context.iter().map(|&id| with(id)).fold(with(token), i64::min).into()
            }
        };
        seed.rem_euclid(u64::MAX.into()) as u64
    }

    /// After token 0, `lefthash` seeds with 0 under any key.
    fn is_keyed(&self, context: &[u32]) -> bool {
        self.table.is_some() || context[0] != 0
    }

    fn on_cpu(&self, tracer: &Tracer, ids: &[u32], width: usize) -> Pivots {
        Pivots::by_seed(
            ids,
            width,
            |context, token| Seed {
                value: self.list_seed(context, token) as u32,
                keyed: self.is_keyed(context),
            },
            |stream, token| tracer.is_in_front(stream.untempered(self.green_count as usize), token).into(),
        )
    }

    fn on_cuda(&self, shuffle: &Shuffle, ids: &[u32], width: usize) -> Pivots {
        let mut seeds = Vec::with_capacity(ids.len());
        let mut pivots = Pivots::by_window(ids, width, |context, token| {
            let seed = self.list_seed(context, token);
            seeds.push(seed);
            (0.0, fold(fingerprint(&halves(seed)), token))
        });
        // Tokens that share a seed go together, so that its keys are drawn at most once.
        let mut queue: Vec<u64> =
            (0..).zip(&seeds).map(|(at, &seed)| fingerprint(&halves(seed)) >> 32 << 32 | at).collect();
        queue.sort_unstable();
        let (mut all_keys, mut last) = (Vec::new(), None);
        for at in queue.into_iter().map(|entry| entry as u32 as usize) {
            if last.replace(seeds[at]) != Some(seeds[at]) {
                all_keys.clear();
            }
            pivots.y[width + at] =
                shuffle.is_in_front(seeds[at], ids[width + at], self.green_count, &mut all_keys).into();
        }
        pivots.unreliable = (width..ids.len()).filter(|&at| !self.is_keyed(&ids[at - width..at])).collect();
        pivots
    }
}

impl Prf for GreenList {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        match &self.shuffler {
            Shuffler::Cpu(tracer) => self.on_cpu(tracer, ids, width),
            Shuffler::Cuda(shuffle) => self.on_cuda(shuffle, ids, width),
        }
    }

    fn seed(&self, context: &[u32]) -> u64 {
        let seed = context.last().map_or(0, |&token| self.list_seed(context, token));
        if let Shuffler::Cpu(_) = self.shuffler { (seed as u32).into() } else { seed }
    }
}

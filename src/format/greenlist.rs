//! transformers' `WatermarkingConfig`: the green list of Kirchenbauer et al. (2023).

use super::pivots::Seed;
use super::settings::{Device, must_be};
use super::{Format, Notation, Pivots, Prf, Setting, Settings, Watermark};
use crate::error::{Code, Result};
use crate::prf::shuffle::{TableHash, Tracer};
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
    ],
    launch: "from transformers import WatermarkingConfig\n\n\
 watermark = WatermarkingConfig(**CONFIG)\n\
 model.generate(**inputs, do_sample=True, watermarking_config=watermark)",
    ignored: &["bias"],
    parse,
};

struct GreenList {
    key: i64,
    green_count: usize,
    tracer: Tracer,
    /// Present for `selfhash`.
    table: Option<TableHash>,
}

fn parse(settings: &Settings) -> Result<Watermark> {
    let key = settings.decimal_key("hashing_key")?;
    let window = settings.width("context_width")?;
    let vocab_size = settings.vocab_size()?;
    let green_count = (settings.share("greenlist_ratio")? * f64::from(vocab_size)) as u32;
    if !(1..vocab_size).contains(&green_count) {
        return Err(must_be("greenlist_ratio", "above 0 and below 1, with at least one green token"));
    }
    if settings.device()? == Device::Cuda {
        return Err(Code::UnsupportedProfile.error(
            "Green lists made with `device` \"cuda\" cannot be read: CUDA shuffles the vocabulary differently, \
             and Pivotmark implements only the CPU's shuffle. Generate on the CPU, or use SynthID on the GPU.",
        ));
    }
    let (width, context_read, table) = match settings.choice("seeding_scheme")? {
        "lefthash" => (1, 1.0, None),
        // The seed comes from one token of the window, which is often the token itself.
        _ => (window - 1, if window > 1 { 0.75 } else { 0.0 }, Some(TableHash::new(key as u32))),
    };
    let scheme = Scheme::GreenList { share: f64::from(green_count) / f64::from(vocab_size) };
    let prf = GreenList { key, green_count: green_count as usize, tracer: Tracer::new(vocab_size), table };
    Ok(Watermark { context_read, vocab_size: Some(vocab_size), ..Watermark::new(scheme, width, prf) })
}

impl GreenList {
    fn list_seed(&self, context: &[u32], token: u32) -> Seed {
        let seed = match &self.table {
            None => i128::from(self.key) * i128::from(context[0]),
            Some(table) => {
                let anchor = self.key.wrapping_mul(table.hash(token.into()));
                let with = |id: u32| anchor.wrapping_mul(table.hash(id.into()));
                context.iter().map(|&id| with(id)).fold(with(token), i64::min).into()
            }
        };
        Seed {
            value: seed.rem_euclid(u64::MAX.into()) as u32,
            keyed: self.table.is_some() || context[0] != 0,
        }
    }
}

impl Prf for GreenList {
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots {
        Pivots::by_seed(
            ids,
            width,
            |context, token| self.list_seed(context, token),
            |stream, token| self.tracer.is_in_front(stream.untempered(self.green_count), token).into(),
        )
    }

    fn seed(&self, context: &[u32]) -> u64 {
        context.last().map_or(0, |&token| self.list_seed(context, token).value.into())
    }
}

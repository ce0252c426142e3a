//! One file per generator: its settings, and how it turns a context and a token into a pivot.

mod greenlist;
pub(crate) mod json;
mod li2025;
mod markllm;
mod pivotmark;
mod pivots;
pub(crate) mod settings;
mod sglang;
mod spec;
mod synthid;
mod tensorrt;
mod textseal;
mod vllm;

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

pub(crate) use pivots::Pivots;
use settings::Settings;
pub use spec::{Format, Kind, Notation, Setting};

use crate::error::{Code, Result, quote};
use crate::prf::fingerprint;
use crate::scheme::Scheme;

/// Every format.
pub static FORMATS: [Format; 10] = [
    vllm::FORMAT,
    sglang::FORMAT,
    tensorrt::FORMAT,
    synthid::DEEPMIND,
    synthid::TRANSFORMERS,
    greenlist::FORMAT,
    textseal::FORMAT,
    markllm::FORMAT,
    li2025::FORMAT,
    pivotmark::FORMAT,
];

impl Format {
    /// The format that a profile's `format` names.
    pub(crate) fn named(name: &Value) -> Result<&'static Self> {
        FORMATS.iter().find(|format| name == format.name).ok_or_else(|| {
            let names = FORMATS.each_ref().map(|format| format.name).join(", ");
            Code::InvalidProfile.error(match name.as_str() {
                Some(name) => format!("The format {} is unknown. Use one of: {names}.", quote(name)),
                None => format!(
                    "The profile has no `format`. Write it as {{\"format\": …, \"config\": {{…}}}}, \
                     with the generator's settings in `config` and one of these formats: {names}."
                ),
            })
        })
    }
}

/// The keyed part of a format.
pub(crate) trait Prf: Send + Sync {
    /// The pivot of every token that has `width` tokens before it.
    fn pivots(&self, ids: &[u32], width: usize) -> Pivots;

    /// All that the hash reads of a context.
    fn seed(&self, context: &[u32]) -> u64 {
        fingerprint(context)
    }

    /// An upper estimate of how much more one token's score varies under this very key than its scheme's law says.
    fn own_overdispersion(&self) -> f64 {
        1.0
    }

    /// What the sampler needs to choose among `tokens`. `coin` is a fresh uniform, for a choice of key:
    /// see [`key_for`].
    fn zeta(&self, _context: &[u32], _tokens: &[u32], _coin: f64) -> Option<Zeta> {
        None
    }
}

/// The key that `coin` picks, where `second` is key B with its share. At any share, 0 picks key B and 1 picks key A.
fn key_for<Key>(coin: f64, first: Key, second: Option<(Key, f64)>) -> Key {
    second.filter(|(_, share)| coin < share.max(f64::MIN_POSITIVE)).map_or(first, |(key, _)| key)
}

/// The pseudorandom numbers of one step, one for each candidate token.
pub(crate) enum Zeta {
    Gumbel { uniforms: Vec<f64> },
    Inverse { u: f64, etas: Vec<f64> },
}

/// How an engine's own detector chooses its tokens.
#[derive(Clone, Copy)]
pub(crate) struct Engine {
    /// The id that stands for missing context, if the first tokens are scored.
    pub padding: Option<u32>,
    pub max_contexts: usize,
}

pub(crate) struct Watermark {
    pub scheme: Scheme,
    /// How many tokens before a token its pivot depends on.
    pub width: usize,
    /// How many tokens' worth of that context the hash tells apart.
    pub context_read: f64,
    pub vocab_size: Option<u32>,
    /// Whether the generator leaves a token unmarked when its context came earlier.
    pub skips_repeats: bool,
    /// The factor by which a sum's variance may exceed that of independent pivots, under any key.
    pub overdispersion: f64,
    pub engine: Option<Engine>,
    pub prf: Box<dyn Prf>,
}

impl Watermark {
    fn new(scheme: Scheme, width: usize, prf: impl Prf + 'static) -> Self {
        Self {
            scheme,
            width,
            context_read: width as f64,
            vocab_size: None,
            skips_repeats: false,
            overdispersion: 1.0,
            engine: None,
            prf: Box::new(prf),
        }
    }

    pub fn pivots(&self, ids: &[u32]) -> Pivots {
        self.prf.pivots(ids, self.width)
    }

    pub fn check_ids(&self, ids: &[u32]) -> Result<()> {
        let Some(size) = self.vocab_size else { return Ok(()) };
        let Some(id) = ids.iter().find(|&&id| id >= size) else { return Ok(()) };
        Err(Code::InvalidIds.error(format!(
            "Token id {id} is not below the profile's `vocab_size` of {size}. \
             Check that setting, and that the tokenizer is the model's own."
        )))
    }
}

/// A generator's watermark settings, key included, known to be valid.
///
/// ```
/// # use pivotmark::Profile;
/// let profile = Profile::from_json(r#"{"format": "vllm", "config": {"key": 18446744073709551615}}"#)?;
/// assert_eq!(profile.format(), "vllm");
/// # Ok::<(), pivotmark::Error>(())
/// ```
#[derive(Clone)]
pub struct Profile {
    format: &'static str,
    name: Option<String>,
    pub(crate) watermark: Arc<Watermark>,
}

impl Profile {
    /// Reads `{"format": …, "config": …}`, with an optional `"name"`.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(&json::parse(text)?)
    }

    /// Like [`Self::from_json`], for JSON that is already parsed.
    pub fn from_value(profile: &Value) -> Result<Self> {
        let format = Format::named(&profile["format"])?;
        settings::fields("The profile", profile, &["format", "config", "name"])?;
        if !(profile["name"].is_string() || profile["name"].is_null()) {
            return Err(settings::must_be("name", "a string"));
        }
        let watermark = (format.parse)(&Settings::new(format, &profile["config"])?)?;
        Ok(Self {
            format: format.name,
            name: profile["name"].as_str().map(str::to_owned),
            watermark: Arc::new(watermark),
        })
    }

    /// The name of its format.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// The name that its operator gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The kind of watermark.
    pub fn scheme(&self) -> &Scheme {
        &self.watermark.scheme
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profile")
            .field("format", &self.format)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

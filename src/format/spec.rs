//! What a format declares about itself. Parsing, the set-up form and the search for near misses all read it.

use serde::Serialize;

use super::{Settings, Watermark};
use crate::error::Result;

/// A generator whose mark Pivotmark reads.
#[derive(Serialize)]
pub struct Format {
    /// Its name in a profile.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The settings that the mark depends on, the key first.
    pub settings: &'static [Setting],
    /// Settings that only affect generation or the generator's own verdict.
    #[serde(skip)]
    pub(crate) ignored: &'static [&'static str],
    /// How to switch the mark on. `CONFIG` stands for the settings as JSON, less those that it cannot save.
    #[serde(skip)]
    pub(crate) launch: &'static str,
    #[serde(skip)]
    pub(crate) parse: fn(&Settings) -> Result<Watermark>,
}

/// One of a generator's settings, under the generator's own name.
#[derive(Clone, Copy, Serialize)]
pub struct Setting {
    /// The name.
    pub name: &'static str,
    /// What it holds.
    #[serde(flatten)]
    pub kind: Kind,
}

/// What a setting holds.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Kind {
    /// A secret.
    Key { notation: Notation, required: bool },
    /// How many tokens the hash reads.
    Width { default: usize, min: usize, max: usize },
    /// A number from 0 to 1.
    Share { default: f64 },
    /// One of a few words, the first by default.
    Choice { choices: &'static [&'static str] },
    /// `cpu` or `cuda`. Generators do not save it.
    Device,
    /// How many threads the GPU runs at once. Generators do not save it, and a proof can find it.
    Threads,
    /// Generators do not save it, and `source` says where it is.
    VocabSize { source: &'static str },
    /// Rarely set, and read by the format itself.
    Advanced,
}

/// How a key is written.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// An unsigned 64-bit integer, in decimal.
    Unsigned,
    /// A signed 64-bit integer, in decimal.
    Signed,
    /// A list of those.
    List,
    /// 1 to 16 hexadecimal digits.
    Hex64,
    /// 64 hexadecimal digits.
    Hex256,
}

/// The widest context accepted. Engines warn above 16.
const MAX_WIDTH: usize = 256;

impl Setting {
    pub(super) const DEVICE: Self = Self { name: "device", kind: Kind::Device };
    pub(super) const CUDA_THREADS: Self = Self { name: "cuda_threads", kind: Kind::Threads };

    pub(super) const fn key(name: &'static str, notation: Notation) -> Self {
        Self { name, kind: Kind::Key { notation, required: true } }
    }

    pub(super) const fn width(name: &'static str, default: usize) -> Self {
        Self::width_within(name, default, 1, MAX_WIDTH)
    }

    pub(super) const fn width_within(name: &'static str, default: usize, min: usize, max: usize) -> Self {
        Self { name, kind: Kind::Width { default, min, max } }
    }

    pub(super) const fn share(name: &'static str, default: f64) -> Self {
        Self { name, kind: Kind::Share { default } }
    }

    pub(super) const fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self { name, kind: Kind::Choice { choices } }
    }

    pub(super) const fn vocab_size(source: &'static str) -> Self {
        Self { name: "vocab_size", kind: Kind::VocabSize { source } }
    }

    pub(super) const fn advanced(name: &'static str) -> Self {
        Self { name, kind: Kind::Advanced }
    }
}

impl Format {
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.settings.iter().map(|setting| setting.name).chain(self.ignored.iter().copied())
    }
}

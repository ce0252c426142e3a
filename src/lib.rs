//! Finds LLM text watermarks, with honest p-values.
//!
//! ```
//! use pivotmark::{Detector, Options, Profile, Sampling, Verdict, Watermarker};
//!
//! let profile = Profile::from_json(r#"{"format": "vllm", "config": {"key": "8613094716529042891"}}"#)?;
//! let mut watermarker = Watermarker::new(profile.clone(), 0)?;
//! let mut ids = Vec::new();
//! for _ in 0..100 {
//!     ids.push(watermarker.sample(&[0.0; 50], &ids, Sampling::default())?.token);
//! }
//! let report = Detector::new(profile, None).detect_tokens(&ids, &Options::default())?;
//! assert_eq!(report.verdict, Verdict::Found);
//! # Ok::<(), pivotmark::Error>(())
//! ```
//!
//! `examples/check.rs` checks a text. No module does I/O or reads a clock.

mod error;
pub mod limits;
mod options;
mod prf;
pub mod scheme;
mod share;
mod stats;

// From a document to tokens and their priors. These never see a key.
pub use pivotmark_document as document;
mod prepare;
mod prior;
mod text;

// From tokens and a key to a report.
mod detector;
mod format;
mod look;
mod report;
pub mod rule;
mod second_look;
mod system;

mod watermarker;

pub mod setup;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use detector::{Detector, ids_from_numbers};
pub use error::{Code, Error, Result};
pub use format::Profile;
pub use options::Options;
pub use prepare::{Prepared, Source};
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use prior::fit;
pub use prior::hints::align::Hints;
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use prior::hints::fit as fit_hints;
pub use report::{MatchedSystem, Passage, Report, TOO_SHORT_BELOW, Tokens, Verdict};
pub use rule::Rule;
pub use rule::selection::Status;
pub use second_look::{DEFAULT_EFFORT, Model, SecondLook, SecondLookStatus};
pub use text::{Repair, RepairKind, Tokenizer};
pub use watermarker::{Decision, Sampling, Step, Watermarker};

//! Reads a text with a small Llama model, and gives each token's log-probability and likeliest rivals.
//!
//! A [`Layout`] says where the parts of a model lie in its file. The caller reads them one at a time, so the
//! file is never in memory whole.
//!
//! ```no_run
//! use pivotmark_model::{Layout, Model};
//!
//! let (config, file) = (std::fs::read_to_string("config.json")?, std::fs::read("model.safetensors")?);
//! let mut model = Model::new(Layout::of_safetensors(&config, &file, file.len() as u64)?);
//! while let Some(part) = model.next_part() {
//!     model.add_part(&file[part.start as usize..part.end as usize])?;
//! }
//! let reading = model.read(&[1, 9690, 198, 2683], 1, |_| {})?;
//! assert_eq!(reading.logprobs.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module below imports only those above it. None does I/O, and none knows of watermarks.

mod error;
mod vector;

mod product;

mod matrix;

mod config;

mod packed;

mod layout;

mod attention;
mod prediction;

mod chat;
mod model;
mod windows;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use chat::lead_in;
pub use error::{Error, Result};
pub use layout::Layout;
pub use model::Model;
pub use prediction::{Reading, TOP};
pub use windows::{WINDOW_TOKENS, Window, windows};

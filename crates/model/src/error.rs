//! The crate's one error type.

use std::fmt::{self, Display};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A refused input. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: &'static str,
    message: String,
}

impl Error {
    /// `invalid-model`, `unsupported-model` or `invalid-ids`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self { code: "invalid-model", message: format!("{cause}. Download the model again.") }
    }

    pub(crate) fn unsupported(cause: impl Display) -> Self {
        let message = format!("{cause}, which Pivotmark cannot run. Use SmolLM2-135M-Instruct.");
        Self { code: "unsupported-model", message }
    }

    pub(crate) fn newer(version: u32) -> Self {
        let message = format!("The model file is of version {version}. Update Pivotmark to read it.");
        Self { code: "unsupported-model", message }
    }

    pub(crate) fn cut_short(length: u64, expected: u64) -> Self {
        Self::invalid(format_args!(
            "The model file is cut short: it has {length} of at least {expected} bytes"
        ))
    }

    pub(crate) fn invalid_ids(cause: impl Display) -> Self {
        Self { code: "invalid-ids", message: format!("{cause}.") }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A name from a file, made short and printable for a message.
pub(crate) fn quote(name: &str) -> String {
    format!("\"{}\"", name.chars().filter(char::is_ascii_graphic).take(60).collect::<String>())
}

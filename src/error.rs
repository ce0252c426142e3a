//! The crate's one error type.

use std::fmt;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of input was refused. The spellings of [`Code::as_str`] are stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// The profile is not JSON, or a setting is missing, unknown or out of range.
    InvalidProfile,
    /// A key is missing, out of range or in the wrong notation.
    InvalidKey,
    /// The generator can do what the profile says, but Pivotmark cannot read or write that mark.
    UnsupportedProfile,
    /// The file is not a whole `tokenizer.json`.
    InvalidTokenizer,
    /// The tokenizer is of a kind that Pivotmark does not read.
    UnsupportedTokenizer,
    /// The call needs a tokenizer, and the detector has none.
    MissingTokenizer,
    /// A token id is negative, fractional or outside the vocabulary.
    InvalidIds,
    /// An option is unknown or out of range.
    InvalidOption,
    /// The rule does not fit the watermark.
    UnsupportedRule,
    /// An input is past a size limit.
    TooLarge,
}

impl Code {
    /// The code as JavaScript callers see it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidProfile => "invalid-profile",
            Self::InvalidKey => "invalid-key",
            Self::UnsupportedProfile => "unsupported-profile",
            Self::InvalidTokenizer => "invalid-tokenizer",
            Self::UnsupportedTokenizer => "unsupported-tokenizer",
            Self::MissingTokenizer => "missing-tokenizer",
            Self::InvalidIds => "invalid-ids",
            Self::InvalidOption => "invalid-option",
            Self::UnsupportedRule => "unsupported-rule",
            Self::TooLarge => "too-large",
        }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }
}

/// A refused input. The message names the cause and the remedy, and never holds a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    message: String,
}

impl Error {
    /// The kind of failure.
    pub fn code(&self) -> Code {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// A word of the user's, for a message. It is withheld if it could be a misplaced key.
pub(crate) fn quote(word: &str) -> String {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let hexadecimal = word.trim_start_matches("0x").bytes().all(|b| b.is_ascii_hexdigit());
    if word.len() > 48 || digits > 5 || (hexadecimal && !word.is_empty()) {
        return "(not shown)".into();
    }
    format!("\"{}\"", word.replace(char::is_control, "\u{fffd}"))
}

/// Refuses an option that is not strictly between 0 and 1.
pub(crate) fn check_probability(name: &str, value: f64) -> Result<f64> {
    if value > 0.0 && value < 1.0 {
        return Ok(value);
    }
    Err(Code::InvalidOption.error(format!("`{name}` must be a number above 0 and below 1.")))
}

//! Sizes past which input is refused.

use crate::error::{Code, Result};

const MB: usize = 1 << 20;

/// Bytes of UTF-8 in one document. It also bounds the number of ids.
pub const TEXT_BYTES: usize = 16 * MB;

/// Bytes in a `tokenizer.json`.
pub const TOKENIZER_BYTES: usize = 64 * MB;

/// Tokens in a model's vocabulary: eight times the largest in use.
pub const VOCABULARY: u32 = 1 << 21;

pub(crate) fn check_text(bytes: usize) -> Result<()> {
    if bytes > TEXT_BYTES {
        return Err(Code::TooLarge.error("The text is over the limit of 16 MB. Check it in parts."));
    }
    Ok(())
}

pub(crate) fn check_ids(count: usize) -> Result<()> {
    if count > TEXT_BYTES {
        return Err(
            Code::TooLarge.error("There are more than the limit of 16,777,216 ids. Check them in parts.")
        );
    }
    Ok(())
}

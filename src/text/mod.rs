//! From the caller's text to tokens, and from tokens back to places in that text.

mod compose;
pub(crate) mod exclude;
pub(crate) mod lexicon;
pub(crate) mod offsets;
pub(crate) mod repair;
mod tokenizer;
mod tokenizer_json;
pub(crate) mod vocabulary;
mod word_breaks;

use wide::u8x16;

pub use repair::{Repair, RepairKind};
pub use tokenizer::Tokenizer;

/// The characters that are not ASCII, and the controls up to CR other than LF, with their offsets.
/// It skips the rest sixteen bytes at a time.
fn unusual_chars(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while let Some(&block) = text.as_bytes()[at..].first_chunk() {
            let block = u8x16::from_array(block);
            // Subtracting 14 wraps those controls round to the top, beyond ASCII.
            let unusual = (block - const { u8x16::splat(14) }).simd_ge(const { u8x16::splat(128 - 14) })
                & block.simd_ne(const { u8x16::splat(b'\n') });
            if unusual.any() {
                break;
            }
            at += 16;
        }
        at += text.as_bytes()[at..].iter().position(|&byte| !matches!(byte, b'\n' | 14..128))?;
        let found = (at, text[at..].chars().next()?);
        at += found.1.len_utf8();
        Some(found)
    })
}

fn non_ascii(text: &str) -> impl Iterator<Item = (usize, char)> {
    unusual_chars(text).filter(|(_, c)| !c.is_ascii())
}

//! From the caller's text to tokens, and from tokens back to places in that text.

pub(crate) mod common;
mod compose;
pub(crate) mod exclude;
pub(crate) mod lexicon;
mod markdown;
pub(crate) mod offsets;
pub(crate) mod readings;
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

/// A tokenizer with a token for each ASCII character, and for the one word "example".
#[cfg(test)]
pub(crate) fn byte_tokenizer() -> Tokenizer {
    let word = "example";
    let prefixes = (2..=word.len()).map(|length| word[..length].to_owned());
    let tokens = (0..128u8).map(|byte| char::from(byte).to_string()).chain(prefixes);
    let vocab: serde_json::Map<_, _> = tokens.zip(0..).map(|(token, id)| (token, id.into())).collect();
    let merges: Vec<_> = (1..word.len()).map(|at| [&word[..at], &word[at..=at]]).collect();
    let json =
        serde_json::json!({"version": "1.0", "model": {"type": "BPE", "vocab": vocab, "merges": merges}});
    Tokenizer::from_bytes(json.to_string().as_bytes()).unwrap()
}

//! From the caller's text to tokens, and from tokens back to places in that text.

mod compose;
pub(crate) mod exclude;
pub(crate) mod lexicon;
pub(crate) mod offsets;
pub(crate) mod repair;
mod tokenizer;
mod tokenizer_json;
pub(crate) mod vocabulary;

pub use repair::{Repair, RepairKind};
pub use tokenizer::Tokenizer;

/// The characters for which `wanted` holds on the first byte, with their offsets. It skips the rest in bulk.
fn chars_where(
    text: &str,
    wanted: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = (usize, char)> + Clone {
    const BLOCK: usize = 32;
    let in_block = wanted.clone();
    let blocks = text.as_bytes().chunks(BLOCK).zip((0..).step_by(BLOCK));
    blocks
        .filter(move |(block, _)| block.iter().fold(false, |any, &byte| any | in_block(byte)))
        .flat_map(|(block, start)| block.iter().zip(start..))
        .filter(move |(byte, _)| wanted(**byte))
        .filter_map(|(_, at)| Some((at, text.get(at..)?.chars().next()?)))
}

fn non_ascii(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    chars_where(text, |byte| byte >= 0xc0)
}

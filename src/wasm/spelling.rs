//! Tokens as bytes, in which a language model's hints are told.

use wasm_bindgen::prelude::*;

use super::detect::Tokenizer;

#[wasm_bindgen]
impl Tokenizer {
    /// Where each of the ids that `encode` gave for `text` ends in its UTF-8.
    pub fn ends(&self, ids: &[u32], text: &str) -> Vec<u32> {
        self.0.locate(ids, text).end
    }

    /// Empty for an id that the tokenizer does not have.
    pub fn spelling(&self, id: u32) -> Vec<u8> {
        self.0.vocabulary().bytes(id).to_vec()
    }
}

//! An operator's tools.

use wasm_bindgen::prelude::*;

use super::detect::Tokenizer;
use super::{Returned, random_bytes};
use crate::setup::{self, Draft};

/// These results hold JSON values, which cross as text.
fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

#[wasm_bindgen]
pub fn formats() -> String {
    to_json(&setup::FORMATS)
}

#[wasm_bindgen]
pub fn draft(profile: &str) -> Returned<String> {
    Ok(to_json(&Draft::from_json(profile)?))
}

#[wasm_bindgen(js_name = withNewKey)]
pub fn with_new_key(profile: &str) -> Returned<String> {
    Ok(to_json(&setup::with_new_key(profile, &random_bytes()?)?))
}

#[wasm_bindgen]
pub fn interpret(pasted: &str) -> Returned<String> {
    Ok(to_json(&setup::interpret(pasted)?))
}

#[wasm_bindgen]
pub fn prove(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Returned<String> {
    Ok(to_json(&setup::prove(profile, &tokenizer.0, sample)?))
}

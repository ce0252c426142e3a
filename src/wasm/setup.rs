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

/// `formats` are parted by spaces.
#[wasm_bindgen]
pub fn interpret(settings: &str, formats: &str) -> Returned<String> {
    Ok(to_json(&setup::interpret_as(settings, &formats.split_whitespace().collect::<Vec<_>>())?))
}

#[wasm_bindgen]
pub fn recheck(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Returned<String> {
    Ok(to_json(&setup::recheck(profile, &tokenizer.0, sample)?))
}

#[wasm_bindgen]
pub fn prove(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Returned<String> {
    Ok(to_json(&setup::prove(profile, &tokenizer.0, sample)?))
}

//! Tokenizers and detectors.

use js_sys::{Float32Array, Float64Array, Object, Uint8Array, Uint32Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::document::document_from_js;
use super::{Returned, from_js, set, to_js};
use crate::limits::TOKENIZER_BYTES;
use crate::{DEFAULT_EFFORT, Hints, Model, Options, Profile, Report, ids_from_numbers};

/// Loading a tokenizer takes from this many times its file's size, for one with indented JSON, to three times that.
const LEAST_MEMORY_PER_JSON_BYTE: usize = 5;

/// The allocator grows the memory a page at a time, and the browser takes longer over each step than over one large one.
fn grow_memory_by(bytes: usize) {
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve_exact(bytes);
    std::hint::black_box(room);
}

#[wasm_bindgen]
pub struct Tokenizer(pub(super) crate::Tokenizer);

#[wasm_bindgen]
impl Tokenizer {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &[u8]) -> Returned<Self> {
        grow_memory_by(LEAST_MEMORY_PER_JSON_BYTE * json.len().min(TOKENIZER_BYTES));
        Ok(Self(crate::Tokenizer::from_bytes(json)?))
    }

    pub fn size(&self) -> u32 {
        self.0.size()
    }

    pub fn encode(&self, text: &str) -> Returned<Vec<u32>> {
        Ok(self.0.encode(text)?)
    }

    /// Another handle to the same tokenizer, for a call that consumes one.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }
}

#[wasm_bindgen]
pub struct Detector(crate::Detector);

#[wasm_bindgen]
impl Detector {
    #[wasm_bindgen(constructor)]
    pub fn new(profile: &str, tokenizer: Option<Tokenizer>) -> Returned<Self> {
        Ok(Self(crate::Detector::new(Profile::from_json(profile)?, tokenizer.map(|handle| handle.0))))
    }

    #[wasm_bindgen(js_name = withSystem)]
    pub fn with_system(self, profile: &str, tokenizer: Option<Tokenizer>) -> Returned<Self> {
        Ok(Self(self.0.with_system(Profile::from_json(profile)?, tokenizer.map(|handle| handle.0))))
    }

    pub fn rules(&self) -> Returned<JsValue> {
        to_js(&self.0.rules())
    }

    pub fn name(&self) -> Option<String> {
        self.0.name().map(str::to_owned)
    }

    pub fn recognizes(&self, sample: &str) -> Returned<bool> {
        Ok(self.0.recognizes(sample)?)
    }

    pub fn detect(
        &self,
        text: String,
        formatting: JsValue,
        unread: JsValue,
        options: JsValue,
        logprobs: Option<Vec<f64>>,
    ) -> Returned<JsValue> {
        let document = document_from_js(text, formatting, unread)?;
        report_to_js(
            self.0.detect_document(&document, &read_options(options, logprobs)?)?.in_utf16(&document.text),
        )
    }

    #[wasm_bindgen(js_name = detectTokens)]
    pub fn detect_tokens(
        &self,
        ids: &[f64],
        options: JsValue,
        logprobs: Option<Vec<f64>>,
    ) -> Returned<JsValue> {
        report_to_js(self.0.detect_tokens(&ids_from_numbers(ids)?, &read_options(options, logprobs)?)?)
    }
}

fn read_options(options: JsValue, logprobs: Option<Vec<f64>>) -> Returned<Options> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Given {
        rule: Option<String>,
        delta: Option<f64>,
        alpha: Option<f64>,
        keep_repeats: bool,
        exclude: Vec<String>,
        top_logprobs: Option<Vec<Vec<(u32, f64)>>>,
        model: Option<GivenModel>,
    }
    #[derive(Deserialize)]
    struct GivenModel {
        name: String,
        effort: Option<f64>,
        hints: Option<Hints>,
    }
    let model =
        |GivenModel { name, effort, hints }| Model { name, effort: effort.unwrap_or(DEFAULT_EFFORT), hints };
    let (given, default): (Given, _) = (from_js(options)?, Options::default());
    Ok(Options {
        rule: given.rule.map_or(Ok(default.rule), |rule| rule.parse())?,
        delta: given.delta.unwrap_or(default.delta),
        alpha: given.alpha.unwrap_or(default.alpha),
        keep_repeats: given.keep_repeats,
        exclude: given.exclude,
        logprobs,
        top_logprobs: given.top_logprobs,
        model: given.model.map(model),
    })
}

fn report_to_js(mut report: Report) -> Returned<JsValue> {
    // The columns cross as typed arrays.
    let tokens = std::mem::take(&mut report.tokens);
    let (object, columns) = (to_js(&report)?, Object::new().into());
    let statuses: Vec<u8> = tokens.status.into_iter().map(|status| status as u8).collect();
    set(&columns, "id", Uint32Array::from(&tokens.id[..]));
    set(&columns, "start", Uint32Array::from(&tokens.start[..]));
    set(&columns, "end", Uint32Array::from(&tokens.end[..]));
    set(&columns, "status", Uint8Array::from(&statuses[..]));
    set(&columns, "y", Float64Array::from(&tokens.y[..]));
    set(&columns, "score", Float32Array::from(&tokens.score[..]));
    if let Some(y_key_b) = tokens.y_key_b {
        set(&columns, "yKeyB", Float64Array::from(&y_key_b[..]));
    }
    set(&object, "tokens", columns);
    Ok(object)
}

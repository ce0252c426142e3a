//! The JavaScript binding: conversions, and no logic. `js/model` wraps it.

use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;

use crate::Error;

type Returned<T> = Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string()).into();
        Reflect::set(&thrown, &"code".into(), &error.code().into()).expect("an error takes any property");
        thrown
    }
}

#[wasm_bindgen]
pub struct Layout(crate::Layout);

#[wasm_bindgen]
impl Layout {
    /// `config` is that of a `model.safetensors`. A packed file has its own.
    #[wasm_bindgen(constructor)]
    pub fn new(head: &[u8], file_length: f64, config: Option<String>) -> Returned<Self> {
        Ok(Self(match config {
            Some(config) => crate::Layout::of_safetensors(&config, head, file_length as u64)?,
            None => crate::Layout::of_packed(head, file_length as u64)?,
        }))
    }

    #[wasm_bindgen(js_name = startBytes)]
    pub fn start_bytes() -> usize {
        crate::Layout::START_BYTES
    }

    #[wasm_bindgen(js_name = headLength)]
    pub fn head_length(start: &[u8], file_length: f64) -> Returned<usize> {
        Ok(crate::Layout::head_length(start, file_length as u64)?)
    }

    pub fn description(head: &[u8]) -> Returned<String> {
        Ok(crate::Layout::description(head)?.into())
    }

    #[wasm_bindgen(js_name = packHead)]
    pub fn pack_head(description: &str) -> Vec<u8> {
        crate::Layout::pack_head(description)
    }

    /// Its start and end in the file.
    pub fn part(&self, index: usize) -> Option<Vec<f64>> {
        self.0.part(index).map(|bytes| vec![bytes.start as f64, bytes.end as f64])
    }

    pub fn parts(&self) -> usize {
        self.0.parts()
    }

    pub fn vocabulary(&self) -> usize {
        self.0.vocabulary()
    }

    pub fn context(&self) -> usize {
        self.0.context()
    }

    #[wasm_bindgen(js_name = weightBytes)]
    pub fn weight_bytes(&self) -> usize {
        self.0.weight_bytes()
    }

    #[wasm_bindgen(js_name = checkPart)]
    pub fn check_part(&self, index: usize, bytes: &[u8]) -> Returned<()> {
        Ok(self.0.check_part(index, bytes)?)
    }

    #[wasm_bindgen(js_name = packPart)]
    pub fn pack_part(&self, index: usize, bytes: &[u8]) -> Returned<Vec<u8>> {
        Ok(self.0.pack_part(index, bytes)?)
    }
}

#[wasm_bindgen]
pub struct Model(crate::Model);

#[wasm_bindgen(getter_with_clone)]
pub struct Reading {
    pub logprobs: Vec<f32>,
    #[wasm_bindgen(js_name = topIds)]
    pub top_ids: Vec<u32>,
    #[wasm_bindgen(js_name = topLogprobs)]
    pub top_logprobs: Vec<f32>,
}

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(layout: Layout) -> Self {
        Self(crate::Model::new(layout.0))
    }

    #[wasm_bindgen(js_name = addPart)]
    pub fn add_part(&mut self, bytes: &[u8]) -> Returned<()> {
        Ok(self.0.add_part(bytes)?)
    }

    pub fn read(&self, ids: &[u32], from: usize, progress: &Function) -> Returned<Reading> {
        let tell = |fraction: f32| _ = progress.call1(&JsValue::NULL, &fraction.into());
        let crate::Reading { logprobs, top_ids, top_logprobs } = self.0.read(ids, from, tell)?;
        Ok(Reading { logprobs, top_ids, top_logprobs })
    }
}

#[wasm_bindgen(js_name = leadIn)]
pub fn lead_in(tokenizer_config: &str, template: Option<String>, prompt: &str) -> Returned<String> {
    Ok(crate::lead_in(tokenizer_config, template.as_deref(), prompt)?)
}

#[wasm_bindgen(js_name = topCount)]
pub fn top_count() -> usize {
    crate::TOP
}

#[wasm_bindgen(js_name = windowTokens)]
pub fn window_tokens() -> usize {
    crate::WINDOW_TOKENS
}

/// The `start`, `from` and `end` of one window after another.
#[wasm_bindgen]
pub fn windows(tokens: usize, size: usize) -> Vec<usize> {
    crate::windows(tokens, size)
        .into_iter()
        .flat_map(|window| [window.start, window.from, window.end])
        .collect()
}

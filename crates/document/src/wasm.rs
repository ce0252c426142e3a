//! The JavaScript binding.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Blocks, Unread, Utf16Span};

/// The document that a reader's blocks make, or `undefined` if they are not as a reader gives them.
#[wasm_bindgen(js_name = layOut)]
pub fn lay_out(blocks: JsValue) -> JsValue {
    #[derive(Serialize)]
    struct InUtf16 {
        formatting: Vec<Utf16Span>,
        text: String,
        unread: Vec<Unread>,
    }
    let laid_out = || {
        let document = serde_wasm_bindgen::from_value::<Blocks>(blocks).ok()?.lay_out();
        let formatting = document.formatting_in_utf16().ok()?;
        serde_wasm_bindgen::to_value(&InUtf16 { formatting, text: document.text, unread: document.unread })
            .ok()
    };
    laid_out().unwrap_or(JsValue::UNDEFINED)
}

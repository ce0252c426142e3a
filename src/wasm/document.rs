//! Documents, to and from JavaScript.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::{Returned, set, to_js};
use crate::Code;
use crate::document::{Blocks, Document};

#[wasm_bindgen(js_name = layOut)]
pub fn lay_out(blocks: JsValue) -> Returned<JsValue> {
    let document = read::<Blocks>(blocks, "The blocks are not as a reader gives them.")?.lay_out();
    let object = js_sys::Object::new().into();
    set(&object, "text", &document.text);
    set(&object, "formatting", to_js(&document.formatting_in_utf16()?)?);
    set(&object, "unread", to_js(&document.unread)?);
    Ok(object)
}

/// The document that a text makes with its `formatting` and `unread`, either of which may be missing.
pub(super) fn document_from_js(text: String, formatting: JsValue, unread: JsValue) -> Returned<Document> {
    let formatting: Option<_> = read(
        formatting,
        "`formatting` must be a list of spans, each with a `style`, and whole numbers as `start` and `end`.",
    )?;
    let unread: Option<_> =
        read(unread, "`unread` must be a list of parts, each with a known `kind` and a list of `pages`.")?;
    Ok(Document::from_utf16(text, formatting.unwrap_or_default(), unread.unwrap_or_default())?)
}

fn read<T: DeserializeOwned>(value: JsValue, complaint: &str) -> Returned<T> {
    Ok(serde_wasm_bindgen::from_value(value).map_err(|_| Code::InvalidOption.error(complaint))?)
}

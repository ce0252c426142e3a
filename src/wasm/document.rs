//! Documents, from JavaScript.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::Returned;
use crate::Code;
use crate::document::Document;

/// The document that a text makes with its `formatting` and `unread`, either of which may be missing.
pub(super) fn document_from_js(text: String, formatting: JsValue, unread: JsValue) -> Returned<Document> {
    let formatting: Option<_> = read(
        formatting,
        "`formatting` must be a list of spans, each with a `style`, and whole numbers as `start` and `end`.",
    )?;
    let unread: Option<_> =
        read(unread, "`unread` must be a list of parts, each with a known `kind` and a list of `pages`.")?;
    Ok(Document::from_utf16(text, formatting.unwrap_or_default(), unread.unwrap_or_default())
        .map_err(|invalid| Code::InvalidOption.error(invalid.to_string()))?)
}

fn read<T: DeserializeOwned>(value: JsValue, complaint: &str) -> Returned<T> {
    Ok(serde_wasm_bindgen::from_value(value).map_err(|_| Code::InvalidOption.error(complaint))?)
}

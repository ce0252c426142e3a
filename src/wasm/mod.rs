//! The JavaScript binding: conversions, and no logic. `js/` wraps it in the typed public API.

mod detect;
mod document;
mod lab;
mod setup;
mod spelling;

use js_sys::Reflect;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{Code, Error};

type Returned<T> = Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string()).into();
        set(&thrown, "code", error.code().as_str());
        thrown
    }
}

fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).expect("a plain object takes any property");
}

fn to_js(value: &impl Serialize) -> Returned<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn from_js<T: DeserializeOwned>(options: JsValue) -> Returned<T> {
    let invalid = |_| {
        Code::InvalidOption.error("An option is missing or has the wrong type. Check it against the docs.")
    };
    Ok(serde_wasm_bindgen::from_value(options).map_err(invalid)?)
}

/// From Web Crypto, which pages, workers and Node all have as the global `crypto`.
fn random_bytes<const COUNT: usize>() -> Returned<[u8; COUNT]> {
    let crypto: web_sys::Crypto = Reflect::get(&js_sys::global(), &"crypto".into())?.unchecked_into();
    let mut bytes = [0; COUNT];
    crypto.get_random_values_with_u8_array(&mut bytes)?;
    Ok(bytes)
}

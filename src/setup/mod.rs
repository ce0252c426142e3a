//! An operator's tools. A wrong key, tokenizer or setting looks just like "no watermark", so these make one,
//! read one, and prove it on a sample.

mod keys;
mod paste;
mod prove;

use serde::Serialize;
use serde_json::{Map, Number, Value, json};

pub use keys::{RANDOM_BYTES, with_new_key};
pub use paste::interpret;
pub use prove::{NearMiss, Proof, prove};

use crate::error::Result;
use crate::format::settings::integer;
pub use crate::format::{FORMATS, Format, Kind, Notation, Setting};
use crate::format::{Profile, json};

/// A profile that is being set up.
#[derive(Clone, Serialize)]
pub struct Draft {
    /// The profile, with every decimal key as a string, which JavaScript cannot round.
    pub profile: Value,
    /// The settings that generators do not save, and that the operator must still give.
    pub needs: Vec<&'static str>,
    /// Why the key is no secret or is weak, if so.
    pub warning: Option<&'static str>,
    /// The command or code that switches this mark on. It holds the key.
    pub launch: String,
}

impl Draft {
    /// Checks all of a profile but the settings that it still [needs](Self::needs).
    pub fn from_json(profile: &str) -> Result<Self> {
        Self::new(json::parse(profile)?)
    }

    fn new(mut profile: Value) -> Result<Self> {
        let format = Format::named(&profile["format"])?;
        let (mut needs, mut completed) = (Vec::new(), profile.clone());
        if let Some(config) = completed.get_mut("config").and_then(Value::as_object_mut) {
            let has_table = config.get("sampling_table").is_some_and(Value::is_array);
            for &Setting { name, kind } in format.settings {
                let stand_in = match kind {
                    Kind::VocabSize { .. } => json!(50_000),
                    Kind::Device if !has_table => json!("cpu"),
                    _ => continue,
                };
                if config.get(name).is_none_or(Value::is_null) {
                    config.insert(name.into(), stand_in);
                    needs.push(name);
                }
            }
        }
        let parsed = Profile::from_value(&completed)?;

        let config = &mut profile["config"];
        let launch = format.launch.replace("CONFIG", &for_the_generator(format, config).to_string());
        for name in decimal_names(format) {
            if let Some(key) = config.get_mut(name) {
                respell(key, |number| Value::String(number.to_string()));
            }
        }
        let warning = keys::warning(format, config, &parsed);
        Ok(Self { profile, needs, warning, launch })
    }
}

fn decimal_names(format: &Format) -> impl Iterator<Item = &'static str> {
    let is_decimal = |setting: &&Setting| match setting.kind {
        Kind::Key { notation, .. } => !matches!(notation, Notation::Hex64 | Notation::Hex256),
        _ => setting.name == "sampling_table_seed",
    };
    format.settings.iter().filter(is_decimal).map(|setting| setting.name)
}

fn respell(key: &mut Value, spell: fn(i128) -> Value) {
    match key {
        Value::Array(keys) => keys.iter_mut().for_each(|key| respell(key, spell)),
        _ => *key = integer(key).map_or(Value::Null, spell),
    }
}

/// The settings as the generator takes them: keys as numbers, and nothing that only a detector needs.
fn for_the_generator(format: &Format, config: &Value) -> Value {
    let mut settings = Map::new();
    for &Setting { name, kind } in format.settings {
        let value = match (kind, &config[name]) {
            (Kind::Device | Kind::VocabSize { .. }, _) | (Kind::Advanced, Value::Array(_)) => continue,
            // transformers has no default for the width, and TextSeal's default is another watermark.
            (Kind::Width { default, .. }, Value::Null) => json!(default),
            (Kind::Choice { choices }, Value::Null) => json!(choices[0]),
            (_, Value::Null) => continue,
            (_, value) => value.clone(),
        };
        settings.insert(name.into(), value);
    }
    for name in decimal_names(format) {
        if let Some(key) = settings.get_mut(name) {
            respell(key, |number| Number::from_i128(number).map_or(Value::Null, Value::Number));
        }
    }
    // Otherwise SGLang marks only the requests that ask for it, and vLLM lets a request opt out.
    let enforcement = ["enforce", "enforce_all"].into_iter().filter(|name| format.ignored.contains(name));
    if format.launch.contains("--watermark-config") {
        settings.extend(enforcement.map(|name| (name.into(), json!(true))));
    }
    settings.into()
}

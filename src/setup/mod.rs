//! An operator's tools. A wrong key, tokenizer or setting looks just like "no watermark", so these make one,
//! read one, and prove it on a sample.

mod coverage;
mod keys;
mod paste;
mod prove;
mod strength;
mod variants;

use serde::Serialize;
use serde_json::{Map, Number, Value, json};

pub use keys::{Exposure, RANDOM_BYTES, with_new_key};
pub use paste::{interpret, interpret_as};
pub use prove::{NearMiss, Proof, Recheck, prove, recheck};
pub use strength::Strength;

use crate::error::{Result, quote};
use crate::format::settings::integer;
pub use crate::format::{FORMATS, Format, Kind, Notation, Setting};
use crate::format::{Profile, json};

/// A profile that is being set up.
#[derive(Clone, Serialize)]
pub struct Draft {
    /// The profile, with every decimal key as a string, which JavaScript cannot round.
    pub profile: Value,
    /// What the operator must still give: settings that generators do not save, and a key that is kept elsewhere.
    pub needs: Vec<&'static str>,
    /// Why the key is no secret or is weak, or why pasted settings mark little or nothing.
    pub warning: Option<String>,
    /// How the key is no secret, if it is not.
    pub exposure: Option<Exposure>,
    /// What else the operator should know of these settings.
    pub notes: Vec<String>,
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
        let (mut needs, mut notes, mut completed) = (Vec::new(), Vec::new(), profile.clone());
        if let Some(config) = completed.get_mut("config").and_then(Value::as_object_mut) {
            let has_table = config.get("sampling_table").is_some_and(Value::is_array);
            for &Setting { name, kind } in format.settings {
                let is_unset = config.get(name).is_none_or(Value::is_null);
                let stand_in = match kind {
                    Kind::VocabSize { .. } if is_unset => json!(50_000),
                    Kind::Device if is_unset && !has_table => json!("cpu"),
                    Kind::Key { notation, .. } => {
                        let Some(place) = place_of_key(name, config) else { continue };
                        notes.push(format!("`{name}` is kept in {place}. Give its value."));
                        keys::stand_in(notation)
                    }
                    _ => continue,
                };
                config.insert(name.into(), stand_in);
                needs.push(name);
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
        let has_key = !needs.contains(&format.settings[0].name);
        let (exposure, warning) = if has_key { keys::judge(format, config, &parsed) } else { (None, None) };
        notes.extend(coverage::limit(format, config).map(String::from));
        Ok(Self { profile, needs, warning: warning.map(String::from), exposure, notes, launch })
    }
}

/// Where a key is, in words, if the settings only point to it: by `key_file`, or as `$VARIABLE`.
fn place_of_key(name: &str, config: &Map<String, Value>) -> Option<String> {
    match config.get(name).filter(|key| !key.is_null()) {
        Some(key) => match key.as_str()?.strip_prefix('$')? {
            "" => Some("the program, not in these settings".into()),
            variable => Some(format!("the variable {}", quote(variable))),
        },
        None => (name == "key" && config.get("key_file")?.is_string())
            .then(|| "the file that `key_file` names".into()),
    }
}

fn is_on_cuda(config: &Value) -> bool {
    config["device"].as_str().is_some_and(|device| device.starts_with("cuda"))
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
        _ => *key = integer(key).map_or_else(|| key.take(), spell),
    }
}

/// The settings as the generator takes them: keys as numbers, and nothing that only a detector needs.
fn for_the_generator(format: &Format, config: &Value) -> Value {
    let mut settings = Map::new();
    for &Setting { name, kind } in format.settings {
        let value = match (kind, &config[name]) {
            (Kind::Device | Kind::Threads | Kind::VocabSize { .. }, _)
            | (Kind::Advanced, Value::Array(_)) => continue,
            // transformers has no default for the width, and TextSeal's default is another watermark.
            (Kind::Width { default, .. }, Value::Null) => json!(default),
            (Kind::Choice { choices }, Value::Null) => json!(choices[0]),
            (Kind::Key { .. }, Value::Null) if config["key_file"].is_string() => {
                settings.insert("key_file".into(), config["key_file"].clone());
                continue;
            }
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

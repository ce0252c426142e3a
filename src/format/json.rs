//! Profile text to JSON values.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{Code, Result, quote};

/// Parses JSON here because JavaScript would round a 64-bit key.
pub fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}');
    let invalid = |cause: serde_json::Error| {
        Code::InvalidProfile.error(format!("The profile is not valid JSON: {cause}. Copy it again, whole."))
    };
    let value: Value = serde_json::from_str(text).map_err(invalid)?;
    if value["config"].is_object() {
        serde_json::from_str::<UniqueNames>(text).map_err(invalid)?;
    }
    Ok(value)
}

/// Fails on a name that stands twice in the profile or its `config`, where JSON would keep the last.
struct UniqueNames;

impl<'de> Deserialize<'de> for UniqueNames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self)
    }
}

impl<'de> Visitor<'de> for UniqueNames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Self, A::Error> {
        let mut names = Map::new();
        while let Some(name) = map.next_key::<String>()? {
            if name == "config" {
                map.next_value::<Self>()?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
            if names.insert(name.clone(), Value::Null).is_some() {
                return Err(A::Error::custom(format!("{} is set twice", quote(&name))));
            }
        }
        Ok(self)
    }
}

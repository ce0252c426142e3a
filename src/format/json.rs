//! Reading JSON.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Code, Result, quote};

/// Parses a profile. This is done here because JavaScript would round a 64-bit key.
pub fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{feff}');
    let value = serde_json::from_str(text).map_err(|cause| {
        Code::InvalidProfile.error(format!("The profile is not valid JSON: {cause}. Copy it again, whole."))
    })?;
    refuse_repeated_names(text)?;
    Ok(value)
}

/// JSON would silently keep the last.
fn refuse_repeated_names(object: &str) -> Result<()> {
    let Ok(Fields(fields)) = serde_json::from_str::<Fields<&RawValue>>(object) else { return Ok(()) };
    let mut seen = serde_json::Map::new();
    for (name, value) in fields {
        if name == "config" {
            refuse_repeated_names(value.get())?;
        }
        if seen.insert(name.clone(), Value::Null).is_some() {
            return Err(
                Code::InvalidProfile.error(format!("The setting {} is set twice. Keep one.", quote(&name)))
            );
        }
    }
    Ok(())
}

/// An object's fields, as they stand in the text.
pub struct Fields<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Fields<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor(PhantomData))
    }
}

struct FieldsVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FieldsVisitor<T> {
    type Value = Fields<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Fields<T>, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = map.next_entry()? {
            fields.push(field);
        }
        Ok(Fields(fields))
    }
}

//! Reads a generator's settings by name, with errors that say what to type.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Deserialize, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{Code, Error, Result, quote};
use crate::limits;

/// The widest context accepted. Engines warn above 16.
pub const MAX_WIDTH: usize = 256;

/// Parses JSON here because JavaScript would round a 64-bit key.
pub fn parse_json(text: &str) -> Result<Value> {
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

/// A JSON object whose names are all known. `null` means unset.
pub struct Settings<'a>(&'a Map<String, Value>);

impl<'a> Settings<'a> {
    /// Refuses an unknown name: a misspelt setting would silently find nothing.
    pub fn new(what: &str, object: Option<&'a Value>, known: &[&str]) -> Result<Self> {
        let Some(values) = object.and_then(Value::as_object) else {
            return Err(Code::InvalidProfile.error(format!("{what} must be a JSON object of settings.")));
        };
        let Some(name) = values.keys().find(|name| !known.contains(&name.as_str())) else {
            return Ok(Self(values));
        };
        Err(Code::InvalidProfile.error(format!(
            "{what} has the unknown setting {}. Check its spelling and place against these: {}.",
            quote(name),
            known.join(", ")
        )))
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    pub fn text(&self, name: &str) -> Result<Option<&'a str>> {
        self.get(name).map(|value| value.as_str().ok_or_else(|| must_be(name, "a string"))).transpose()
    }

    /// One of `choices`, the first by default.
    pub fn choice(&self, name: &str, choices: &[&'static str]) -> Result<&'static str> {
        let Some(given) = self.text(name)? else { return Ok(choices[0]) };
        choices.iter().copied().find(|&choice| choice == given).ok_or_else(|| {
            let choices = choices.join("\" or \"");
            Code::InvalidProfile
                .error(format!("`{name}` is {}, but Pivotmark reads only \"{choices}\".", quote(given)))
        })
    }

    pub fn count(&self, name: &str, default: usize, range: RangeInclusive<usize>) -> Result<usize> {
        let Some(value) = self.get(name) else { return Ok(default) };
        let count =
            integer(value).and_then(|count| usize::try_from(count).ok()).filter(|n| range.contains(n));
        count.ok_or_else(|| {
            must_be(name, &format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A number from 0 to 1, ends included.
    pub fn share(&self, name: &str, default: f64) -> Result<f64> {
        let share = self.get(name).map_or(Some(default), Value::as_f64);
        share.filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| must_be(name, "a number from 0 to 1"))
    }

    /// A decimal key in `range`, as a JSON integer or a string of digits.
    pub fn decimal_key(&self, name: &str, range: RangeInclusive<i128>) -> Result<i128> {
        decimal_key(name, self.required_key(name)?, range)
    }

    pub fn required_key(&self, name: &str) -> Result<&'a Value> {
        self.get(name).ok_or_else(|| {
            Code::InvalidKey
                .error(format!("The profile has no `{name}`. Add the one that the generator uses."))
        })
    }

    pub fn vocab_size(&self, where_to_find: &str) -> Result<u32> {
        match self.count("vocab_size", 0, 2..=limits::VOCABULARY as usize)? {
            0 => {
                Err(Code::InvalidProfile
                    .error(format!("The profile has no `vocab_size`. Add {where_to_find}.")))
            }
            size => Ok(size as u32),
        }
    }

    /// The `device` that generated the text.
    pub fn device(&self) -> Result<Device> {
        match self.text("device")?.map(|device| device.split(':').next()) {
            Some(Some("cpu")) => Ok(Device::Cpu),
            Some(Some("cuda")) => Ok(Device::Cuda),
            _ => Err(must_be(
                "device",
                "\"cpu\" or \"cuda\", whichever generated the text: their marks differ",
            )),
        }
    }
}

#[derive(PartialEq)]
pub enum Device {
    Cpu,
    Cuda,
}

/// The keys that PyTorch's 64-bit tensors hold.
pub const SIGNED: RangeInclusive<i128> = i64::MIN as i128..=i64::MAX as i128;

pub fn must_be(name: &str, what: &str) -> Error {
    Code::InvalidProfile.error(format!("`{name}` must be {what}."))
}

pub fn decimal_key(name: &str, value: &Value, range: RangeInclusive<i128>) -> Result<i128> {
    integer(value).filter(|key| range.contains(key)).ok_or_else(|| {
        Code::InvalidKey.error(format!(
            "`{name}` must be a whole {} 64-bit number, in decimal digits. Copy it from the generator's settings.",
            if *range.start() < 0 { "signed" } else { "unsigned" },
        ))
    })
}

fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        Value::Number(number) => number.as_i128().or_else(|| {
            // A float this small was not rounded on its way here.
            number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 1e15).map(|n| n as i128)
        }),
        _ => None,
    }
}

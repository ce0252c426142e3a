//! Reads the settings that a format declares, with errors that say what to type.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::spec::{Format, Kind, Notation};
use crate::error::{Code, Error, Result, quote};
use crate::limits;
use crate::prf::cuda::Gpu;

/// A format's `config`. `null` means unset.
pub struct Settings<'a> {
    format: &'a Format,
    values: &'a Map<String, Value>,
}

pub enum Device {
    Cpu,
    Cuda(Gpu),
}

/// The object's fields, if it is one and has no others than `known`: a misspelt name would silently find nothing.
pub fn fields<'a>(what: &str, object: &'a Value, known: &[&str]) -> Result<&'a Map<String, Value>> {
    let Some(values) = object.as_object() else {
        return Err(Code::InvalidProfile.error(format!("{what} must be a JSON object of settings.")));
    };
    let Some(name) = values.keys().find(|name| !known.contains(&name.as_str())) else { return Ok(values) };
    Err(Code::InvalidProfile.error(format!(
        "{what} has the unknown setting {}. Check its spelling and place against these: {}.",
        quote(name),
        known.join(", ")
    )))
}

impl<'a> Settings<'a> {
    pub fn new(format: &'a Format, config: &'a Value) -> Result<Self> {
        let known: Vec<&str> = format.names().collect();
        Ok(Self { format, values: fields("The profile's `config`", config, &known)? })
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.values.get(name).filter(|value| !value.is_null())
    }

    fn kind(&self, name: &str) -> Kind {
        self.format
            .settings
            .iter()
            .find(|setting| setting.name == name)
            .map_or(Kind::Advanced, |setting| setting.kind)
    }

    pub fn choice(&self, name: &str) -> Result<&'static str> {
        let Kind::Choice { choices } = self.kind(name) else { unreachable!("declared as a choice") };
        let Some(given) = self.get(name) else { return Ok(choices[0]) };
        choices.iter().copied().find(|choice| given == choice).ok_or_else(|| {
            let (given, choices) =
                (given.as_str().map_or("not a string".into(), quote), choices.join("\" or \""));
            Code::InvalidProfile
                .error(format!("`{name}` is {given}, but Pivotmark reads only \"{choices}\"."))
        })
    }

    pub fn width(&self, name: &str) -> Result<usize> {
        let Kind::Width { default, min, max } = self.kind(name) else { unreachable!("declared as a width") };
        Ok(self.count(name, min..=max)?.unwrap_or(default))
    }

    pub fn count(&self, name: &str, range: RangeInclusive<usize>) -> Result<Option<usize>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let count =
            integer(value).and_then(|count| usize::try_from(count).ok()).filter(|n| range.contains(n));
        let wanted = || must_be(name, &format!("a whole number from {} to {}", range.start(), range.end()));
        count.map(Some).ok_or_else(wanted)
    }

    pub fn share(&self, name: &str) -> Result<f64> {
        let Kind::Share { default } = self.kind(name) else { unreachable!("declared as a share") };
        let share = self.get(name).map_or(Some(default), Value::as_f64);
        share.filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| must_be(name, "a number from 0 to 1"))
    }

    pub fn key(&self, name: &str) -> Result<&'a Value> {
        self.get(name).ok_or_else(|| {
            Code::InvalidKey
                .error(format!("The profile has no `{name}`. Add the one that the generator uses."))
        })
    }

    /// The 64 bits of a decimal key.
    pub fn decimal_key(&self, name: &str) -> Result<i64> {
        let unsigned = matches!(self.kind(name), Kind::Key { notation: Notation::Unsigned, .. });
        decimal(name, self.key(name)?, unsigned)
    }

    pub fn vocab_size(&self) -> Result<u32> {
        let Kind::VocabSize { source } = self.kind("vocab_size") else { unreachable!("declared as a size") };
        let size = self.count("vocab_size", 2..=limits::VOCABULARY as usize)?.map(|size| size as u32);
        size.ok_or_else(|| {
            Code::InvalidProfile.error(format!("The profile has no `vocab_size`. Add {source}."))
        })
    }

    /// The `device` that generated the text.
    pub fn device(&self) -> Result<Device> {
        // PyTorch runs blocks of 256 threads.
        let threads = self.count("cuda_threads", 256..=1 << 24)?;
        let gpu = threads.map_or(Gpu::LARGE, |threads| Gpu { threads: threads as u32 });
        match self.get("device").and_then(|device| device.as_str()?.split(':').next()) {
            Some("cpu") => Ok(Device::Cpu),
            Some("cuda") => Ok(Device::Cuda(gpu)),
            _ => Err(must_be(
                "device",
                "\"cpu\" or \"cuda\", whichever generated the text: their marks differ",
            )),
        }
    }
}

pub fn must_be(name: &str, what: &str) -> Error {
    Code::InvalidProfile.error(format!("`{name}` must be {what}."))
}

/// The 64 bits of a JSON integer or a string of digits.
pub fn decimal(name: &str, value: &Value, unsigned: bool) -> Result<i64> {
    let fits = |&key: &i128| if unsigned { u64::try_from(key).is_ok() } else { i64::try_from(key).is_ok() };
    integer(value).filter(fits).map(|key| key as i64).ok_or_else(|| {
        Code::InvalidKey.error(format!(
            "`{name}` must be a whole number from {}, in decimal digits. Copy it from the generator's settings.",
            if unsigned { "0 to 2^64 - 1" } else { "-2^63 to 2^63 - 1" },
        ))
    })
}

pub fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        Value::Number(number) => number.as_i128().or_else(|| {
            // A float this small was not rounded on its way here.
            number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 1e15).map(|n| n as i128)
        }),
        _ => None,
    }
}

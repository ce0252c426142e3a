//! The profiles that differ from an operator's by likely slips.

use serde_json::{Value, json};

use super::{FORMATS, Format, Kind, Notation, Setting};
use crate::error::Result;

const WIDTHS: std::ops::RangeInclusive<usize> = 1..=10;

/// More than any GPU runs at once.
const MOST_THREADS: u64 = 330_000;

/// A profile and how it differs from the operator's.
pub type Variant = (Value, Vec<String>);

/// Every combination of a reading of the key and a value for each setting.
pub fn variants(profile: &Value, tokenizer_size: u32) -> Result<Vec<Variant>> {
    let own_format = Format::named(&profile["format"])?;
    let mut all = Vec::new();
    for format in &FORMATS {
        let mut variants = key_readings(profile, own_format, format);
        for setting in format.settings {
            variants = variants.iter().flat_map(|variant| vary(variant, setting, tokenizer_size)).collect();
        }
        all.extend(variants.into_iter().filter(|variant| !variant.1.is_empty()));
    }
    Ok(all)
}

/// The variant on each GPU that would draw its numbers differently. It is empty for one that is not on CUDA.
pub fn on_other_gpus(variant: &Variant) -> Vec<Variant> {
    let config = &variant.0["config"];
    let entries = match config["seeding_scheme"].as_str() {
        _ if !super::is_on_cuda(config) || config["sampling_table"].is_array() => return Vec::new(),
        Some("selfhash") => MOST_THREADS,
        _ => config["vocab_size"].as_u64().or(config["sampling_table_size"].as_u64()).unwrap_or(1 << 16),
    };
    // A multiprocessor runs 2,048 threads, or 1,024 or 1,536 in GPUs that have them in pairs.
    let counts = (1024..entries.min(MOST_THREADS))
        .step_by(1024)
        .filter(|count| count % 2048 == 0 || count % 3072 == 0);
    let others =
        counts.map(Value::from).chain([Value::Null]).filter(|count| *count != config["cuda_threads"]);
    others.map(|count| with_setting(variant, "cuda_threads", count)).collect()
}

/// The profile's key as `format` might hold it: the same digits, or the same number in the other base.
fn key_readings(profile: &Value, own: &Format, format: &Format) -> Vec<Variant> {
    let notation = |format: &Format| match format.settings[0].kind {
        Kind::Key { notation, .. } => Some(notation),
        _ => None,
    };
    let key = &profile["config"][own.settings[0].name];
    let digits = key.as_str().unwrap_or_default().trim().trim_start_matches("0x");
    let to_decimal =
        || u64::from_str_radix(digits, 16).ok().map(|key| (json!(key.to_string()), "hexadecimal"));
    let to_hexadecimal = || digits.parse::<u64>().ok().map(|key| (json!(format!("{key:x}")), "decimal"));
    let converted = match (notation(own), notation(format)) {
        (Some(Notation::Unsigned | Notation::Hex64), Some(Notation::Unsigned)) => to_decimal(),
        (Some(Notation::Unsigned | Notation::Hex64), Some(Notation::Hex64)) => to_hexadecimal(),
        (Some(Notation::List), Some(Notation::List)) => None,
        _ if own.name == format.name => None,
        _ => return Vec::new(),
    };

    let (mut base, mut changes) = (profile.clone(), Vec::new());
    if own.name != format.name {
        base["format"] = json!(format.name);
        base["config"] = json!({format.settings[0].name: key});
        changes.push(format!("the format is \"{}\"", format.name));
    }
    let mut readings = vec![(base, changes)];
    if let Some((key, base)) = converted {
        readings.push(changed(&readings[0], "key", key, format!("the key that was typed is {base}")));
    }
    if let Some(key_b) = readings[0].0["config"].get("key_b").filter(|key| !key.is_null()).cloned() {
        let mut swapped = changed(&readings[0], "key", key_b, "`key` and `key_b` are swapped".into());
        swapped.0["config"]["key_b"] = key.clone();
        readings.push(swapped);
    }
    readings
}

/// The variant as it is, and with each other likely value of one setting.
fn vary(variant: &Variant, &Setting { name, kind }: &Setting, tokenizer_size: u32) -> Vec<Variant> {
    // It reads one token, whatever the width.
    let is_lefthash = variant.0["format"] == "transformers-greenlist"
        && variant.0["config"]["seeding_scheme"] != "selfhash";
    let (default, values): (Value, Vec<Value>) = match kind {
        Kind::Width { .. } if is_lefthash => return vec![variant.clone()],
        Kind::Width { default, min, max } => {
            (json!(default), WIDTHS.filter(|width| (min..=max).contains(width)).map(Value::from).collect())
        }
        Kind::Choice { choices } => (json!(choices[0]), choices.iter().copied().map(Value::from).collect()),
        // Of the shares, only these two change which numbers a text was marked with.
        Kind::Share { default } if matches!(name, "mixing_probability" | "greenlist_ratio") => {
            let idle = name == "mixing_probability" && variant.0["config"]["key_b"].is_null();
            (json!(default), if idle { Vec::new() } else { [0.1, 0.25, 0.5, 0.75].map(Value::from).into() })
        }
        Kind::Device => (Value::Null, vec![json!("cpu"), json!("cuda")]),
        Kind::VocabSize { .. } => (Value::Null, vec![json!(tokenizer_size)]),
        Kind::Key { required: false, .. } => (Value::Null, vec![Value::Null]),
        _ => return vec![variant.clone()],
    };
    let current = Some(&variant.0["config"][name]).filter(|value| !value.is_null()).unwrap_or(&default);
    let others = values.into_iter().filter(|value| value != current);
    [variant.clone()].into_iter().chain(others.map(|value| with_setting(variant, name, value))).collect()
}

fn with_setting(variant: &Variant, name: &str, value: Value) -> Variant {
    let change =
        if value.is_null() { format!("there is no `{name}`") } else { format!("`{name}` is {value}") };
    changed(variant, name, value, change)
}

fn changed(variant: &Variant, name: &str, value: Value, change: String) -> Variant {
    let (mut profile, mut changes) = variant.clone();
    profile["config"][name] = value;
    changes.push(change);
    (profile, changes)
}

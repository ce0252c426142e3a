//! Checks a profile against a sample that is known to be marked, and looks for the slip if it fails.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Draft, FORMATS, Format, Kind, Notation, Setting};
use crate::error::{Code, Result};
use crate::format::Profile;
use crate::{Detector, Options, Prepared, Tokenizer, Verdict};

/// A few replies are plenty, and hundreds of profiles are tried on them.
const SAMPLE_BYTES: usize = 50_000;
const WIDTHS: std::ops::RangeInclusive<usize> = 1..=10;

/// Half a dual-key setting is still found, but with a fraction of the evidence. A near miss with this many times
/// the profile's own is the true one.
const FAR_STRONGER: f64 = 1.5;

/// What a sample says about a profile.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    /// Whether the mark was found, and no near miss matches far better.
    pub proved: bool,
    /// Whether the sample matches well enough for a profile file that already holds it to open.
    pub recognized: bool,
    /// The verdict under the profile as it is.
    pub verdict: Verdict,
    /// Its p-value's logarithm.
    pub log10_p: f64,
    /// The sample's scored tokens.
    pub scored_tokens: usize,
    /// How many near misses were tried.
    pub tried: usize,
    /// The one that matches, if the profile does not, or matches far less well.
    pub near_miss: Option<NearMiss>,
}

/// A profile that differs from the operator's by a likely slip, and finds the mark.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NearMiss {
    /// The profile.
    pub draft: Draft,
    /// What differs, in words that hold no key.
    pub changes: Vec<String>,
    /// The sample's p-value under it, with all that were tried paid for.
    pub log10_p: f64,
}

/// A profile and how it differs from the operator's.
type Variant = (Value, Vec<String>);

/// Checks `sample` under the profile, given as JSON, and under its near misses.
pub fn prove(profile: &str, tokenizer: &Tokenizer, sample: &str) -> Result<Proof> {
    if sample.len() > SAMPLE_BYTES {
        return Err(Code::TooLarge.error("The sample is over the limit of 50 kB. A page or two is enough."));
    }
    let options = Options::default();
    let prepared = Prepared::text(sample.into(), &[Some(tokenizer.clone())], &options)?;
    let detector =
        |profile: &Value| Ok(Detector::new(Profile::from_value(profile)?, Some(tokenizer.clone())));
    let check = |profile: &Value| detector(profile)?.score(&prepared);
    let profile = Draft::from_json(profile)?.profile;
    let (own, recognized) = (check(&profile)?, detector(&profile)?.recognizes(sample)?);

    let variants = variants(profile, tokenizer.size())?;
    let tried = variants.len();
    let cost = (tried.max(1) as f64).log10();
    let checked =
        variants.into_iter().filter_map(|variant| Some((check(&variant.0).ok()?.log10_p + cost, variant)));
    let rank = |(log10_p, (_, changes)): &(f64, Variant)| (*log10_p, changes.len());
    let best = checked.reduce(|best, next| if rank(&next) < rank(&best) { next } else { best });
    let bar = options.alpha.log10().min(FAR_STRONGER * own.log10_p);
    let near_miss = best.filter(|best| best.0 <= bar).map(|(log10_p, (profile, changes))| {
        Draft::new(profile).map(|draft| NearMiss { draft, changes, log10_p })
    });
    Ok(Proof {
        proved: own.verdict == Verdict::Found && near_miss.is_none(),
        recognized,
        verdict: own.verdict,
        log10_p: own.log10_p,
        scored_tokens: own.scored_tokens,
        tried,
        near_miss: near_miss.transpose()?,
    })
}

/// Every combination of a reading of the key and a value for each setting.
fn variants(profile: Value, tokenizer_size: u32) -> Result<Vec<Variant>> {
    let own_format = Format::named(&profile["format"])?;
    let mut all = Vec::new();
    for format in &FORMATS {
        let mut variants = key_readings(&profile, own_format, format);
        for setting in format.settings {
            variants = variants.iter().flat_map(|variant| vary(variant, setting, tokenizer_size)).collect();
        }
        all.extend(variants.into_iter().filter(|variant| !variant.1.is_empty()));
    }
    Ok(all)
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
    let (default, values): (Value, Vec<Value>) = match kind {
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
    let others = values.into_iter().filter(|value| value != current).map(|value| {
        let change =
            if value.is_null() { format!("there is no `{name}`") } else { format!("`{name}` is {value}") };
        changed(variant, name, value, change)
    });
    [variant.clone()].into_iter().chain(others).collect()
}

fn changed(variant: &Variant, name: &str, value: Value, change: String) -> Variant {
    let (mut profile, mut changes) = variant.clone();
    profile["config"][name] = value;
    changes.push(change);
    (profile, changes)
}

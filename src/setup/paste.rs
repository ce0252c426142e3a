//! Works out which format an engine's settings belong to. `js/config` finds them in a command, YAML or Python.

use serde_json::{Map, Value, json};

use super::{Draft, FORMATS, Format, Kind, coverage};
use crate::error::Result;
use crate::format::json;
use crate::limits;

/// Every profile that an engine's JSON could mean. If there are several, ask the operator: their marks differ.
///
/// ```
/// let drafts = pivotmark::setup::interpret(r#"{"key": "7305186429"}"#)?;
/// let formats: Vec<_> = drafts.iter().map(|draft| &draft.profile["format"]).collect();
/// assert_eq!(formats, ["vllm", "sglang", "tensorrt-llm"]);
/// # Ok::<(), pivotmark::Error>(())
/// ```
pub fn interpret(settings: &str) -> Result<Vec<Draft>> {
    interpret_as(settings, &[])
}

/// Like [`interpret`], where the engine is known to make one of `formats`. With none, it could make any.
pub fn interpret_as(settings: &str, formats: &[&str]) -> Result<Vec<Draft>> {
    limits::check_text(settings.len())?;
    let config = json::parse(settings)?;
    if config.get("format").is_some() {
        return Ok(vec![Draft::new(config)?]);
    }
    // A server prints the settings of its other algorithms as null.
    let set = config.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let config: Map<String, Value> = set.map(|(name, value)| (name.clone(), value.clone())).collect();

    let plausible = || FORMATS.iter().filter(|format| formats.is_empty() || formats.contains(&format.name));
    let draft = |format: &Format| draft(format, &config, formats.contains(&"sglang"));
    let drafts: Vec<Draft> = plausible().filter_map(|format| draft(format).ok()).collect();
    // With no match, the format that knows the most names has the most useful complaint.
    let unknown =
        |format: &&Format| config.keys().filter(|name| !format.names().any(|known| known == *name)).count();
    match plausible().min_by_key(unknown) {
        Some(nearest) if drafts.is_empty() => draft(nearest).map(|draft| vec![draft]),
        _ => Ok(drafts),
    }
}

/// The settings that only affect generation are read for what they leave unmarked, and then dropped.
fn draft(format: &Format, config: &Map<String, Value>, on_sglang: bool) -> Result<Draft> {
    let mut draft = Draft::new(json!({"format": format.name, "config": config}))?;
    let config = &mut draft.profile["config"];
    let gaps = coverage::gaps(format, config, on_sglang);
    draft.warning =
        draft.warning.into_iter().chain(gaps.map(String::from)).reduce(|all, next| all + " " + &next);
    draft.notes.extend(coverage::opt_out(format, config).map(String::from));

    let has_no_choice = |name: &str| {
        let mut settings = format.settings.iter();
        settings.any(|setting| setting.name == name && matches!(setting.kind, Kind::Choice { choices: [_] }))
    };
    let holds_the_key = |name: &str| name == "key_file" && draft.needs.contains(&"key");
    if let Some(config) = config.as_object_mut() {
        config.retain(|name, _| {
            holds_the_key(name) || !(format.ignored.contains(&&**name) || has_no_choice(name))
        });
    }
    Ok(draft)
}

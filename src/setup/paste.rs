//! Reads what an operator already has: an engine's JSON, a `generation_config.json` or a launch command.

use serde_json::{Map, Value, json};

use super::{Draft, FORMATS, Format};
use crate::error::{Code, Result};
use crate::format::json;
use crate::limits;

const FLAG: &str = "--watermark-config";

/// Every profile that the text could mean. If there are several, ask the operator: their marks differ.
///
/// ```
/// let drafts = pivotmark::setup::interpret(r#"{"key": "7305186429"}"#)?;
/// let formats: Vec<_> = drafts.iter().map(|draft| &draft.profile["format"]).collect();
/// assert_eq!(formats, ["vllm", "sglang"]);
/// # Ok::<(), pivotmark::Error>(())
/// ```
pub fn interpret(pasted: &str) -> Result<Vec<Draft>> {
    limits::check_text(pasted.len())?;
    // A word processor curls the quotes, and vLLM takes its flags in either spelling.
    let pasted = pasted.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('\u{a0}', " ");
    let pasted = pasted.replace("--watermark_config", FLAG);
    let (mut config, surroundings) = find_settings(&pasted)?;
    if config.get("format").is_some() {
        return Ok(vec![Draft::new(config)?]);
    }
    let from_transformers =
        config.get("watermarking_config").is_some() || config.get("transformers_version").is_some();
    if from_transformers {
        config = config["watermarking_config"].take();
    }
    let Some(names) = config.as_object().map(Map::keys) else {
        return Err(Code::InvalidProfile.error(
            "This generation_config.json has no `watermarking_config`. Paste the settings that go to generate().",
        ));
    };

    let engine = engine_named(&surroundings).or(from_transformers.then_some("transformers"));
    let plausible =
        || FORMATS.iter().filter(|format| engine.is_none_or(|engine| format.launch.contains(engine)));
    let draft = |format: &Format| Draft::new(json!({"format": format.name, "config": config}));
    let drafts: Vec<Draft> = plausible().filter_map(|format| draft(format).ok()).collect();
    // With no match, the format that knows the most names has the most useful complaint.
    let unknown =
        |format: &&Format| names.clone().filter(|name| !format.names().any(|known| known == *name)).count();
    match plausible().min_by_key(unknown) {
        Some(nearest) if drafts.is_empty() => draft(nearest).map(|draft| vec![draft]),
        _ => Ok(drafts),
    }
}

/// The engine that a launch command names, by a word that the launch commands of its formats have.
fn engine_named(command: &str) -> Option<&'static str> {
    match () {
        () if command.contains("sglang") || command.contains("--enable-watermark") => Some("sglang"),
        () if command.contains("vllm") => Some("vllm"),
        () => None,
    }
}

/// The settings, and the text around them.
fn find_settings(pasted: &str) -> Result<(Value, String)> {
    let dotted = dotted_flags(pasted);
    if !dotted.is_empty() {
        return Ok((dotted.into(), "vllm".into()));
    }
    let from = pasted.find(FLAG).map_or(0, |flag| flag + FLAG.len());
    let inline = from == 0
        || pasted[from..].trim_start_matches([' ', '=', '\\', '\r', '\n', '\'', '"']).starts_with('{');
    let Some(start) = pasted[from..].find('{').filter(|_| inline).map(|start| from + start) else {
        return Err(Code::InvalidProfile.error(
            "There are no settings in braces here. Paste the watermark's JSON, or the launch command that holds it. \
             If the command names a file, paste that file's text.",
        ));
    };
    // In double quotes, a shell needs the JSON's own quotes escaped.
    let shell_escaped = pasted[start + 1..].trim_start().starts_with('\\');
    let rest = if shell_escaped { pasted[start..].replace("\\\"", "\"") } else { pasted[start..].to_owned() };
    let mut values = serde_json::Deserializer::from_str(&rest).into_iter::<Value>();
    let end = values.next().and_then(|first| first.ok()).map_or(rest.len(), |_| values.byte_offset());
    Ok((json::parse(&rest[..end])?, [&pasted[..start], &rest[end..]].concat()))
}

/// vLLM also takes `--watermark-config.key 42` and `--watermark-config.key=42`.
fn dotted_flags(command: &str) -> Map<String, Value> {
    let setting = |flag: &str| {
        let mut words =
            flag.split(|c: char| c.is_whitespace() || "=\\'\"".contains(c)).filter(|word| !word.is_empty());
        let (name, value) = (words.next()?.replace('-', "_"), words.next().unwrap_or_default());
        Some((name, serde_json::from_str(value).unwrap_or_else(|_| value.into())))
    };
    command.split(&format!("{FLAG}.")).skip(1).filter_map(setting).collect()
}

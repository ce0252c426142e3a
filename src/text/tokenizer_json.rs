//! Checks a `tokenizer.json` and brings it into the form that `tokenizers` 1.x loads.
//!
//! The library's own converter builds a tree of the whole file. Passing it all but the vocabulary and the
//! merges, which need little or no converting, takes a fraction of the time and memory.

use std::fmt::Display;

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::compose::{Form, NFC, NFKC};
use super::vocabulary::{METASPACE, Vocabulary};
use super::word_breaks::WordBreaks;
use crate::error::{Code, Error, Result, quote};
use crate::format::json::Fields;
use crate::limits;

pub struct Converted {
    pub canonical: String,
    pub vocabulary: Vocabulary,
    /// The normal form that the tokenizer applies. That step is left out of `canonical`, since the library would not say
    /// what it changed.
    pub form: Option<Form>,
    pub word_breaks: Option<WordBreaks>,
}

pub fn convert(json: &[u8]) -> Result<Converted> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    refuse_other_kinds(json)?;
    let json = str::from_utf8(json).map_err(damaged)?;
    // Only encoding is needed, with no special tokens added and nothing cut off.
    let (mut config, [model, ..]) =
        parse_all_but(json, ["model", "decoder", "post_processor", "truncation", "padding"])?;
    let model = model.ok_or_else(|| damaged("it has no `model`"))?;
    let (model, [vocab, merges]) = parse_all_but(model, ["vocab", "merges"])?;
    config["model"] = model;
    let (vocab, merges) = bpe_parts(&config["model"], vocab, merges)?;
    config["model"]["type"] = json!("BPE");
    let form = take_form(&mut config["normalizer"])?;
    tokenizers::canonicalize_value(&mut config).map_err(unreadable)?;

    let vocabulary = vocabulary(vocab, &config)?;
    let word_breaks = WordBreaks::install(&mut config, &vocabulary);
    let model = config.as_object_mut().and_then(|config| config.remove("model")).unwrap_or_default();
    let (merges, model, config) = (merge_pairs(merges)?, model.to_string(), config.to_string());
    let canonical =
        [r#"{"model":{"vocab":"#, vocab, r#","merges":"#, &merges, ",", &model[1..], ",", &config[1..]];
    Ok(Converted { canonical: canonical.concat(), vocabulary, form, word_breaks })
}

/// Says how to get a `tokenizer.json` from the other files that models ship with.
fn refuse_other_kinds(file: &[u8]) -> Result<()> {
    let start = &file[..file.len().min(2000)];
    let has = |text: &str| memchr::memmem::find(start, text.as_bytes()).is_some();
    let (kind, remedy) = match start {
        [b'G', b'G', b'U', b'F', ..] => {
            ("a GGUF model", "Pick it in Set-up, or pass it through `readTokenizerFile` of pivotmark/setup")
        }
        // Protobuf's tag, length and tag again, for the first piece.
        [b'\n', ..0x20, b'\n', ..] if has("<") && !has("{\"") && !has("\"version\"") => (
            "a SentencePiece model",
            "Convert it with transformers: `AutoTokenizer.from_pretrained(MODEL).save_pretrained(FOLDER)`",
        ),
        _ if start
            .split(|&byte| byte == b'\n')
            .next()
            .is_some_and(|line| line.trim_ascii().ends_with(b"== 0")) =>
        {
            (
                "a tiktoken file",
                "Convert it with transformers: `convert_tiktoken_to_fast(ENCODING, FOLDER)`, from `transformers.integrations.tiktoken`",
            )
        }
        _ if has("\"default_num_special_tokens\"") || has("\"token_bytes\"") => (
            "Mistral's tekken.json",
            "Convert it with transformers: `convert_tekken_tokenizer(FILE).save_pretrained(FOLDER)`, from `transformers.integrations.mistral`",
        ),
        _ => return Ok(()),
    };
    Err(Code::UnsupportedTokenizer.error(format!(
        "This is {kind}, not a tokenizer.json. Most models have one beside their weights. {remedy}."
    )))
}

/// An object less the named fields, and the JSON text of those.
fn parse_all_but<'a, const N: usize>(
    object: &'a str,
    names: [&str; N],
) -> Result<(Value, [Option<&'a str>; N])> {
    let Fields::<&RawValue>(fields) = serde_json::from_str(object).map_err(damaged)?;
    let (mut parsed, mut unparsed) = (Map::new(), [None; N]);
    for (name, value) in fields {
        match names.iter().position(|other| *other == name) {
            Some(index) => unparsed[index] = Some(value.get()),
            None => _ = parsed.insert(name, serde_json::from_str(value.get()).map_err(damaged)?),
        }
    }
    Ok((parsed.into(), unparsed))
}

fn bpe_parts<'a>(
    model: &Value,
    vocab: Option<&'a str>,
    merges: Option<&'a str>,
) -> Result<(&'a str, &'a str)> {
    let vocab = vocab.ok_or_else(|| damaged("its model has no `vocab`"))?;
    // Older files do not state their type.
    let kind = model["type"].as_str().unwrap_or(match merges {
        Some(_) => "BPE",
        None if vocab.starts_with('[') => "Unigram",
        None if model["continuing_subword_prefix"].is_string() => "WordPiece",
        None => "WordLevel",
    });
    if kind != "BPE" {
        return Err(unsupported(format_args!("is of type {}", quote(kind))));
    }
    let mut affixes = ["continuing_subword_prefix", "end_of_word_suffix"].into_iter();
    if let Some(affix) = affixes.find(|affix| model[affix].as_str().is_some_and(|text| !text.is_empty())) {
        return Err(unsupported(format_args!("uses `{affix}`")));
    }
    Ok((vocab, merges.ok_or_else(|| damaged("its model has no `merges`"))?))
}

/// Takes NFC or NFKC out of a normalizer, and refuses the steps whose output cannot be traced back to the text.
fn take_form(normalizer: &mut Value) -> Result<Option<Form>> {
    let replaces_spaces = normalizer["pattern"]["String"] == " " && normalizer["content"] == METASPACE;
    match normalizer["type"].as_str() {
        None => Ok(None),
        Some("Prepend") if normalizer["prepend"] == METASPACE => Ok(None),
        Some("Replace") if replaces_spaces => Ok(None),
        Some(name @ ("NFC" | "NFKC")) => {
            let form = if name == "NFC" { NFC } else { NFKC };
            *normalizer = json!({"type": "Sequence", "normalizers": []});
            Ok(Some(form))
        }
        Some("Sequence") => {
            let mut steps = normalizer["normalizers"].as_array_mut().into_iter().flatten();
            // After NFKC, NFC changes nothing.
            steps.try_fold(None, |found, step| {
                let is_nfkc = step["type"] == "NFKC";
                Ok(take_form(step)?.filter(|_| is_nfkc || found.is_none()).or(found))
            })
        }
        Some(other) => Err(unsupported(format_args!("has the normalizer {}", quote(other)))),
    }
}

/// Older files spell a merge `"a b"`, and newer ones `["a", "b"]`.
fn merge_pairs(merges: &str) -> Result<String> {
    if !merges.strip_prefix('[').is_some_and(|list| list.trim_start().starts_with('"')) {
        return Ok(merges.to_owned());
    }
    let merges: Vec<&RawValue> = serde_json::from_str(merges).map_err(damaged)?;
    let merges = merges.iter().map(|merge| merge.get()).filter(|merge| !merge.starts_with("\"#version"));
    let pairs: Vec<String> = merges.map(|merge| merge.replace(' ', "\",\"")).collect();
    Ok(format!("[[{}]]", pairs.join("],[")))
}

fn vocabulary(vocab: &str, config: &Value) -> Result<Vocabulary> {
    let Fields::<u32>(spellings) = serde_json::from_str(vocab).map_err(damaged)?;
    let byte_level = config["model"]["byte_level"] == true;
    let decode = if byte_level { byte_level_bytes } else { sentencepiece_bytes };
    let added = config["added_tokens"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|token| Some((token["id"].as_u64()?, token["content"].as_str()?)));
    let added = added.map(|(id, text)| (id, if byte_level { text.into() } else { decode(text) }));
    let mut tokens = Vec::new();
    for (id, bytes) in spellings.iter().map(|(spelling, id)| (u64::from(*id), decode(spelling))).chain(added)
    {
        if id >= u64::from(limits::VOCABULARY) {
            return Err(damaged(format_args!("it has the id {id}, and the limit is {}", limits::VOCABULARY)));
        }
        tokens.resize(tokens.len().max(id as usize + 1), Vec::new());
        tokens[id as usize] = bytes;
    }
    if tokens.is_empty() {
        return Err(damaged("its vocabulary is empty"));
    }
    Ok(Vocabulary::new(tokens.into_iter()))
}

/// GPT-2 writes the 68 bytes that do not print as the characters from U+0100 on.
fn byte_level_bytes(spelling: &str) -> Vec<u8> {
    let byte = |c: char| match u32::from(c) {
        code @ 0x100..=0x120 => code - 0x100,
        code @ 0x121..=0x142 => code - 0x121 + 0x7f,
        0x143 => 0xad,
        code => code,
    };
    spelling.chars().map(|c| byte(c) as u8).collect()
}

fn sentencepiece_bytes(spelling: &str) -> Vec<u8> {
    let digits = spelling.strip_prefix("<0x").and_then(|rest| rest.strip_suffix('>'));
    match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
        Some(byte) => vec![byte],
        None => spelling.replace(METASPACE, " ").into_bytes(),
    }
}

fn damaged(cause: impl Display) -> Error {
    // A parser may quote the file, which could be a profile picked by mistake.
    let cause = cause.to_string();
    let cause = if cause.contains("expected a") || cause.contains("expected u32") {
        "its JSON has another shape"
    } else {
        &cause
    };
    Code::InvalidTokenizer.error(format!(
        "This is not a whole tokenizer.json: {cause}. Download the file of that name from the model's folder again."
    ))
}

/// For what the library refuses.
pub fn unreadable(cause: impl Display) -> Error {
    // The library knows the patterns of today's models by heart, and needs a regular-expression engine for others.
    if cause.to_string().contains("fancy-regex") {
        return unsupported("splits text into words by a pattern of its own");
    }
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(200).collect();
    Code::InvalidTokenizer.error(format!(
        "The tokenizer cannot be loaded: {cause}. Use the model's own tokenizer.json, unchanged."
    ))
}

fn unsupported(cause: impl Display) -> Error {
    Code::UnsupportedTokenizer.error(format!(
        "This tokenizer {cause}, and Pivotmark reads only the BPE tokenizers of today's open models. \
         Use the generating model's own tokenizer.json, or tokenize elsewhere and call detectTokens."
    ))
}

//! Data for the tests, the benchmarks and the fit.
#![allow(dead_code, reason = "each program uses a part")]

pub mod calibration;
pub mod handling;
pub mod mixing;
pub mod paper;
pub mod single_key;
pub mod systems;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use pivotmark::{Detector, Options, Profile, Report, Tokenizer};
use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A tokenizer by its name in `scripts/tokenizers.js`, which fetches and caches it.
pub fn tokenizer(name: &str) -> Tokenizer {
    static LOADED: LazyLock<Mutex<HashMap<String, Tokenizer>>> = LazyLock::new(Mutex::default);
    let load = || Tokenizer::from_bytes(&std::fs::read(tokenizer_path(name)).unwrap()).unwrap();
    LOADED.lock().unwrap().entry(name.into()).or_insert_with(load).clone()
}

pub fn tokenizer_path(name: &str) -> PathBuf {
    let output =
        Command::new("node").args(["scripts/tokenizers.js", name]).current_dir(ROOT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

pub fn records(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn read_records(path: impl AsRef<Path>) -> Vec<Value> {
    records(&std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap())
}

/// Model-written essays with known keys. The first six are marked by vLLM, and the last two are unmarked.
pub fn essays() -> Vec<Value> {
    records(include_str!("../fixtures/essays.jsonl"))
}

/// A file in the data folder beside the checkout. A test that calls this is marked `ignore`.
pub fn shared_path(path: &str) -> PathBuf {
    let path = Path::new(ROOT).join("../shared").join(path);
    assert!(
        path.exists(),
        "{} is not there. See \"The data folder\" in docs/development.md.",
        path.display()
    );
    path
}

pub fn shared(path: &str) -> Vec<Value> {
    read_records(shared_path(path))
}

pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
}

pub fn ids(record: &Value) -> Vec<u32> {
    pivotmark::ids_from_numbers(&numbers(&record["ids"])).unwrap()
}

/// The `logprobs` and `topLogprobs` that `scripts/hints/read.py` got from one reader.
pub fn hints(record: &Value, reader: &str) -> (Vec<f64>, Vec<Vec<(u32, f64)>>) {
    let hints = &record["hints"][reader];
    (numbers(&hints["logprobs"]), serde_json::from_value(hints["topLogprobs"].clone()).unwrap())
}

pub fn text(record: &Value) -> &str {
    record["text"].as_str().unwrap()
}

pub fn profile(record: &Value) -> Profile {
    Profile::from_value(&record["profile"]).unwrap()
}

/// The tokenizer of the model that wrote a record.
pub fn tokenizer_of(record: &Value) -> Tokenizer {
    let model = record["model"].as_str().unwrap().to_lowercase();
    tokenizer(["smollm2", "gpt2", "roberta", "pythia"].into_iter().find(|name| model.contains(name)).unwrap())
}

pub fn detector(record: &Value) -> Detector {
    Detector::new(profile(record), Some(tokenizer_of(record)))
}

/// Checks a record's text under its own profile.
pub fn check(record: &Value, options: &Options) -> Report {
    detector(record).detect(text(record), options).unwrap()
}

/// Compares with what the engine's own detector returned.
pub fn assert_upstream(report: &Report, record: &Value) {
    let expected = |name: &str| record["upstream"][name].as_f64().unwrap();
    let dual = record["profile"]["config"]["algorithm"] == "dual_key_gumbel";
    assert_eq!(report.scored_tokens as f64, expected("scoredTokens"));
    assert!((report.statistic / expected("score") - 1.0).abs() < 1e-9);
    assert!((report.p_value / expected("pValue") - 1.0).abs() < if dual { 1e-6 } else { 1e-9 });
}

/// Σ −log10 p over the records, each checked under its own profile after `handle`.
pub fn evidence(records: &[Value], options: &Options, handle: impl Fn(&str) -> String) -> f64 {
    records
        .iter()
        .map(|record| -detector(record).detect(&handle(text(record)), options).unwrap().log10_p)
        .sum()
}

/// The vLLM essays of the data folder at one temperature, from one model or, with "", from both.
pub fn vllm_essays(model: &str, temperature: f64) -> Vec<Value> {
    let all = [shared("essays/vllm-smollm2.jsonl"), shared("essays/vllm-gpt2.jsonl")].concat();
    let wanted = |essay: &Value| {
        essay["temperature"] == temperature && essay["model"].as_str().unwrap().contains(model)
    };
    all.into_iter().filter(wanted).collect()
}

/// Σ −log10 p on the generated ids, weighted by the probabilities in the field `p`, or by nothing but the ids.
pub fn evidence_of_ids(records: &[Value], p: Option<&str>) -> f64 {
    let one = |record: &Value| {
        let logprobs = p.map(|field| numbers(&record[field]).iter().map(|p| p.ln()).collect());
        let detector = Detector::new(profile(record), None);
        -detector.detect_tokens(&ids(record), &Options { logprobs, ..Options::default() }).unwrap().log10_p
    };
    records.iter().map(one).sum()
}

/// Spans are in order, and slice the text.
pub fn assert_offsets(tokens: &pivotmark::Tokens, text: &str) {
    assert!(tokens.start.is_sorted() && tokens.end.is_sorted(), "{text:?}");
    assert!((0..tokens.id.len()).all(|token| text.get(tokens.range(token)).is_some()), "{text:?}");
}

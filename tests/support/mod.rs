//! Data for the tests, the benchmarks and the fit.
#![allow(dead_code, reason = "each program uses a part")]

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

/// The records of a file in the optional data folder beside the checkout.
pub fn shared(path: &str) -> Option<Vec<Value>> {
    let path = Path::new(ROOT).join("../shared").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is not there", path.display());
    }
    path.exists().then(|| read_records(path))
}

pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
}

pub fn ids(record: &Value) -> Vec<u32> {
    pivotmark::ids_from_numbers(&numbers(&record["ids"])).unwrap()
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

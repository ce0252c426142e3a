//! Prints the tables of docs/measurements.md for hints on token ids:
//! `cargo bench --profile dev --bench hints -- hinted.jsonl [unmarked.jsonl]`.
//! The first file is the output of scripts/hints/read.py, and the second that of crates/model/examples/hints.rs.

#[path = "../tests/support/mod.rs"]
mod support;

use fastrand::Rng;
use pivotmark::{Detector, Options, Rule};
use serde_json::{Value, json};
use support::calibration::flagged;
use support::single_key::{PATTERNS, worst_first};
use support::systems::VLLM;

fn main() {
    let paths = std::env::args().filter(|argument| argument.ends_with(".jsonl"));
    let files: Vec<Vec<Value>> =
        paths.map(|path| support::read_records(std::path::absolute(path).unwrap())).collect();
    power(&files[0]);
    if let Some(unmarked) = files.get(1) {
        false_positives(&files[0], unmarked);
    }
}

fn power(essays: &[Value]) {
    let upstream = -log10_ps(essays, usize::MAX, &|_| Rule::Upstream.into()).iter().sum::<f64>();
    let row = |name: &str, options: &dyn Fn(&Value) -> Options| {
        let evidence = -log10_ps(essays, usize::MAX, options).iter().sum::<f64>() / upstream;
        let finds_half = |&length: &usize| {
            2 * log10_ps(essays, length, options).iter().filter(|&&log10_p| log10_p <= -5.0).count()
                >= essays.len()
        };
        let half_at =
            (20..400).step_by(5).find(finds_half).map_or("over 400".into(), |length| length.to_string());
        println!("| {name} | {evidence:.2}× | {half_at} |");
    };
    println!("| hints | evidence | half found at |");
    row("`upstream`", &|_| Rule::Upstream.into());
    row("none", &|_| Options::default());
    for reader in ["small", "stand-in", "true"] {
        let with_rivals = |essay: &Value| {
            let (logprobs, top) = support::hints(essay, reader);
            Options { logprobs: Some(logprobs), top_logprobs: Some(top), ..Options::default() }
        };
        row(&format!("{reader}, `logprobs` alone"), &|essay| Options {
            top_logprobs: None,
            ..with_rivals(essay)
        });
        row(&format!("{reader}, with rivals"), &with_rivals);
    }
    row("useless: each token gets another's", &|essay| {
        let (mut logprobs, mut top) = support::hints(essay, "true");
        logprobs.reverse();
        top.reverse();
        Options { logprobs: Some(logprobs), top_logprobs: Some(top), ..Options::default() }
    });
}

/// Of each essay's first `length` tokens.
fn log10_ps(essays: &[Value], length: usize, options: &dyn Fn(&Value) -> Options) -> Vec<f64> {
    let log10_p = |essay: &Value| {
        let (mut ids, mut options) = (support::ids(essay), options(essay));
        ids.truncate(length);
        options.logprobs.iter_mut().for_each(|all| all.truncate(length));
        options.top_logprobs.iter_mut().for_each(|all| all.truncate(length));
        support::detector(essay).detect_tokens(&ids, &options).unwrap().log10_p
    };
    essays.iter().map(log10_p).collect()
}

/// Checks excerpts of each text under random keys, and under the keys that are the worst on other excerpts.
fn false_positives(essays: &[Value], unmarked: &[Value]) {
    const EXCERPT: usize = 64;
    const CHECKS: usize = 100_000;
    let tokenizer = support::tokenizer("smollm2");
    let excerpts = |records: &[Value], reader: &str, reversed: bool| -> Vec<(Vec<u32>, Options)> {
        let mut all = Vec::new();
        for record in records {
            let (ids, (logprobs, mut top)) = (support::ids(record), support::hints(record, reader));
            if reversed {
                top.reverse();
            }
            for ((ids, logprobs), top) in
                ids.chunks_exact(EXCERPT).zip(logprobs.chunks(EXCERPT)).zip(top.chunks(EXCERPT))
            {
                let options = Options {
                    logprobs: Some(logprobs.into()),
                    top_logprobs: Some(top.into()),
                    ..Options::default()
                };
                all.push((ids.to_vec(), options));
            }
        }
        all
    };
    let unmarked: Vec<Value> =
        unmarked.iter().map(|own| json!({"ids": own["ids"], "hints": {"small": own}})).collect();
    println!(
        "\n| text and hints | checks | α = 0.01 | 0.001 | 0.0001 | 0.00001 | under the worst keys, α = 0.01 |"
    );
    for (name, texts) in [
        ("news, code and a repeated sentence; the small model's", excerpts(&unmarked, "small", false)),
        ("another key's essays; the generator's", excerpts(essays, "true", false)),
        ("the same; another token's rivals", excerpts(essays, "true", true)),
    ] {
        let check = |key, texts: &[(Vec<u32>, Options)]| -> Vec<f64> {
            let detector = Detector::new(key, Some(tokenizer.clone()));
            texts.iter().map(|(ids, options)| detector.detect_tokens(ids, options).unwrap().p_value).collect()
        };
        let mut rng = Rng::with_seed(0);
        let all: Vec<f64> =
            (0..CHECKS / texts.len()).flat_map(|_| check(VLLM.keyed(&mut rng), &texts)).collect();
        let counts = [1e-2, 1e-3, 1e-4, 1e-5]
            .map(|alpha| format!("{} / {:.0}", flagged(&all, alpha), alpha * all.len() as f64));

        let (first, second) = texts.split_at(texts.len() / 2);
        let worst =
            worst_first(VLLM, &tokenizer, &first.iter().map(|text| text.0.clone()).collect::<Vec<_>>(), 500);
        let keys = worst.into_iter().take(10).chain(PATTERNS.map(|step| VLLM.patterned(step)));
        let fixed: Vec<f64> = keys.flat_map(|key| check(key, second)).collect();
        println!(
            "| {name} | {} | {} | {} / {:.0} |",
            all.len(),
            counts.join(" | "),
            flagged(&fixed, 0.01),
            0.01 * fixed.len() as f64
        );
    }
}

//! Prints the table of docs/measurements.md for hints on token ids:
//! `cargo bench --profile dev --bench hints -- hinted.jsonl`. The file is the output of scripts/hints/read.py.

#[path = "../tests/support/mod.rs"]
mod support;

use pivotmark::{Options, Rule};
use serde_json::Value;

fn main() {
    let path =
        std::env::args().find(|argument| argument.ends_with(".jsonl")).expect("a file of hinted essays");
    let essays = support::read_records(std::path::absolute(path).unwrap());
    let upstream = -log10_ps(&essays, usize::MAX, &|_| Rule::Upstream.into()).iter().sum::<f64>();
    let row = |name: &str, options: &dyn Fn(&Value) -> Options| {
        let evidence = -log10_ps(&essays, usize::MAX, options).iter().sum::<f64>() / upstream;
        let finds_half = |&length: &usize| {
            2 * log10_ps(&essays, length, options).iter().filter(|&&log10_p| log10_p <= -5.0).count()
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

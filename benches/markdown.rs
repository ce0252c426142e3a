//! Prints the Markdown tables of docs/measurements.md: `cargo bench --profile dev --bench markdown -- FILE.jsonl...`.
//! The files are the output of benches/documents.js.

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::{BTreeMap, HashSet};

use pivotmark::document::Document;
use pivotmark::{Options, Prepared, Tokenizer};
use serde_json::Value;

fn main() {
    for path in std::env::args().filter(|argument| argument.ends_with(".jsonl")) {
        let records = support::read_records(std::path::absolute(path).unwrap());
        if records[0]["profile"].is_null() { estimated(&records) } else { measured(&records) }
    }
}

fn renderings(records: &[Value]) -> impl Iterator<Item = &String> {
    records[0]["documents"].as_object().unwrap().keys()
}

fn document(record: &Value, rendering: &str) -> Document {
    let given = &record["documents"][rendering];
    let formatting = serde_json::from_value(given["formatting"].clone()).unwrap();
    Document::from_utf16(support::text(given).into(), formatting, Vec::new()).unwrap()
}

/// For marked essays: the evidence that is kept, with every reading paid for.
fn measured(essays: &[Value]) {
    let options = Options::default();
    let whole = support::evidence(essays, &options, str::to_owned);
    println!("\n| rendering | evidence kept | found | readings |");
    for rendering in renderings(essays) {
        let (mut evidence, mut found, mut readings) = (0.0, 0, 0);
        for essay in essays {
            let (detector, document) = (support::detector(essay), document(essay, rendering));
            let prepared = detector.prepare(&document, &options).unwrap();
            let report = detector.score(&prepared).unwrap();
            evidence -= report.log10_p;
            found += usize::from(report.p_value <= options.alpha);
            readings += prepared.readings().count();
        }
        let readings = readings as f64 / essays.len() as f64;
        println!("| {rendering} | {:.1}% | {found} | {readings:.1} |", 100.0 * evidence / whole);
    }
}

/// For unmarked replies: k² / (m·n) for the best reading, where it has n distinct runs of five tokens, the source
/// has m, and they share k.
fn estimated(replies: &[Value]) {
    let mut by_model: BTreeMap<&str, Vec<&Value>> = BTreeMap::new();
    replies
        .iter()
        .for_each(|reply| by_model.entry(reply["model"].as_str().unwrap()).or_default().push(reply));
    println!("\n| rendering | {} |", by_model.keys().copied().collect::<Vec<_>>().join(" | "));
    for rendering in renderings(replies) {
        let mean = |replies: &Vec<&Value>| {
            let total: f64 =
                replies.iter().map(|reply| best_estimate(reply, &document(reply, rendering))).sum();
            format!("{:.3}", total / replies.len() as f64)
        };
        println!("| {rendering} | {} |", by_model.values().map(mean).collect::<Vec<_>>().join(" | "));
    }
}

fn best_estimate(reply: &Value, document: &Document) -> f64 {
    let tokenizer =
        reply["tokenizer"].as_str().map_or_else(|| support::tokenizer_of(reply), support::tokenizer);
    let (source, options) = (runs(&tokenizer, support::text(reply)), Options::default());
    let estimate = |(text, _): (&str, f64)| {
        let own = runs(&tokenizer, text);
        (own.intersection(&source).count() as f64).powi(2) / (own.len() * source.len()).max(1) as f64
    };
    let prepared = Prepared::text(document.into(), &[Some(tokenizer.clone())], &options).unwrap();
    prepared.readings().map(estimate).fold(0.0, f64::max)
}

fn runs(tokenizer: &Tokenizer, text: &str) -> HashSet<Vec<u32>> {
    tokenizer.encode(text).unwrap().windows(5).map(<[u32]>::to_vec).collect()
}

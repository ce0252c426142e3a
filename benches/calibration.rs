//! Prints the false-positive tables of docs/measurements.md: `cargo bench --profile dev --bench calibration`.

#[path = "../tests/support/mod.rs"]
mod support;

use fastrand::Rng;
use pivotmark::{Detector, Options};
use support::calibration::{self, flagged, p_values};
use support::systems::*;

const ALPHAS: [f64; 4] = [1e-2, 1e-3, 1e-4, 1e-5];

fn main() {
    let tokenizer = support::tokenizer("smollm2");
    let news = support::shared("public/human-news.jsonl");
    let news: Vec<&str> = news.iter().map(support::text).collect();
    shared_assignment(&news);

    println!("\n| text | checks | α = 0.01 | 0.001 | 0.0001 | 0.00001 |");
    let row = |name: &str, all: &[f64]| {
        let counts = ALPHAS.map(|alpha| format!("{} / {:.0}", flagged(all, alpha), alpha * all.len() as f64));
        println!("| {name} | {} | {} |", all.len(), counts.join(" | "));
    };
    row("human news", &p_values(VLLM, &tokenizer, &news, &Options::default(), 1500).concat());
    let (names, texts): (Vec<_>, Vec<_>) = calibration::texts().into_iter().unzip();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    for (name, all) in names.iter().zip(p_values(VLLM, &tokenizer, &texts, &Options::default(), 50_000)) {
        row(name, &all);
    }
    let long = calibration::long_text(100_000);
    row("100,000 tokens", &p_values(VLLM, &tokenizer, &[&long], &Options::default(), 1000)[0]);
    for system in &SYSTEMS[1..] {
        let keys = if system.is_slow() { 10 } else { 50 };
        let name = format!("human news, {system}");
        row(&name, &p_values(*system, &tokenizer, &news, &Options::default(), keys).concat());
    }
}

/// Under one fixed key, essays that quote the same assignment are flagged together or not at all.
fn shared_assignment(news: &[&str]) {
    const KEYS: usize = 1000;
    const ALPHA: f64 = 0.01;
    let opening = |text: &str, words: usize| text.split(' ').take(words).collect::<Vec<_>>().join(" ");
    let assignment = opening(news[199], 150);
    let essays: Vec<String> =
        news[..150].iter().map(|text| format!("{assignment}\n\n{}", opening(text, 250))).collect();
    println!("| assignment | mean flagged | median key | 99th percentile | worst of {KEYS} keys |");
    for (name, exclude) in [("scored", vec![]), ("excluded", vec![assignment.clone()])] {
        let (options, mut rng) = (Options { exclude, ..Options::default() }, Rng::with_seed(5));
        let under_a_key = |_| {
            let detector = Detector::new(VLLM.keyed(&mut rng), Some(support::tokenizer("smollm2")));
            essays.iter().filter(|essay| detector.detect(essay, &options).unwrap().p_value <= ALPHA).count()
        };
        let mut counts: Vec<usize> = (0..KEYS).map(under_a_key).collect();
        counts.sort_unstable();
        let mean = counts.iter().sum::<usize>() as f64 / KEYS as f64;
        println!(
            "| {name} | {mean:.2} | {} | {} | {} |",
            counts[KEYS / 2],
            counts[KEYS * 99 / 100],
            counts[KEYS - 1]
        );
    }
}

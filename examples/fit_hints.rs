//! Fits the priors for a language model's hints to the corpus of `scripts/hints`:
//!
//!     cargo run --features fit --example fit_hints hinted.jsonl

#[path = "../tests/support/mod.rs"]
mod support;

use pivotmark::fit_hints::{Essay, TokenHint, fit};
use serde_json::{Value, from_value};

fn main() -> std::io::Result<()> {
    let corpus = std::path::absolute(std::env::args().nth(1).unwrap_or("hinted.jsonl".into()))?;
    let essay = |record: &Value| {
        let hints = |reader: &str| {
            let (logprobs, top) = support::hints(record, reader);
            logprobs.into_iter().zip(top).map(|(logprob, top)| TokenHint { logprob, top }).collect()
        };
        Essay {
            tokenizer: support::tokenizer_of(record),
            ids: support::ids(record),
            sampler: from_value(record["sampler"].clone()).unwrap(),
            hints: ["true", "stand-in", "small"].map(hints),
        }
    };
    let essays: Vec<Essay> = support::read_records(corpus).iter().map(essay).collect();
    println!("{} essays, {} tokens", essays.len(), essays.iter().map(|essay| essay.ids.len()).sum::<usize>());
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/prior/hints/fitted.json"), fit(&essays))
}

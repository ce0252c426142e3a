//! Fits the text-informed prior to the corpus of `scripts/prior/generate.py`:
//!
//!     cargo run --features fit --example fit_prior corpus.jsonl

#[path = "../tests/support/mod.rs"]
mod support;

use pivotmark::fit::{Essay, fit};

fn main() -> std::io::Result<()> {
    let corpus = std::path::absolute(std::env::args().nth(1).unwrap_or("corpus.jsonl".into()))?;
    let essay = |record: &serde_json::Value| Essay {
        tokenizer: support::tokenizer_of(record),
        ids: support::ids(record),
        probabilities: support::numbers(&record["p"]),
    };
    let records = support::read_records(corpus);
    let essays: Vec<Essay> = records.iter().filter(|record| record["set"] == "fit").map(essay).collect();
    println!("{} essays, {} tokens", essays.len(), essays.iter().map(|essay| essay.ids.len()).sum::<usize>());
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/prior/fitted.json"), fit(&essays))
}

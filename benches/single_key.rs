//! Prints the single-key tables of docs/measurements.md: `cargo bench --profile dev --bench single_key [-- WORD]`.
//! A word keeps only the systems whose name has it.

#[path = "../tests/support/mod.rs"]
mod support;

use fastrand::Rng;
use pivotmark::{Detector, Options, Profile};
use support::calibration::flagged;
use support::single_key::{PATTERNS, p_values, shuffled, worst_first};
use support::systems::{SYSTEMS, System};

const ALPHAS: [f64; 4] = [1e-2, 1e-3, 1e-4, 1e-5];
const KEYS: usize = 500;
const SHUFFLED_TEXTS: usize = 20_000;
const SHUFFLED_LENGTH: usize = 200;
/// This many of the worst keys are pooled, since half of the news is too little to measure one.
const POOLED: usize = 10;

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let tokenizer = support::tokenizer("smollm2");
    let news = support::shared("public/human-news.jsonl");
    let news: Vec<Vec<u32>> =
        news.iter().map(|article| tokenizer.encode(support::text(article)).unwrap()).collect();

    println!("| system | articles: worst keys | patterned keys | joined: least p | shuffled: worst key |");
    for system in SYSTEMS.map(System::shrunk).into_iter().filter(|system| system.to_string().contains(&word))
    {
        let news: Vec<Vec<u32>> = news.iter().map(|ids| system.fit(ids)).collect();
        let check = |key: &Profile, texts: &[Vec<u32>]| {
            p_values(&Detector::new(key.clone(), Some(tokenizer.clone())), texts, &Options::default())
        };
        let keys = if system.is_slow() { KEYS / 5 } else { KEYS };
        let (first_half, second_half) = news.split_at(news.len() / 2);
        let worst = worst_first(system, &tokenizer, first_half, keys);
        let worst = &worst[..POOLED];
        let patterned = PATTERNS.map(|step| system.patterned(step));

        let articles: Vec<f64> = worst.iter().flat_map(|key| check(key, second_half)).collect();
        let most_flagged = patterned.iter().map(|key| flagged(&check(key, &news), ALPHAS[0])).max().unwrap();
        let joined = [second_half[..20].concat(), second_half.concat()];
        let least = worst.iter().chain(&patterned).flat_map(|key| check(key, &joined)).fold(1.0, f64::min);

        let (pool, mut rng) = (news.concat(), Rng::with_seed(1));
        let screening = shuffled(&pool, 400, SHUFFLED_LENGTH, &mut rng);
        let worst = &worst_first(system, &tokenizer, &screening, keys)[0];
        let fresh = check(worst, &shuffled(&pool, SHUFFLED_TEXTS, SHUFFLED_LENGTH, &mut rng));
        let counts = ALPHAS.map(|alpha| flagged(&fresh, alpha).to_string()).join(", ");
        println!(
            "| {system} | {} | {most_flagged} | {least:.1e} | {counts} |",
            flagged(&articles, ALPHAS[0])
        );
    }
}

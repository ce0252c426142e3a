//! Prints the power tables of docs/measurements.md: `cargo bench --profile dev --bench power [-- FILE.jsonl...]`.
//! The files are the output of scripts/prior/generate.py and of benches/reword.py.

#[path = "../tests/support/mod.rs"]
mod support;

use pivotmark::{Options, Rule, Verdict};
use serde_json::Value;
use support::{evidence, evidence_of_ids, handling, mixing};

fn main() {
    let essays = support::vllm_essays("", 0.7);
    against_upstream();
    by_length();
    after_handling(&essays);
    in_passages(&essays, &support::shared("public/human-news.jsonl"));
    for path in std::env::args().filter(|argument| argument.ends_with(".jsonl")) {
        let records = support::read_records(std::path::absolute(path).unwrap());
        if records[0].get("reworded").is_some() { after_rewording(&records) } else { held_out(&records) }
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn against_upstream() {
    println!("| essays | count | `auto` | ids alone | true `logprobs` |");
    for (model, temperature) in [("SmolLM2", 0.3), ("SmolLM2", 0.7), ("SmolLM2", 1.0), ("gpt2", 0.7)] {
        let essays = support::vllm_essays(model, temperature);
        let upstream = evidence(&essays, &Rule::Upstream.into(), str::to_owned);
        let of_ids = |p| {
            essays[0]
                .get("ids")
                .map_or(String::new(), |_| format!("{:.2}×", evidence_of_ids(&essays, p) / upstream))
        };
        let auto = evidence(&essays, &Options::default(), str::to_owned) / upstream;
        println!(
            "| {model} at {temperature} | {} | {auto:.2}× | {} | {} |",
            essays.len(),
            of_ids(None),
            of_ids(Some("p"))
        );
    }
}

fn by_length() {
    const LENGTHS: [usize; 7] = [20, 36, 50, 75, 100, 150, 250];
    println!("\n| temperature | rule | {} |", LENGTHS.map(|length| length.to_string()).join(" | "));
    for temperature in [0.3, 0.7, 1.0] {
        let essays = support::vllm_essays("SmolLM2", temperature);
        for rule in [Rule::Auto, Rule::Ars] {
            let power = |length: usize| {
                let found = |essay: &&Value| {
                    let ids = support::ids(essay);
                    let report =
                        support::detector(essay).detect_tokens(&ids[..length.min(ids.len())], &rule.into());
                    report.unwrap().verdict == Verdict::Found
                };
                percent(essays.iter().filter(found).count() as f64 / essays.len() as f64)
            };
            println!("| {temperature} | `{}` | {} |", rule.name(), LENGTHS.map(power).join(" | "));
        }
    }
}

fn after_handling(essays: &[Value]) {
    let rules = [Rule::Auto, Rule::Ars, Rule::Trgof]
        .map(|rule| (rule.into(), evidence(essays, &rule.into(), str::to_owned)));
    println!("\n| handling | `auto` keeps | `ars` keeps |");
    for (name, handle) in handling::ALL {
        let kept = |(options, whole): &(Options, f64)| percent(evidence(essays, options, handle) / whole);
        println!("| {name} | {} | {} |", kept(&rules[0]), kept(&rules[1]));
    }
    println!("\n| words swapped | `auto` | `ars` | `trgof` | best of `auto` and `trgof` |");
    for share in [0.0, 0.05, 0.1, 0.2, 0.3] {
        let log10_ps = |essay: &Value| {
            let text = handling::swap_words(support::text(essay), share);
            let [auto, ars, trgof] =
                rules.each_ref().map(|rule| support::detector(essay).detect(&text, &rule.0).unwrap().log10_p);
            [auto, ars, trgof, (auto - 0.9f64.log10()).min(trgof + 1.0)]
        };
        let results: Vec<_> = essays.iter().map(log10_ps).collect();
        let found = |rule: usize| {
            percent(results.iter().filter(|all| all[rule] <= -5.0).count() as f64 / essays.len() as f64)
        };
        println!("| {} | {} |", percent(share), [0, 1, 2, 3].map(found).join(" | "));
    }
}

fn after_rewording(essays: &[Value]) {
    println!("\n| rewording | essays | found before | found after | evidence kept |");
    for kind in ["paraphrased", "translated"] {
        let log10_ps = |text: &dyn Fn(&Value) -> &Value| -> Vec<f64> {
            let check = |essay: &Value| {
                support::detector(essay).detect(text(essay).as_str().unwrap(), &Options::default())
            };
            essays.iter().map(|essay| check(essay).unwrap().log10_p).collect()
        };
        let (before, after) =
            (log10_ps(&|essay| &essay["text"]), log10_ps(&|essay| &essay["reworded"][kind]));
        let found = |all: &[f64]| all.iter().filter(|&&log10_p| log10_p <= -5.0).count();
        let kept = percent(after.iter().sum::<f64>() / before.iter().sum::<f64>());
        println!("| {kind} | {} | {} | {} | {kept} |", essays.len(), found(&before), found(&after));
    }
}

fn in_passages(essays: &[Value], news: &[Value]) {
    println!("\n| marked text | `auto` finds | `ars` finds | median overlap | outlined text that is human |");
    for (name, temperature, pieces) in
        [("one stretch", 0.7, 1), ("two halves", 0.7, 2), ("two halves", 1.0, 2)]
    {
        let essays = if temperature == 0.7 { essays.to_vec() } else { support::vllm_essays("", temperature) };
        let [auto, ars] =
            [Rule::Auto, Rule::Ars].map(|rule| mixing::measure(&essays, news, pieces, &rule.into()));
        let (found, wrong) =
            ([auto.found, ars.found].map(percent).join(" | "), 100.0 * auto.wrongly_outlined);
        println!("| {name}, at {temperature} | {found} | {:.2} | {wrong:.1}% |", auto.overlap);
    }
}

/// The parts of the generated corpus that the prior was not fitted on.
fn held_out(corpus: &[Value]) {
    println!("\n| set | count | `auto` | kept by repair | true `logprobs` | `logprobs` at temperature 1 |");
    for set in ["code", "languages", "verse", "tokenizer", "inverse"] {
        let essays: Vec<Value> = corpus.iter().filter(|essay| essay["set"] == set).cloned().collect();
        let plain =
            evidence(&essays, &if set == "inverse" { Rule::Neg } else { Rule::Ars }.into(), str::to_owned);
        let unrepaired = |essay: &Value| {
            let ids = support::tokenizer_of(essay).encode(support::text(essay)).unwrap();
            -support::detector(essay).detect_tokens(&ids, &Options::default()).unwrap().log10_p
        };
        let auto = evidence(&essays, &Options::default(), str::to_owned);
        let kept = 100.0 * auto / essays.iter().map(unrepaired).sum::<f64>();
        let [true_p, raw_p] = ["p", "rawP"].map(|field| evidence_of_ids(&essays, Some(field)) / plain);
        println!(
            "| {set} | {} | {:.2}× | {kept:.1}% | {true_p:.2}× | {raw_p:.2}× |",
            essays.len(),
            auto / plain
        );
    }
}

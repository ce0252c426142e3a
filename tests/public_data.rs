//! Checks against the optional data folder beside the checkout. `npm test` runs them where it is there.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::{Detector, Options, Profile, Rule, Verdict};
use serde_json::Value;
use support::calibration::assert_valid;
use support::{check, evidence, handling, mixing, paper, shared};

const AUTHORS_TEXTS: [&str; 4] =
    ["opt-1.3b-gumbel", "opt-1.3b-transform", "sheared-llama-2.7b-gumbel", "sheared-llama-2.7b-transform"];

#[test]
#[ignore = "needs ../shared"]
fn upstream_gives_the_engines_own_numbers() {
    for file in ["vllm-smollm2", "vllm-gpt2", "other-formats"] {
        let essays = shared(&format!("essays/{file}.jsonl"));
        for essay in essays.iter().filter(|essay| essay.get("upstream").is_some()) {
            support::assert_upstream(&check(essay, &Rule::Upstream.into()), essay);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_essay_is_found_under_its_own_profile_and_no_other_formats() {
    let essays = shared("essays/other-formats.jsonl");
    for owner in &essays {
        let detector = support::detector(owner);
        let verdict =
            |essay: &Value| detector.detect(support::text(essay), &Options::default()).unwrap().verdict;
        assert_eq!(verdict(owner), Verdict::Found, "{}", owner["profile"]["format"]);
        let mut others =
            essays.iter().filter(|essay| essay["profile"]["format"] != owner["profile"]["format"]);
        assert!(others.all(|essay| verdict(essay) != Verdict::Found));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn markllms_synthid_texts_match_only_the_cuda_table() {
    let texts = shared("public/markllm-synthid-cuda.jsonl");
    let found_on = |device: &str| {
        let mut record = texts[0].clone();
        record["profile"]["config"]["device"] = device.into();
        let detector = support::detector(&record);
        let verdicts = texts
            .iter()
            .map(|text| detector.detect(support::text(text), &Options::default()).unwrap().verdict);
        verdicts.filter(|&verdict| verdict == Verdict::Found).count()
    };
    println!("cuda: {}", found_on("cuda"));
    assert!(found_on("cuda") * 100 >= texts.len() * 99);
    assert_eq!(found_on("cpu"), 0);
}

#[test]
#[ignore = "needs ../shared"]
fn all_of_the_authors_pivots_match() {
    let mut compared = 0;
    for name in AUTHORS_TEXTS {
        let texts = shared(&format!("public/li2025-{name}.jsonl"));
        let detector = Detector::new(support::profile(&texts[0]), None);
        for text in &texts {
            let ours = detector.detect_tokens(&support::ids(text), &Options::default()).unwrap().tokens.y;
            for (ours, theirs) in ours.iter().zip(support::numbers(&text["y"])).skip(4) {
                assert!((ours - theirs).abs() < 1e-6, "{name}: {ours} is not {theirs}");
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 400_000);
}

/// Each text gets its own key: under one key these looping texts share too many numbers to be independent trials.
#[test]
#[ignore = "needs ../shared"]
fn the_authors_texts_under_wrong_keys_are_flagged_at_most_at_the_stated_rate() {
    let mut rng = Rng::with_seed(10);
    for name in AUTHORS_TEXTS {
        let texts = shared(&format!("public/li2025-{name}.jsonl"));
        let plain = if name.ends_with("gumbel") { Rule::Ars } else { Rule::Neg };
        let p_values = |text: &Value| {
            let mut profile = text["profile"].clone();
            profile["config"]["seed"] = rng.u32(1..).into();
            let detector = Detector::new(Profile::from_value(&profile).unwrap(), None);
            let p_value =
                |rule: Rule| detector.detect_tokens(&support::ids(text), &rule.into()).unwrap().p_value;
            (p_value(Rule::Auto), p_value(plain))
        };
        let (auto, plain): (Vec<f64>, Vec<f64>) = texts.iter().cycle().take(2000).map(p_values).unzip();
        assert_valid(&auto, name);
        assert_valid(&plain, name);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn keeping_repeats_gives_the_published_power() {
    for model in ["opt-1.3b", "sheared-llama-2.7b"] {
        for comparison in paper::on_texts(model, "gumbel", &["ars", "log"]) {
            assert!(comparison.largest_gap() < 1e-9, "{model} {}: {:?}", comparison.rule, comparison.ours);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_simulation_gives_the_published_power() {
    for scheme in ["gumbel", "inverse"] {
        for comparison in paper::simulation(scheme, 5000) {
            assert!(comparison.largest_gap() < 0.03, "{scheme} {}: {:?}", comparison.rule, comparison.ours);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn auto_gets_more_evidence_than_the_engines() {
    for (model, temperature, gain) in
        [("SmolLM2", 0.7, 1.3), ("gpt2", 0.7, 1.3), ("", 0.3, 1.0), ("", 1.0, 1.0)]
    {
        let essays = support::vllm_essays(model, temperature);
        let [auto, upstream] =
            [Rule::Auto, Rule::Upstream].map(|rule| evidence(&essays, &rule.into(), str::to_owned));
        assert!(auto >= gain * upstream, "{model} at {temperature}: {}", auto / upstream);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn true_logprobs_double_the_evidence() {
    let essays = support::vllm_essays("SmolLM2", 0.7);
    assert!(
        support::evidence_of_ids(&essays, Some("p"))
            >= 2.0 * evidence(&essays, &Rule::Upstream.into(), str::to_owned)
    );
}

#[test]
#[ignore = "needs ../shared"]
fn handling_leaves_nine_tenths_of_the_evidence() {
    let essays = support::vllm_essays("", 0.7);
    let whole = evidence(&essays, &Options::default(), str::to_owned);
    for (name, handle) in handling::ALL {
        // Nothing is left there of where most paragraphs ended.
        let least = if name == "joined into one line" { 0.85 } else { 0.9 };
        assert!(evidence(&essays, &Options::default(), handle) >= least * whole, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn an_essay_inside_human_news_is_found_and_outlined() {
    let (essays, news) = (support::vllm_essays("", 0.7), shared("public/human-news.jsonl"));
    let outlines = mixing::measure(&essays, &news, 1, &Options::default());
    assert!(
        outlines.found >= 0.85 && outlines.overlap >= 0.8 && outlines.wrongly_outlined < 0.05,
        "{outlines:?}"
    );
}

//! Every p-value is valid under one key over many texts: for patterned keys, and the worst of many random ones.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::setup::{self, Draft};
use pivotmark::{Detector, Options, Profile, Rule, Verdict};
use support::calibration::assert_valid;
use support::single_key::{PATTERNS, p_values, shuffled, worst_first};
use support::systems::*;

fn detector(key: &Profile) -> Detector {
    Detector::new(key.clone(), Some(support::tokenizer("smollm2")))
}

fn tokens_of(records: &[serde_json::Value]) -> Vec<Vec<u32>> {
    records
        .iter()
        .map(|record| support::tokenizer("smollm2").encode(support::text(record)).unwrap())
        .collect()
}

fn pool(system: System) -> Vec<u32> {
    system.fit(&tokens_of(&support::essays()).concat())
}

#[test]
fn the_worst_of_many_keys_in_every_format() {
    for system in SYSTEMS.map(System::shrunk) {
        let (pool, mut rng) = (pool(system), Rng::with_seed(1));
        let screening = shuffled(&pool, 60, 100, &mut rng);
        let worst = detector(&worst_first(system, &support::tokenizer("smollm2"), &screening, 100)[0]);
        for (count, length) in [(1000, 12), (2000, 100), (4, 20_000)] {
            let texts = shuffled(&pool, count, length, &mut rng);
            assert_valid(
                &p_values(&worst, &texts, &Options::default()),
                &format!("{system}, {length} tokens"),
            );
        }
    }
}

#[test]
fn named_rules_under_the_worst_of_many_narrow_keys() {
    for system in [SGLANG_DUAL_WIDTH_1, TEXTSEAL, LI_INVERSE.shrunk()] {
        let (pool, mut rng) = (pool(system), Rng::with_seed(2));
        let screening = shuffled(&pool, 60, 100, &mut rng);
        let worst = detector(&worst_first(system, &support::tokenizer("smollm2"), &screening, 100)[0]);
        let texts = shuffled(&pool, 600, 100, &mut rng);
        for rule in system.rules() {
            assert_valid(&p_values(&worst, &texts, &rule.into()), &format!("{system}, {rule:?}"));
        }
    }
}

#[test]
fn patterned_keys_in_every_format() {
    for system in SYSTEMS.map(System::shrunk) {
        let (pool, mut rng) = (pool(system), Rng::with_seed(3));
        let texts = [shuffled(&pool, 400, 100, &mut rng), shuffled(&pool, 1, 20_000, &mut rng)].concat();
        for step in PATTERNS {
            let p_values = p_values(&detector(&system.patterned(step)), &texts, &Options::default());
            assert_valid(&p_values, &format!("{system}, key {step}"));
        }
    }
}

/// Any curve in a tournament's scores lets correlated layers make the passage search drift upward.
#[test]
fn correlated_layers_down_to_one_in_ten_thousand_and_over_a_million_tokens() {
    let (every_id, mut rng): (Vec<u32>, _) = ((0..49_152).collect(), Rng::with_seed(4));
    for step in [19, 386] {
        let detector = detector(&SYNTHID.patterned(step));
        for (count, length) in [(20_000, 40), (1, 1_000_000)] {
            let texts = shuffled(&every_id, count, length, &mut rng);
            assert_valid(
                &p_values(&detector, &texts, &Options::default()),
                &format!("{step}, {length} tokens"),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn human_news_under_the_worst_and_the_patterned_keys() {
    let news = tokens_of(&support::shared("public/human-news.jsonl"));
    let (first_half, second_half) = news.split_at(news.len() / 2);
    for system in [VLLM, SGLANG_DUAL_WIDTH_1, SYNTHID, TEXTSEAL] {
        let worst = worst_first(system, &support::tokenizer("smollm2"), first_half, 200);
        let texts = [second_half, &[second_half[..20].concat(), second_half.concat()]].concat();
        let check = |key: &Profile| p_values(&detector(key), &texts, &Options::default());
        assert_valid(&worst[..5].iter().flat_map(check).collect::<Vec<_>>(), &system.to_string());
        for step in PATTERNS {
            assert_valid(&check(&system.patterned(step)), &format!("{system}, key {step}"));
        }
    }
}

#[test]
fn set_up_warns_of_a_weak_key_and_never_makes_one() {
    let steps: Vec<u32> = (1..=30).map(|layer| 386 * layer).collect();
    let draft = Draft::from_json(&format!(r#"{{"format": "synthid", "config": {{"keys": {steps:?}}}}}"#));
    assert!(draft.unwrap().warning.unwrap().contains("weak"));

    // These very bytes spell that key.
    let random = std::array::from_fn(|index| (2 * steps[index / 4]).to_le_bytes()[index % 4]);
    let draft = setup::with_new_key(r#"{"format": "synthid"}"#, &random).unwrap();
    assert_eq!((draft.warning, draft.profile["config"]["keys"][0] == "386"), (None, false));
}

#[test]
fn an_engines_own_tail_gives_no_verdict_where_it_is_too_light() {
    let ids: Vec<u32> = (0..100).collect();
    let verdict = |system: System| {
        let detector = Detector::new(system.keyed(&mut Rng::with_seed(5)), None);
        detector.detect_tokens(&ids, &Rule::Upstream.into()).unwrap().verdict
    };
    assert_eq!([VLLM, SGLANG].map(verdict), [Verdict::NotFound; 2]);
    assert_eq!([VLLM_DUAL, SGLANG_DUAL_WIDTH_1].map(verdict), [Verdict::Uncalibrated; 2]);
}

#[test]
fn texts_with_many_readings_under_the_worst_of_many_keys() {
    let words: Vec<String> = support::calibration::long_text(5000).split(' ').map(str::to_owned).collect();
    for system in [VLLM, SGLANG_DUAL_WIDTH_1] {
        let mut rng = Rng::with_seed(6);
        let mut text = |_| {
            let words: Vec<&str> = (0..120).map(|_| &*words[rng.usize(..words.len())]).collect();
            support::handling::wrap(&support::calibration::sectioned(&words.join(" ")), 30)
        };
        let (tokenizer, texts): (_, Vec<String>) =
            (support::tokenizer("smollm2"), (0..3000).map(&mut text).collect());
        let screening: Vec<_> = texts[..60].iter().map(|text| tokenizer.encode(text).unwrap()).collect();
        let (worst, options) =
            (detector(&worst_first(system, &tokenizer, &screening, 100)[0]), Options::default());
        assert!(worst.prepare(&texts[0], &options).unwrap().readings().count() > 3);
        let p_values: Vec<f64> =
            texts[60..].iter().map(|text| worst.detect(text, &options).unwrap().p_value).collect();
        assert_valid(&p_values, &system.to_string());
    }
}

//! Every p-value is valid for any text that is independent of the key.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::{Detector, Options, Rule};
use support::calibration::{self, SURPRISE, assert_exact, assert_valid, binomial_tail, p_values, under_keys};
use support::systems::*;

/// A slow format gets the texts' ids in a small vocabulary. The benchmark checks it in a real one.
fn quick_p_values(system: System, texts: &[&str], options: &Options, keys: usize) -> Vec<Vec<f64>> {
    let tokenizer = support::tokenizer("smollm2");
    if !system.is_slow() {
        return p_values(system, &tokenizer, texts, options, keys);
    }
    let system = system.shrunk();
    let ids: Vec<Vec<u32>> = texts.iter().map(|text| system.fit(&tokenizer.encode(text).unwrap())).collect();
    under_keys(system, &tokenizer, &ids, keys, |detector, ids| detector.detect_tokens(ids, options))
}

/// Checks one system and rule on every kind of text.
fn assert_calibrated(system: System, options: &Options, keys: usize) {
    let (names, texts): (Vec<_>, Vec<_>) = calibration::texts().into_iter().unzip();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    for (name, column) in names.iter().zip(quick_p_values(system, &texts, options, keys)) {
        assert_valid(&column, &format!("{system}, {:?}, {name}", options.rule));
    }
}

#[test]
fn the_default_rule_down_to_one_in_ten_thousand() {
    assert_calibrated(VLLM, &Options::default(), 20_000);
}

#[test]
fn the_default_rule_in_every_format() {
    for system in SYSTEMS {
        assert_calibrated(system, &Options::default(), if system.is_slow() { 200 } else { 400 });
    }
}

#[test]
fn every_named_rule_in_every_format_that_it_fits() {
    for system in SYSTEMS.into_iter().filter(|system| !system.is_slow()) {
        for rule in system.rules().into_iter().filter(|&rule| rule != Rule::Auto) {
            assert_calibrated(system, &rule.into(), 100);
        }
    }
}

/// With this many keys, a rate 1.5 times too high at α = 0.1 or 2.5 times at 0.01 fails nineteen times in twenty.
const KEYS_FOR_POWER: usize = 2500;

#[test]
fn the_slow_formats_have_keys_enough_to_show_a_fault() {
    for (alpha, excess) in [(0.1, 1.5), (0.01, 2.5)] {
        let fails = |&count: &usize| binomial_tail(count, KEYS_FOR_POWER, alpha) <= SURPRISE;
        let least_failing = (0..).find(fails).unwrap();
        assert!(binomial_tail(least_failing, KEYS_FOR_POWER, excess * alpha) > 0.95);
    }
    let ids = support::tokenizer("smollm2").encode(&calibration::texts()[2].1).unwrap();
    std::thread::scope(|scope| {
        for system in SYSTEMS.into_iter().filter(|system| system.is_slow()).map(System::shrunk) {
            let ids = system.fit(&ids[..60]);
            scope.spawn(move || assert_valid_on_ids(system, &ids, KEYS_FOR_POWER, &mut Rng::with_seed(19)));
        }
    });
}

#[test]
fn the_plain_rules_flag_at_just_the_stated_rate() {
    let (tokenizer, texts) = (support::tokenizer("smollm2"), calibration::texts());
    let cases = [
        (VLLM, Rule::Ars),
        (VLLM, Rule::Log),
        (VLLM_DUAL, Rule::Ars),
        (SGLANG, Rule::Ars),
        (OWN_INVERSE, Rule::Neg),
    ];
    for (system, rule) in cases {
        for column in p_values(system, &tokenizer, &[&texts[2].1, &texts[6].1], &rule.into(), 2000) {
            assert_exact(&column, 0.01, &format!("{system}, {rule:?}"));
        }
    }
    let column = &p_values(VLLM, &tokenizer, &[&texts[2].1], &Rule::Trgof.into(), 4000)[0];
    assert_exact(column, 0.05, "trgof");
}

/// A small bias in a null law adds up over a long text, and then flags under most keys.
#[test]
fn every_format_at_100_000_tokens() {
    let (tokenizer, text) = (support::tokenizer("smollm2"), calibration::long_text(100_000));
    assert!(tokenizer.encode(&text).unwrap().len() >= 100_000);
    for system in SYSTEMS {
        let keys = if system.is_slow() { 8 } else { 60 };
        assert_valid(&quick_p_values(system, &[&text], &Options::default(), keys)[0], &format!("{system}"));
    }
}

#[test]
fn weights_from_any_logprobs_keep_it_valid() {
    let ids = support::tokenizer("smollm2").encode(&calibration::texts()[2].1).unwrap();
    let mut rng = Rng::with_seed(7);
    let logprobs =
        ids.iter().map(|_| [f64::NAN, 0.0, -0.7, -12.0, f64::NEG_INFINITY][rng.usize(..5)]).collect();
    let options = Options { logprobs: Some(logprobs), ..Options::default() };
    for system in [VLLM, OWN_INVERSE, SYNTHID] {
        let p_value =
            |_| Detector::new(system.keyed(&mut rng), None).detect_tokens(&ids, &options).unwrap().p_value;
        assert_valid(&(0..2000).map(p_value).collect::<Vec<_>>(), &format!("{system}"));
    }
}

#[test]
fn several_keys_are_paid_for() {
    let (ids, mut rng): (Vec<u32>, _) = ((0..200).collect(), Rng::with_seed(8));
    let p_value = |_| {
        let first = Detector::new(VLLM.keyed(&mut rng), None);
        let detector = (0..7).fold(first, |detector, _| detector.with_system(SGLANG.keyed(&mut rng), None));
        detector.detect_tokens(&ids, &Rule::Ars.into()).unwrap().p_value
    };
    assert_exact(&(0..5000).map(p_value).collect::<Vec<_>>(), 0.01, "eight keys");
}

/// Checks `ids` under `keys` keys with every rule that fits.
fn assert_valid_on_ids(system: System, ids: &[u32], keys: usize, rng: &mut Rng) {
    let rules = system.rules();
    let mut columns = vec![Vec::new(); rules.len()];
    for key in 0..keys {
        let detector = Detector::new(system.keyed(rng), None);
        for (&rule, column) in rules.iter().zip(&mut columns) {
            // These two have slow tails, which the crate's own tests check against other methods.
            if !matches!(rule, Rule::Trgof | Rule::Opt) || key < 300 {
                column.push(detector.detect_tokens(ids, &rule.into()).unwrap().p_value);
            }
        }
    }
    for (rule, column) in rules.iter().zip(columns) {
        assert_valid(&column, &format!("{system}, {rule:?}"));
    }
}

/// Linear hashes do worst on ids that climb by even steps.
#[test]
fn counting_ids_are_not_flagged() {
    let (ids, mut rng): (Vec<u32>, _) = ((1..600).collect(), Rng::with_seed(18));
    for system in SYSTEMS.into_iter().filter(|&system| !system.is_slow()) {
        assert_valid_on_ids(system, &ids, 3000, &mut rng);
    }
}

/// After token 0 these formats seed their generator with 0, whatever the key.
#[test]
fn a_text_built_on_keyless_contexts_is_not_flagged() {
    let mut rng = Rng::with_seed(9);
    let after_zeros =
        |tokens: &[u32]| tokens.iter().flat_map(|&token| [0, 0, 0, 0, token]).collect::<Vec<_>>();
    for system in [GREEN_LIST, MARKLLM, LI_GUMBEL] {
        let all = Detector::new(system.keyed(&mut rng), None)
            .detect_tokens(&after_zeros(&(1..2000).collect::<Vec<_>>()), &Options::default())
            .unwrap();
        let strong: Vec<u32> =
            (1..2000).filter(|&token| all.tokens.y[5 * token as usize - 1] > 0.9).collect();
        assert!(strong.len() > 100);
        assert_valid_on_ids(system, &after_zeros(&strong), 50, &mut rng);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn human_news_under_100_keys() {
    let news = support::shared("public/human-news.jsonl");
    let (tokenizer, texts): (_, Vec<&str>) =
        (support::tokenizer("smollm2"), news.iter().map(support::text).collect());
    for system in [VLLM, VLLM_DUAL, SGLANG, SGLANG_DUAL_WIDTH_1] {
        assert_valid(&p_values(system, &tokenizer, &texts, &Options::default(), 100).concat(), system.format);
    }
    for system in [VLLM, SGLANG] {
        assert_exact(
            &p_values(system, &tokenizer, &texts, &Rule::Ars.into(), 100).concat(),
            0.01,
            system.format,
        );
    }
}

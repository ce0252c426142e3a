//! Known answers from each generator's own code. They run natively and in wasm.

mod support;

use pivotmark::{Detector, Options, Rule, Status};
use support::{ids, numbers, profile, records};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn assert_pivots(actual: &[f64], expected: &[f64]) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        let same = actual == expected || (actual.is_nan() && expected.is_nan());
        assert!(same, "token {index}: {actual} is not {expected}");
    }
}

fn assert_known_answers(json_lines: &str) {
    for record in records(json_lines) {
        let detector = Detector::new(profile(&record), None);
        let tokens = detector.detect_tokens(&ids(&record), &Options::default()).unwrap().tokens;
        assert_pivots(&tokens.y, &numbers(&record["y"]));
        assert!(
            tokens
                .y
                .iter()
                .zip(&tokens.status)
                .all(|(y, &status)| y.is_nan() == (status == Status::NoContext))
        );
        if let Some(y_key_b) = record.get("yKeyB") {
            assert_pivots(&tokens.y_key_b.unwrap(), &numbers(y_key_b));
        }
        if record.get("upstream").is_some() {
            support::assert_upstream(
                &detector.detect_tokens(&ids(&record), &Rule::Upstream.into()).unwrap(),
                &record,
            );
        }
    }
}

macro_rules! known_answers {
    ($($name:ident: $file:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_known_answers(include_str!(concat!("vectors/", $file, ".jsonl")));
        }
    )*};
}

known_answers! {
    vllm: "vllm",
    sglang: "sglang",
    tensorrt_llm: "tensorrt-llm",
    li2025: "li2025",
    markllm_exp: "markllm-exp",
    textseal: "textseal",
    synthid: "synthid",
    transformers_synthid: "transformers-synthid",
    transformers_greenlist: "transformers-greenlist",
    own_format: "pivotmark",
}

//! Ids equal those of Hugging Face's Python tokenizer, and offsets point into the caller's own text.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use pivotmark::{Code, Detector, Rule, Tokenizer, Tokens};
use serde_json::{Value, json};

fn tokens(tokenizer: &Tokenizer, text: &str) -> Tokens {
    let detector = Detector::new(support::profile(&support::essays()[0]), Some(tokenizer.clone()));
    detector.detect(text, &Rule::Ars.into()).unwrap().tokens
}

#[test]
fn todays_models() {
    for record in support::records(include_str!("fixtures/tokenizer-ids.jsonl")) {
        let name = record["tokenizer"].as_str().unwrap();
        let tokenizer = support::tokenizer(name);
        for (text, ids) in record["texts"].as_array().unwrap().iter().zip(record["ids"].as_array().unwrap()) {
            let text = text.as_str().unwrap();
            assert_eq!(json!(tokens(&tokenizer, text).id), *ids, "{name}: {text}");

            // Any drift in the awkward part would move the plain words after it.
            let text = format!("{text}. And the sea");
            let tokens = tokens(&tokenizer, &text);
            support::assert_offsets(&tokens, &text);
            let spelt: Vec<&str> = (0..tokens.id.len()).map(|token| &text[tokens.range(token)]).collect();
            assert_eq!(spelt[spelt.len() - 3..], [" And", " the", " sea"], "{name}: {text}");
        }
    }
}

#[test]
fn a_composed_letter_spans_its_parts() {
    let tokens = tokens(&support::tokenizer("qwen3"), "🌊 a cafe\u{301} here");
    assert_eq!(tokens.start[tokens.start.len() - 3..], [4, 6, 13]);
    assert_eq!(tokens.end[tokens.end.len() - 3..], [6, 13, 18]);
}

#[test]
fn nfkc_folds_compatibility_characters_and_keeps_their_places() {
    let mut json: Value =
        serde_json::from_slice(&std::fs::read(support::tokenizer_path("gpt2")).unwrap()).unwrap();
    json["normalizer"] = json!({"type": "Sequence", "normalizers": [{"type": "NFKC"}, {"type": "NFC"}]});
    let text = "A ﬁne\u{a0}ｄａｙ… and ½ here";
    let tokens = tokens(&Tokenizer::from_bytes(json.to_string().as_bytes()).unwrap(), text);
    assert_eq!(tokens.id, support::tokenizer("gpt2").encode("A fine day... and 1⁄2 here").unwrap());
    let spelt: Vec<&str> = (0..5).map(|token| &text[tokens.range(token)]).collect();
    assert_eq!(spelt, ["A", " ﬁne", "\u{a0}ｄａｙ", "…", " and"]);
}

fn tiny() -> Value {
    json!({"version": "1.0", "model": {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b"]}})
}

#[test]
fn truncation_and_padding_are_switched_off() {
    let mut json = tiny();
    json["truncation"] =
        json!({"max_length": 2, "strategy": "LongestFirst", "stride": 0, "direction": "Right"});
    json["padding"] = json!({"strategy": {"Fixed": 9}, "direction": "Right", "pad_id": 0, "pad_type_id": 0, "pad_token": "a"});
    let tokenizer = Tokenizer::from_bytes(format!("\u{feff}{json}").as_bytes()).unwrap();
    assert_eq!(tokenizer.encode("ababba").unwrap(), [2, 2, 1, 0]);
}

#[test]
fn other_files_are_refused_by_name() {
    let with = |pointer: &str, value: Value| {
        let mut json = tiny();
        (json["normalizer"], json["pre_tokenizer"]) = (Value::Null, Value::Null);
        *json.pointer_mut(pointer).unwrap() = value;
        json.to_string()
    };
    let split_by = |pattern: &str| json!({"type": "Split", "pattern": {"Regex": pattern}, "behavior": "Isolated", "invert": false});
    let cases = [
        (with("/model/type", json!("WordPiece")), Code::UnsupportedTokenizer, "WordPiece"),
        (with("/model", json!({"vocab": [["a", -1.0]]})), Code::UnsupportedTokenizer, "Unigram"),
        (with("/normalizer", json!({"type": "Lowercase"})), Code::UnsupportedTokenizer, "Lowercase"),
        (with("/model/vocab/b", json!(4_000_000_000u32)), Code::InvalidTokenizer, "limit"),
        (with("/model/merges", json!(["a c"])), Code::InvalidTokenizer, "cannot be loaded"),
        (tiny().to_string()[..40].into(), Code::InvalidTokenizer, "EOF"),
        (r#"{"tokenizer_class": "GPT2Tokenizer"}"#.into(), Code::InvalidTokenizer, "no `model`"),
        (with("/pre_tokenizer", split_by("a(?=b)")), Code::UnsupportedTokenizer, "a pattern of its own"),
        ("GGUF\x03\0\0\0".into(), Code::UnsupportedTokenizer, "readTokenizerFile"),
        ("\n\x0e\n\x05<unk>\x15\0\0\0\0\x18\x02".into(), Code::UnsupportedTokenizer, "SentencePiece"),
        ("IQ== 0\r\nIg== 1\r\n".into(), Code::UnsupportedTokenizer, "convert_tiktoken_to_fast"),
        (
            r#"{"config": {}, "vocab": [{"token_bytes": "AA=="}]}"#.into(),
            Code::UnsupportedTokenizer,
            "tekken",
        ),
        (" ".repeat(65 << 20), Code::TooLarge, "64 MB"),
    ];
    for (json, code, words) in cases {
        let error = Tokenizer::from_bytes(json.as_bytes()).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

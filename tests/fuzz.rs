//! Seeded fuzzing of the parsers and of repair: any input gives a sound result or an error, never a panic.
//! Set FUZZ_ROUNDS for a longer run.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::document::{Document, Span, Style};
use pivotmark::{Detector, Options, Profile, Rule, Tokenizer, Verdict, setup};
use serde_json::json;
use support::systems::*;

fn rounds(default: usize) -> usize {
    std::env::var("FUZZ_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}

fn choose<'a>(rng: &mut Rng, pieces: &'a str) -> &'a str {
    rng.choice(pieces.split('¦').collect::<Vec<_>>()).unwrap()
}

/// Cuts, doubles or replaces a few stretches.
fn mutate(text: &str, pieces: &str, rng: &mut Rng) -> String {
    (0..rng.usize(1..4)).fold(text.to_owned(), |text, _| {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..8));
        let middle =
            ["", &text[start..end].repeat(2), choose(rng, pieces), choose(rng, pieces)].map(str::to_owned);
        format!("{}{}{}", &text[..start], middle[rng.usize(..4)], &text[end..])
    })
}

const JSON_PIECES: &str = "null¦0¦-1¦1e400¦0.5¦18446744073709551616¦\"\"¦\"é\"¦[]¦{}¦[[]]¦true¦,¦:¦\"¦\\¦{¦}¦\u{feff}¦'¦\"key\":¦\"format\":¦\"config\":¦ --watermark-config.¦“";

const TEXT_PIECES: &str = "the¦ ¦ ¦  ¦sea¦ exam¦ple¦-¦\n¦\n¦\r\n¦\r¦\t¦. ¦,¦- ¦1. ¦е¦о¦Море¦ж¦α¦\u{a0}¦\u{ad}¦\u{200b}¦\u{200d}¦\u{feff}¦\u{fe0f}¦\u{301}¦\u{323}¦\u{338}¦\u{212b}¦\u{1112}¦\u{1161}¦ﬁ¦“¦’¦ – ¦—¦…¦•¦\u{2010}¦\u{2029}¦\u{85}¦\u{c}¦\u{4}¦\0¦▁¦海¦。¦🌊¦𝐚¦\u{40000}¦<|endoftext|>¦<s>¦<mask>¦\nKey Points\n¦\n- Cost: it is¦\n2. Big Idea\n¦\n> ¦ of the old sea¦**";

/// Spans that may overlap, come in any order and cut characters, as only a careless caller's would.
fn any_formatting(text: &str, rng: &mut Rng) -> Vec<Span> {
    let span = |_| {
        let (number, start) = (rng.u8(..9), rng.usize(..=text.len()));
        let blocks = [
            Style::Heading { level: number },
            Style::Item { depth: number },
            Style::Cell { column: number as u16 % 3 },
        ];
        let others = [
            Style::Bold,
            Style::Bold,
            Style::Italic,
            Style::Code,
            Style::CodeBlock,
            Style::Quote,
            Style::Rule,
        ];
        Span {
            range: start..start + rng.usize(..30),
            style: rng.choice([&blocks[..], &others].concat()).unwrap(),
        }
    };
    (0..text.len() % 3 * 6).map(span).collect()
}

#[test]
fn repair_and_its_offsets() {
    let mut rng = Rng::with_seed(14);
    for name in ["smollm2", "qwen3", "mistral"] {
        let tokenizer = support::tokenizer(name);
        let detector = Detector::new(VLLM.keyed(&mut rng), Some(tokenizer.clone()));
        for _ in 0..rounds(3000) {
            let text: String = (0..rng.usize(..60)).map(|_| choose(&mut rng, TEXT_PIECES)).collect();
            let exclude = vec![mutate(&text, TEXT_PIECES, &mut rng); usize::from(rng.u8(..4) == 0)];
            let options = Options { alpha: 0.5, exclude, ..Options::default() };
            let document = Document { formatting: any_formatting(&text, &mut rng), ..text.clone().into() };
            let prepared = detector.prepare(&document, &options).unwrap();
            let report = detector.score(&prepared).unwrap();
            assert!((prepared.readings().map(|(_, weight)| weight).sum::<f64>() - 1.0).abs() < 1e-9);
            // A reading's tokens are pieced together from another's, and must be those of its whole text.
            let is_its_text =
                |(reading, _): (&str, f64)| tokenizer.encode(reading).unwrap() == report.tokens.id;
            assert!(prepared.readings().any(is_its_text), "{name}: {document:?}");
            support::assert_offsets(&report.tokens, &text);
            let length = text.len();
            assert!(
                report
                    .repairs
                    .iter()
                    .flat_map(|repair| &repair.places)
                    .all(|at| at.start < at.end && at.end <= length),
                "{text:?}"
            );
            assert!(
                report.passages.iter().all(|passage| passage.start <= passage.end && passage.end <= length),
                "{text:?}"
            );
            detector.detect_tokens(&tokenizer.encode(&text).unwrap(), &options).unwrap();
        }
    }
}

#[test]
fn any_ids_give_a_finite_p_value_under_any_rule() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..rounds(400) {
        let detector = Detector::new(SYSTEMS[rng.usize(..SYSTEMS.len())].keyed(&mut rng), None);
        let (length, range) = (rng.usize(..40), 1 << rng.u32(..16));
        let ids: Vec<u32> = (0..length).map(|_| rng.u32(..range)).collect();
        for rule in detector.rules() {
            let delta = [0.001, 0.5, 0.999, 0.001 + 0.998 * rng.f64()][rng.usize(..4)];
            let report = detector
                .detect_tokens(&ids, &Options { delta, keep_repeats: rng.bool(), ..rule.into() })
                .unwrap();
            let sound = report.log10_p.is_finite()
                && report.log10_p <= 0.0
                && report.statistic.is_finite()
                && report.log10_p > -1000.0;
            assert!(sound, "{:?} {rule:?} {delta} {ids:?}: {}", report.system, report.log10_p);
        }
    }
}

#[test]
fn profiles_and_pasted_settings() {
    const KEY: &str = "7305186429";
    let seeds = [
        json!({"format": "vllm", "name": "A", "config": {"key": 7_305_186_429u64, "algorithm": "dual_key_gumbel", "alpha": 0.1}}),
        json!({"format": "sglang", "config": {"key": KEY, "key_b": "0xff", "mixing_probability": 0.5}}),
        json!({"format": "transformers-synthid", "config": {"keys": [KEY, 2], "sampling_table": [0, 1, 1], "sampling_table_seed": 3}}),
        json!({"format": "li2025", "config": {"seed": KEY, "method": "transform", "c": 2, "vocab_size": 100}}),
        json!({"watermarking_config": {"hashing_key": KEY, "greenlist_ratio": 0.25, "context_width": 1}}),
    ];
    let flags = [
        format!("vllm serve m --watermark-config \"{{\\\"key\\\": {KEY}}}\""),
        format!("--watermark-config.key={KEY}"),
    ];
    let seeds: Vec<String> = seeds.iter().map(ToString::to_string).chain(flags).collect();
    let (mut rng, mut accepted) = (Rng::with_seed(16), 0);
    for _ in 0..rounds(20_000) {
        let text = mutate(&seeds[rng.usize(..seeds.len())], JSON_PIECES, &mut rng);
        let checked = Profile::from_json(&text).and_then(|profile| {
            Detector::new(profile, None).detect_tokens(&[0, 1, 1, 0, 1, 1], &Options::default())
        });
        accepted += usize::from(checked.is_ok());
        let errors =
            [checked.err(), setup::interpret(&text).err(), setup::with_new_key(&text, &[7; 120]).err()];
        assert!(errors.iter().flatten().all(|error| !error.to_string().contains(KEY)), "{text}");
    }
    assert!(accepted > 0);
}

#[test]
fn tokenizer_files() {
    let seed = json!({
        "version": "1.0",
        "added_tokens": [{"id": 5, "content": "<s>", "special": true, "single_word": false, "lstrip": true, "rstrip": false, "normalized": false}],
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Prepend", "prepend": "▁"}]},
        "pre_tokenizer": {"type": "Digits", "individual_digits": true},
        "model": {"type": "BPE", "unk_token": "?", "vocab": {"a": 0, "b": 1, "ab": 2, "▁": 3, "?": 4}, "merges": ["a b"]},
    });
    let (mut rng, mut loaded) = (Rng::with_seed(17), 0);
    let profile = VLLM.keyed(&mut rng);
    for _ in 0..rounds(5000) {
        let Ok(tokenizer) =
            Tokenizer::from_bytes(mutate(&seed.to_string(), JSON_PIECES, &mut rng).as_bytes())
        else {
            continue;
        };
        let text = "ab é <s>ba 12🌊a";
        if let Ok(report) = Detector::new(profile.clone(), Some(tokenizer)).detect(text, &Rule::Ars.into()) {
            support::assert_offsets(&report.tokens, text);
            loaded += usize::from(report.verdict == Verdict::TooShort);
        }
    }
    assert!(loaded > 0);
}

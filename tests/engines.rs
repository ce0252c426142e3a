//! What is particular to GPUs and to two keys, and what a proof learns of them.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::setup::{Draft, prove};
use pivotmark::{Detector, Options, Profile, Tokens, Verdict};
use serde_json::{Value, json};

fn profile(format: &str, config: Value) -> Value {
    json!({"format": format, "config": config})
}

fn tokens(profile: &Value, ids: &[u32]) -> Tokens {
    let detector = Detector::new(Profile::from_value(profile).unwrap(), None);
    detector.detect_tokens(ids, &Options::default()).unwrap().tokens
}

/// Words of one token each, of which each is the best of `choices` by `merit` of its pivots under the two keys.
fn marked(
    profile: &Value,
    length: usize,
    choices: usize,
    mut merit: impl FnMut(usize, f64, f64) -> f64,
) -> String {
    let (tokenizer, mut rng) = (support::tokenizer("gpt2"), Rng::with_seed(1));
    let essays: Vec<String> =
        support::essays().iter().map(|essay| support::text(essay).to_lowercase()).collect();
    let words = essays.iter().flat_map(|essay| essay.split(' ')).filter(|word| word.len() > 4);
    let spelt = words.filter_map(|word| match tokenizer.encode(&format!(" {word}")).unwrap()[..] {
        [id] => Some((id, word)),
        _ => None,
    });
    let words: Vec<(u32, &str)> = spelt.collect();
    let detector = Detector::new(Profile::from_value(profile).unwrap(), None);
    let mut text = words[..4].to_vec();
    while text.len() < length {
        let candidates: Vec<_> = (0..choices).map(|_| words[rng.usize(..words.len())]).collect();
        let context = text[text.len() - 4..].iter().map(|word| word.0);
        let ids: Vec<u32> = candidates.iter().flat_map(|word| context.clone().chain([word.0])).collect();
        let Tokens { y, y_key_b, .. } = detector.detect_tokens(&ids, &Options::default()).unwrap().tokens;
        let y_key_b = y_key_b.as_ref().unwrap_or(&y);
        let merits: Vec<f64> =
            (0..choices).map(|at| merit(text.len(), y[5 * at + 4], y_key_b[5 * at + 4])).collect();
        text.push(candidates[(0..choices).max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap()]);
    }
    text.iter().map(|word| format!(" {}", word.1)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_cuda_green_list_gives_markllms_z_scores() {
    for record in support::shared("public/markllm-greenlist-cuda.jsonl") {
        let report = support::check(&record, &Options::default());
        let ids = support::tokenizer_of(&record).encode(support::text(&record)).unwrap();
        let green = &tokens(&record["profile"], &ids).y[1..];
        let n = green.len() as f64;
        let z = (green.iter().sum::<f64>() - n / 2.0) / (n / 4.0).sqrt();
        assert!((z - record["z"].as_f64().unwrap()).abs() < 1e-9, "{z}");
        assert_eq!(report.verdict == Verdict::Found, record["marked"] == true);
    }
}

#[test]
fn a_cuda_green_list_holds_just_its_share_and_reads_the_whole_key() {
    let green = |key: u64| {
        let config = json!({"hashing_key": key, "vocab_size": 32_000, "device": "cuda"});
        let ids: Vec<u32> = (0..32_000).flat_map(|token| [7, token]).collect();
        tokens(&profile("transformers-greenlist", config), &ids)
            .y
            .into_iter()
            .skip(1)
            .step_by(2)
            .collect::<Vec<_>>()
    };
    assert_eq!(green(3).iter().sum::<f64>(), 8000.0);
    assert!(green(3) != green(3 + (1 << 32)));
}

#[test]
fn a_proof_finds_a_small_gpu_even_where_the_given_settings_pass() {
    let keys: Vec<u32> = std::iter::repeat_with({
        let mut rng = Rng::with_seed(2);
        move || rng.u32(..)
    })
    .take(30)
    .collect();
    let on = |threads: Value| {
        profile("transformers-synthid", json!({"keys": keys, "device": "cuda", "cuda_threads": threads}))
    };
    let proof = |given: Value, actual: Value| {
        prove(&on(given).to_string(), &support::tokenizer("gpt2"), &marked(&on(actual), 300, 8, |_, y, _| y))
            .unwrap()
    };
    let missed = proof(Value::Null, json!(40_960));
    assert_eq!((missed.verdict, missed.proved), (Verdict::Found, false));
    assert_eq!(missed.near_miss.unwrap().changes, ["`cuda_threads` is 40960"]);
    assert!(proof(json!(40_960), json!(40_960)).proved);
    assert!(proof(Value::Null, json!(221_184)).proved);
}

#[test]
fn a_proof_finds_the_gpu_that_selfhash_cannot_do_without() {
    let on = |threads: Value| {
        let config = json!({"hashing_key": 90_210_331, "seeding_scheme": "selfhash", "context_width": 4,
            "vocab_size": 50_257, "device": "cuda", "cuda_threads": threads});
        profile("transformers-greenlist", config)
    };
    let sample = marked(&on(json!(221_184)), 120, 4, |_, y, _| y);
    let proof = prove(&on(Value::Null).to_string(), &support::tokenizer("gpt2"), &sample).unwrap();
    assert_eq!(proof.near_miss.unwrap().changes, ["`cuda_threads` is 221184"]);
}

#[test]
fn two_keys_keep_their_evidence_when_the_stated_share_is_ignored() {
    for (format, algorithm) in [("vllm", "dual_key_gumbel"), ("tensorrt-llm", "gumbel_dual_key")] {
        let stating = |alpha: f64| {
            profile(format, json!({"key": 8_613_094_716u64, "algorithm": algorithm, "alpha": alpha}))
        };
        // Of every ten tokens, this many bear key B's mark.
        let log10_p = |by_b: usize, stated: f64| {
            let text = marked(&stating(0.1), 600, 4, |at, a, b| if at % 10 < by_b { b } else { a });
            let detector = Detector::new(
                Profile::from_value(&stating(stated)).unwrap(),
                Some(support::tokenizer("gpt2")),
            );
            detector.detect(&text, &Options::default()).unwrap().log10_p
        };
        for by_b in [1, 3, 5, 7, 9] {
            let (stated, told) = (log10_p(by_b, 0.1), log10_p(by_b, by_b as f64 / 10.0));
            assert!(told < -15.0 && stated < 0.95 * told, "{format}, {by_b}: {stated} against {told}");
        }
        assert!(log10_p(9, 0.1) < 0.8 * log10_p(1, 0.1), "{format}");
    }
}

#[test]
fn textseals_two_keys_are_two_single_ones() {
    let ids: Vec<u32> = (0..50).map(|step| step * step * 31).collect();
    let single = |key: u32| tokens(&profile("textseal", json!({"secret_key": key})), &ids).y.split_off(1);
    for (given, key_b) in [(Value::Null, 12_387), (json!(-1), 12_387), (json!(1042), 1042)] {
        let config = json!({"secret_key": 42, "watermark_type": "textseal", "secret_key_b": given});
        let dual = tokens(&profile("textseal", config), &ids);
        assert_eq!((&dual.y[1..], &dual.y_key_b.unwrap()[1..]), (&single(42)[..], &single(key_b)[..]));
    }
}

/// These two keys' pivots correlate by −0.2.
#[test]
fn a_tied_pair_of_textseal_keys_is_called_weak_and_read_by_one() {
    let config = json!({"secret_key": 90_210_331, "watermark_type": "textseal", "secret_key_b": 90_210_407});
    let tied = profile("textseal", config);
    assert!(tokens(&tied, &[1, 2, 3]).y_key_b.is_none());
    assert!(Draft::from_json(&tied.to_string()).unwrap().warning.unwrap().contains("weak"));
    let usual = profile("textseal", json!({"secret_key": 90_210_331, "watermark_type": "textseal"}));
    assert_eq!(Draft::from_json(&usual.to_string()).unwrap().warning, None);
}

/// Half of these essays are found at about the length that their proofs say, and the range holds nine times in ten.
#[test]
#[ignore = "needs ../shared"]
fn a_proofs_strength_is_where_half_the_essays_are_found() {
    let sets = [
        support::shared("essays/chat-prose.jsonl"),
        support::shared("essays/chat-markdown.jsonl"),
        support::vllm_essays("SmolLM2", 0.7)[..32].to_vec(),
    ];
    for essays in sets {
        let strength = |essay: &Value| {
            prove(&essay["profile"].to_string(), &support::tokenizer_of(essay), support::text(essay))
                .unwrap()
                .strength
        };
        let strengths: Vec<_> = essays.iter().filter_map(strength).collect();
        let found_in = |words: u32| {
            let is_found = |essay: &&Value| {
                let start: String = support::text(essay).split_inclusive(' ').take(words as usize).collect();
                support::detector(essay).detect(&start, &Options::default()).unwrap().verdict
                    == Verdict::Found
            };
            essays.iter().filter(is_found).count()
        };
        // The count does not rise evenly, so take the lengths that fall short wherever they lie.
        let half_at = 5 * (1 + (1..60).filter(|step| 2 * found_in(5 * step) < essays.len()).count() as u32);
        let mut estimates: Vec<u32> = strengths.iter().map(|strength| strength.words).collect();
        estimates.sort_unstable();
        let median = estimates[estimates.len() / 2];
        let held =
            strengths.iter().filter(|one| (one.fewest_words..=one.most_words).contains(&half_at)).count();
        println!("half at {half_at} words, median estimate {median}, in range {held} of {}", strengths.len());
        assert!((0.75..1.33).contains(&(f64::from(median) / f64::from(half_at))));
        assert!(10 * held >= 8 * strengths.len());
    }
}

//! The second look: hints add evidence, poor ones cost little, and none makes a p-value wrong.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::{
    Code, Detector, Hints, Model, Options, Profile, Sampling, SecondLookStatus, Tokenizer, Verdict,
    Watermarker,
};
use support::calibration::{self, assert_valid};
use support::single_key::{p_values, shuffled, worst_first};
use support::systems::*;

const VOCABULARY: usize = 2048;

type Top = Vec<Vec<(u32, f64)>>;

fn hinted(logprobs: Vec<f64>, top: Top) -> Options {
    Options { logprobs: Some(logprobs), top_logprobs: Some(top), ..Options::default() }
}

/// A marked text from a toy model that is sure of most tokens, as a chat model is, with the model's log-probabilities.
fn generate(profile: &Profile, length: usize, rng: &mut Rng) -> (Vec<u32>, Options) {
    let (mut watermarker, mut ids) = (Watermarker::new(profile.clone(), 0).unwrap(), Vec::new());
    let (mut logprobs, mut top) = (Vec::new(), Top::new());
    for _ in 0..length {
        let (mut logits, gap) = (vec![f64::NEG_INFINITY; VOCABULARY], 6.0 * rng.f64());
        (0..4).for_each(|rank| logits[rng.usize(1..VOCABULARY)] = -gap * f64::from(rank));
        let ln_total = logits.iter().map(|logit| logit.exp()).sum::<f64>().ln();
        let step = watermarker.sample(&logits, &ids, Sampling { temperature: 0.7, top_k: Some(4) }).unwrap();
        ids.push(step.token);
        logprobs.push(logits[step.token as usize] - ln_total);
        top.push(step.candidates.iter().map(|&id| (id, logits[id as usize] - ln_total)).collect());
    }
    (ids, hinted(logprobs, top))
}

/// Σ −log10 p over ten such texts, with their hints changed by each of `changes`.
fn evidence<const N: usize>(system: System, changes: [fn(Options) -> Options; N]) -> [f64; N] {
    let (mut rng, mut sums) = (Rng::with_seed(1), [0.0; N]);
    for _ in 0..10 {
        let profile = system.shrunk().keyed(&mut rng);
        let ((ids, options), detector) = (generate(&profile, 300, &mut rng), Detector::new(profile, None));
        for (sum, change) in sums.iter_mut().zip(changes) {
            *sum -= detector.detect_tokens(&ids, &change(options.clone())).unwrap().log10_p;
        }
    }
    sums
}

#[test]
fn rivals_add_evidence_wherever_the_hash_allows_them() {
    let alone = |options| Options { top_logprobs: None, ..options };
    for system in [VLLM, VLLM_DUAL, SGLANG, SGLANG_DUAL_WIDTH_1, OWN_GUMBEL, MARKLLM, LI_GUMBEL] {
        let [none, alone, both] = evidence(system, [|_| Options::default(), alone, |options| options]);
        assert!(alone > 1.8 * none && both > 1.3 * alone, "{system}: {none} {alone} {both}");
    }
    for system in [TEXTSEAL_WIDTH_4, OWN_INVERSE] {
        let [none, both] = evidence(system, [|_| Options::default(), |options| options]);
        assert!(both > 1.4 * none, "{system}: {none} {both}");
    }
}

#[test]
fn the_list_may_hold_the_token_or_not_and_come_in_any_order() {
    let (profile, mut rng) = (VLLM.keyed(&mut Rng::with_seed(2)), Rng::with_seed(2));
    let ((ids, options), detector) = (generate(&profile, 100, &mut rng), Detector::new(profile, None));
    let log10_p = |options: &Options| detector.detect_tokens(&ids, options).unwrap().log10_p;
    let mut others = options.clone();
    for (top, id) in others.top_logprobs.as_mut().unwrap().iter_mut().zip(&ids) {
        top.retain(|rival| rival.0 != *id);
        top.extend(top.clone());
        top.reverse();
    }
    assert_eq!(log10_p(&others), log10_p(&options));
    assert_eq!(log10_p(&Options { logprobs: None, ..options.clone() }), log10_p(&options));
}

/// Hints that no model would give: extreme, repeated, and naming the tokens that follow the same context elsewhere.
fn absurd(ids: &[u32], rng: &mut Rng) -> Options {
    let levels = [f64::NAN, 0.0, -0.7, -0.7, -2.0, -12.0, f64::NEG_INFINITY];
    let logprobs = ids.iter().map(|_| levels[rng.usize(..levels.len())]).collect();
    let mut rival =
        |_| ([ids[rng.usize(..ids.len())], 1, u32::MAX][rng.usize(..3)], levels[rng.usize(..levels.len())]);
    let top = (0..ids.len()).map(|token| (0..token % 7).map(&mut rival).collect()).collect();
    hinted(logprobs, top)
}

#[test]
fn useless_hints_cost_at_most_a_tenth() {
    let essays = support::essays();
    let mut rng = Rng::with_seed(3);
    for essay in essays.iter().filter(|essay| !essay["profile"].is_null()) {
        let (detector, ids) =
            (support::detector(essay), support::tokenizer_of(essay).encode(support::text(essay)).unwrap());
        let log10_p = |options: &Options| detector.detect_tokens(&ids, options).unwrap().log10_p;
        assert!(log10_p(&absurd(&ids, &mut rng)) <= 0.9 * log10_p(&Options::default()));
    }
}

#[test]
fn any_hints_are_valid_over_keys() {
    let mut rng = Rng::with_seed(4);
    // Few contexts, each followed by all of a few tokens: every rival's number is some later token's own.
    let crowded: Vec<u32> = (1..40).flat_map(|step| [9, 9, 9, step % 8 + 9, step % 5 + 1]).collect();
    let crowded_top = crowded.iter().map(|_| (1..6).map(|id| (id, -1.6)).collect()).collect();
    let crowded = (crowded.clone(), hinted(vec![-1.6; crowded.len()], crowded_top));
    let by_another_key = generate(&VLLM.keyed(&mut rng), 80, &mut rng);
    let with_absurd_hints = (by_another_key.0.clone(), absurd(&by_another_key.0, &mut rng));
    let texts = [crowded, by_another_key, with_absurd_hints];

    for (system, keys) in [
        (VLLM, 2000),
        (SGLANG_DUAL_WIDTH_1, 300),
        (LI_GUMBEL.shrunk(), 300),
        (VLLM_DUAL, 300),
        (SYNTHID, 200),
    ] {
        let detectors: Vec<Detector> =
            (0..keys).map(|_| Detector::new(system.keyed(&mut rng), None)).collect();
        let mut columns = [const { Vec::new() }; 3];
        for detector in detectors {
            for ((ids, options), column) in texts.iter().zip(&mut columns) {
                column.push(detector.detect_tokens(ids, options).unwrap().p_value);
            }
        }
        columns.iter().for_each(|column| assert_valid(column, &system.to_string()));
    }
}

#[test]
fn any_hints_are_valid_under_the_worst_of_many_keys() {
    let tokenizer = support::tokenizer("smollm2");
    let pool = tokenizer.encode(&calibration::long_text(5000)).unwrap();
    for system in [VLLM, VLLM_DUAL, VLLM_WIDTH_2, SGLANG_DUAL_WIDTH_1, TEXTSEAL, OWN_INVERSE] {
        let mut rng = Rng::with_seed(5);
        let texts = shuffled(&pool, 2060, 60, &mut rng);
        let detector = Detector::new(worst_first(system, &tokenizer, &texts[..60], 100).remove(0), None);
        // The same rivals everywhere, as a language's commonest words are.
        let common = hinted(vec![-1.0; 60], vec![pool[..4].iter().map(|&id| (id, -1.8)).collect(); 60]);
        for options in [common, absurd(&texts[0], &mut rng)] {
            assert_valid(&p_values(&detector, &texts[60..], &options), &system.to_string());
        }
    }
}

/// What a model would say that has these ids as its own tokens, and these hints for them.
fn as_text_hints(tokenizer: &Tokenizer, text: &str, logprobs: &[f64], rivals: &[&str]) -> Hints {
    let plain = Detector::new(VLLM.keyed(&mut Rng::with_seed(0)), Some(tokenizer.clone()));
    let ends = plain.detect(text, &pivotmark::Rule::Ars.into()).unwrap().tokens.end;
    Hints {
        text: text.into(),
        logprobs: (0..ends.len()).map(|token| logprobs[token % logprobs.len()] as f32).collect(),
        top_logprobs: vec![-2.0; rivals.len() * ends.len()],
        top_spellings: ends.iter().flat_map(|_| 0..rivals.len() as u32).collect(),
        spellings: rivals.concat().into(),
        spelling_ends: (1..=rivals.len()).map(|count| rivals[..count].concat().len() as u32).collect(),
        ends,
    }
}

fn with_model(effort: f64, hints: Option<Hints>) -> Options {
    Options { model: Some(Model { name: "toy".into(), effort, hints }), ..Options::default() }
}

#[test]
fn hints_for_a_text_line_up_by_bytes_in_any_tokenizer() {
    let text = "The sea is old and the sky is wide and we go out to see it when we can and then go home";
    let (logprobs, rivals) = ([-0.25, -1.0, -3.0], [" dog", " cat", "no such token"]);
    let hints = as_text_hints(&support::tokenizer("smollm2"), text, &logprobs, &rivals);
    for name in ["smollm2", "llama3", "gemma3"] {
        let tokenizer = support::tokenizer(name);
        let ids = tokenizer.encode(text).unwrap();
        let top = rivals[..2].iter().map(|rival| (tokenizer.encode(rival).unwrap()[0], -2.0)).collect();
        let by_ids = hinted((0..ids.len()).map(|token| logprobs[token % 3]).collect(), vec![top; ids.len()]);
        let mut rng = Rng::with_seed(6);
        for _ in 0..20 {
            let detector = Detector::new(VLLM.keyed(&mut rng), Some(tokenizer.clone()));
            let from_text = detector.detect(text, &with_model(0.0, Some(hints.clone()))).unwrap();
            assert_eq!(
                from_text.tokens.score,
                detector.detect_tokens(&ids, &by_ids).unwrap().tokens.score,
                "{name}"
            );
        }
    }
}

#[test]
fn the_model_is_asked_only_where_it_can_change_the_verdict() {
    let essays = support::essays();
    let (detector, marked) = (support::detector(&essays[0]), support::text(&essays[0]));
    let look = |text: &str, options: &Options| detector.detect(text, options).unwrap().second_look.unwrap();
    let ready = with_model(pivotmark::DEFAULT_EFFORT, None);
    assert_eq!(look(marked, &ready).status, SecondLookStatus::NotNeeded);
    assert_eq!(look(marked, &with_model(f64::INFINITY, None)).status, SecondLookStatus::Wanted);
    assert_eq!(look(&calibration::long_text(20_000), &ready).status, SecondLookStatus::Skipped);

    let start = &marked[..marked.floor_char_boundary(60)];
    assert_ne!(detector.detect(start, &ready).unwrap().verdict, Verdict::Found);
    let reading = look(start, &ready).reading.unwrap();
    let hints = as_text_hints(&support::tokenizer("smollm2"), &reading, &[-1.0], &[]);
    let made = look(start, &with_model(0.0, Some(hints.clone())));
    assert_eq!((made.status, made.reading, made.partial), (SecondLookStatus::Made, None, false));

    let ragged = Hints { logprobs: Vec::new(), ..hints.clone() };
    for (text, hints) in [(marked, hints), (start, ragged)] {
        assert_eq!(
            detector.detect(text, &with_model(0.0, Some(hints))).unwrap_err().code(),
            Code::InvalidOption
        );
    }
}

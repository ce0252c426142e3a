//! The samplers mark, and over keys leave the model's distribution as it was.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use fastrand::Rng;
use pivotmark::rule::efficiency::Efficiency;
use pivotmark::scheme::Scheme;
use pivotmark::{Code, Decision, Detector, Options, Rule, Sampling, Verdict, Watermarker};
use support::systems::*;

fn embeddable() -> impl Iterator<Item = System> {
    SYSTEMS
        .into_iter()
        .filter(|system| !system.format.contains("synthid") && !system.format.contains("greenlist"))
}

#[test]
fn over_keys_the_distribution_is_unchanged() {
    const KEYS: usize = 3000;
    let probabilities = [0.5, 0.0, 0.25, 0.15, 0.07, 0.03];
    let logits = probabilities.map(|p: f64| 0.7 * p.ln() + 3.0);
    let mut rng = Rng::with_seed(11);
    for system in embeddable() {
        let mut counts = [0.0; 6];
        for _ in 0..KEYS {
            let mut watermarker = Watermarker::new(system.keyed(&mut rng), rng.u64(..)).unwrap();
            let step = watermarker
                .sample(&logits, &[11, 7, 19, 5], Sampling { temperature: 0.7, top_k: None })
                .unwrap();
            assert!(!matches!(step.decision, Decision::Unmarked));
            counts[step.token as usize] += 1.0;
        }
        let cells = counts.iter().zip(probabilities).filter(|cell| cell.1 > 0.0);
        let chi_squared: f64 =
            cells.map(|(count, p)| (count - p * KEYS as f64).powi(2) / (p * KEYS as f64)).sum();
        let tail_with_four_degrees = (1.0 + chi_squared / 2.0) * (-chi_squared / 2.0).exp();
        assert!(counts[1] == 0.0 && tail_with_four_degrees > 1e-4, "{system}: {counts:?}");
    }
}

#[test]
fn what_it_marks_every_rule_finds() {
    let mut rng = Rng::with_seed(12);
    for system in embeddable() {
        let profile = system.keyed(&mut rng);
        let (mut watermarker, mut ids) = (Watermarker::new(profile.clone(), 0).unwrap(), Vec::new());
        for _ in 0..250 {
            let logits: Vec<f64> = (0..3000).map(|_| -2.2 * rng.f64().ln()).collect();
            ids.push(
                watermarker
                    .sample(&logits, &ids, Sampling { temperature: 1.0, top_k: Some(50) })
                    .unwrap()
                    .token,
            );
        }
        let detector = Detector::new(profile, None);
        for rule in detector.rules() {
            let report = detector.detect_tokens(&ids, &Options { alpha: 1e-3, ..rule.into() }).unwrap();
            // An engine's own tail is not always one to judge by.
            let is_engines_own = rule == Rule::Upstream && report.verdict == Verdict::Uncalibrated;
            assert!(report.verdict == Verdict::Found || is_engines_own, "{system} {rule:?}");
            assert!(report.p_value <= report.alpha, "{system} {rule:?}");
        }
    }
}

#[test]
fn a_repeated_or_incomplete_context_is_sampled_normally() {
    let mut watermarker = Watermarker::new(OWN_GUMBEL.keyed(&mut Rng::with_seed(0)), 0).unwrap();
    let mut picks = |preceding: &[u32]| {
        let tokens =
            (0..50).map(|_| watermarker.sample(&[0.0; 4], preceding, Sampling::default()).unwrap().token);
        tokens.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!([picks(&[1, 2, 3, 4]), picks(&[1, 2, 3]), picks(&[1, 2, 3, 4, 9, 1, 2, 3, 4])], [1, 4, 4]);
}

#[test]
fn other_schemes_are_refused() {
    let error = Watermarker::new(SYNTHID.keyed(&mut Rng::with_seed(0)), 0).err().unwrap();
    assert_eq!(error.code(), Code::UnsupportedProfile);
}

#[test]
fn efficiency_matches_the_papers_table() {
    let rate = |rule, delta| Efficiency::new(&Scheme::GUMBEL, rule, delta, delta).unwrap().rates().rate;
    for (delta, expected) in [(0.1, [0.026503, 0.018081, 0.028785]), (0.5, [0.132454, 0.306853, 0.306853])] {
        for (rule, expected) in [Rule::Ars, Rule::Log, Rule::Opt].into_iter().zip(expected) {
            assert!((rate(rule, delta) - expected).abs() < 1e-6, "{rule:?} at {delta}");
        }
    }
    assert!(
        rate(Rule::Ars, 0.177) > rate(Rule::Log, 0.177) && rate(Rule::Ars, 0.178) < rate(Rule::Log, 0.178)
    );
}

#[test]
fn the_tokens_needed_give_the_power_asked_for() {
    let mut rng = Rng::with_seed(13);
    for (system, scheme, rule) in
        [(OWN_GUMBEL, Scheme::GUMBEL, Rule::Opt), (OWN_INVERSE, Scheme::INVERSE, Rule::Neg)]
    {
        let needed =
            Efficiency::new(&scheme, rule, 0.3, 0.3).unwrap().tokens_needed(1e-3, 0.8).unwrap().unwrap();
        let found = |_: &u32| {
            let profile = system.keyed(&mut rng);
            let (mut watermarker, mut ids) = (Watermarker::new(profile.clone(), 0).unwrap(), vec![0; 4]);
            for step in 0..needed {
                // Fresh tokens at every step, so that no context repeats.
                let logits = [vec![f64::NEG_INFINITY; 2 * step + 1], vec![0.7f64.ln(), 0.3f64.ln()]].concat();
                ids.push(watermarker.sample(&logits, &ids, Sampling::default()).unwrap().token);
            }
            let options = Options { delta: 0.3, alpha: 1e-3, ..rule.into() };
            Detector::new(profile, None).detect_tokens(&ids, &options).unwrap().verdict == Verdict::Found
        };
        let power = (0..1500).filter(found).count() as f64 / 1500.0;
        assert!((power - 0.8).abs() < 0.04, "{scheme:?}: {power} at {needed} tokens");
    }
}

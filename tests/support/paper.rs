//! The experiments of Li et al. (2025), beside their published power at α = 0.05.

use pivotmark::rule::simulation::{Plan, Simulation};
use pivotmark::{Detector, Options, Rule};
use serde_json::Value;

pub const ALPHA: f64 = 0.05;

/// One rule's power at each length.
pub struct Comparison {
    pub rule: String,
    pub lengths: Vec<usize>,
    pub published: Vec<f64>,
    pub ours: Vec<f64>,
    /// Our share of unmarked texts flagged, in a simulation.
    pub type_one: Vec<f64>,
}

impl Comparison {
    pub fn largest_gap(&self) -> f64 {
        self.ours.iter().zip(&self.published).map(|(ours, theirs)| (ours - theirs).abs()).fold(0.0, f64::max)
    }

    /// The published names are "ars" or "opt delta=0.1".
    fn rule(&self) -> (Rule, f64) {
        let (rule, delta) = self.rule.split_once(" delta=").unwrap_or((&self.rule, "0.1"));
        (rule.parse().unwrap(), delta.parse().unwrap())
    }
}

fn published(experiment: &str) -> Vec<Comparison> {
    let all: Value =
        serde_json::from_slice(&std::fs::read(super::shared_path("public/li2025-power.json")).unwrap())
            .unwrap();
    let comparison = |(rule, powers): (&String, &Value)| {
        let mut lengths: Vec<usize> =
            powers.as_object().unwrap().keys().map(|length| length.parse().unwrap()).collect();
        lengths.sort_unstable();
        let published = lengths.iter().map(|length| powers[length.to_string()].as_f64().unwrap()).collect();
        Comparison { rule: rule.clone(), lengths, published, ours: Vec::new(), type_one: Vec::new() }
    };
    all[experiment].as_object().unwrap().iter().map(comparison).collect()
}

pub fn simulation(scheme: &str, trials: u32) -> Vec<Comparison> {
    let mut comparisons = published(&format!("simulation {scheme} deltaMax=0.5"));
    let (rules, lengths) =
        (comparisons.iter().map(Comparison::rule).collect(), comparisons[0].lengths.clone());
    let plan =
        Plan { scheme: scheme.parse().unwrap(), rules, delta_max: 0.5, lengths, alpha: ALPHA, seed: 0 };
    let mut simulation = Simulation::new(plan).unwrap();
    simulation.run(trials);
    for (comparison, curve) in comparisons.iter_mut().zip(simulation.curves()) {
        (comparison.ours, comparison.type_one) = (curve.power, curve.type_one);
    }
    comparisons
}

/// The authors' own texts, with repeats kept as they kept them.
pub fn on_texts(model: &str, scheme: &str, rules: &[&str]) -> Vec<Comparison> {
    let texts =
        super::shared(&format!("public/li2025-{model}-{}.jsonl", scheme.replace("inverse", "transform")));
    let detector = Detector::new(super::profile(&texts[0]), None);
    let mut comparisons = published(&format!("{model} {scheme}"));
    comparisons.retain(|comparison| rules.contains(&comparison.rule.as_str()));
    for comparison in &mut comparisons {
        let (rule, delta) = comparison.rule();
        let options = Options { rule, delta, keep_repeats: true, ..Options::default() };
        let power = |&length: &usize| {
            let p_value = |text: &Value| {
                detector.detect_tokens(&super::ids(text)[..4 + length], &options).unwrap().p_value
            };
            texts.iter().filter(|text| p_value(text) <= ALPHA).count() as f64 / texts.len() as f64
        };
        comparison.ours = comparison.lengths.iter().map(power).collect();
    }
    comparisons
}

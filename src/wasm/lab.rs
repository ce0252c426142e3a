//! Embedding, efficiency and simulation.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{Returned, from_js, random_bytes, set, to_js};
use crate::rule::efficiency::{self, Efficiency};
use crate::rule::{DEFAULT_DELTA, simulation};
use crate::scheme::{LeastFavourable, Scheme};
use crate::{Options, Profile, Sampling, Step, ids_from_numbers};

#[wasm_bindgen]
pub struct Watermarker(crate::Watermarker);

#[wasm_bindgen]
impl Watermarker {
    #[wasm_bindgen(constructor)]
    pub fn new(profile: &str, seed: Option<f64>) -> Returned<Self> {
        let seed = seed.map_or_else(|| random_bytes().map(u64::from_le_bytes), |seed| Ok(seed.to_bits()))?;
        Ok(Self(crate::Watermarker::new(Profile::from_json(profile)?, seed)?))
    }

    pub fn sample(&mut self, logits: &[f64], preceding: &[f64], options: JsValue) -> Returned<u32> {
        Ok(self.step(logits, preceding, options)?.token)
    }

    pub fn explain(&mut self, logits: &[f64], preceding: &[f64], options: JsValue) -> Returned<JsValue> {
        to_js(&self.step(logits, preceding, options)?)
    }

    fn step(&mut self, logits: &[f64], preceding: &[f64], options: JsValue) -> Returned<Step> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Given {
            temperature: Option<f64>,
            top_k: Option<usize>,
        }
        let Given { temperature, top_k } = from_js(options)?;
        let sampling =
            Sampling { temperature: temperature.unwrap_or(Sampling::default().temperature), top_k };
        Ok(self.0.sample(logits, &ids_from_numbers(preceding)?, sampling)?)
    }
}

/// `tokensNeeded` is worked out only with a `power`, since it takes far longer than the rates.
#[wasm_bindgen]
pub fn efficiency(
    scheme: &str,
    rule: &str,
    delta: f64,
    score_delta: f64,
    alpha: Option<f64>,
    power: Option<f64>,
) -> Returned<JsValue> {
    let efficiency = Efficiency::new(&scheme.parse()?, rule.parse()?, delta, score_delta)?;
    let result = to_js(&efficiency.rates())?;
    set(&result, "leastFavourable", to_js(&LeastFavourable::new(delta)?.probabilities())?);
    if let Some(power) = power {
        set(
            &result,
            "tokensNeeded",
            to_js(&efficiency.tokens_needed(alpha.unwrap_or(Options::default().alpha), power)?)?,
        );
    }
    Ok(result)
}

#[wasm_bindgen]
pub fn scores(scheme: &str, rule: &str, delta: Option<f64>, ys: &[f64]) -> Returned<Vec<f64>> {
    Ok(efficiency::scores(&scheme.parse()?, rule.parse()?, delta.unwrap_or(DEFAULT_DELTA), ys)?)
}

#[wasm_bindgen]
pub struct Simulation(simulation::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: JsValue) -> Returned<Self> {
        #[derive(Deserialize)]
        struct GivenRule {
            rule: String,
            delta: Option<f64>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Given {
            scheme: String,
            rules: Vec<GivenRule>,
            delta_max: f64,
            lengths: Vec<usize>,
            alpha: f64,
            seed: f64,
        }
        let Given { scheme, rules, delta_max, lengths, alpha, seed } = from_js(plan)?;
        let rule = |given: &GivenRule| Ok((given.rule.parse()?, given.delta.unwrap_or(DEFAULT_DELTA)));
        let (scheme, rules) =
            (scheme.parse::<Scheme>()?, rules.iter().map(rule).collect::<crate::Result<_>>()?);
        let plan = simulation::Plan { scheme, rules, delta_max, lengths, alpha, seed: seed as u64 };
        Ok(Self(simulation::Simulation::new(plan)?))
    }

    pub fn run(&mut self, trials: u32) -> Returned<JsValue> {
        self.0.run(trials);
        to_js(&self.0.curves())
    }
}

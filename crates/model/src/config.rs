//! A model's `config.json`, as transformers 4 and 5 write it.

use serde_json::Value;

use crate::error::{Error, Result, quote};
use crate::product::MAX_DEPTH;
use crate::vector::LANES;

/// A thread holds about a byte for each, and WebAssembly has 4 GB.
const MAX_WEIGHTS: u64 = 2_000_000_000;
const MAX_LAYERS: usize = 256;
const MAX_VOCABULARY: usize = 1 << 21;

/// The shape of a Llama model.
#[derive(Clone, Debug)]
pub struct Config {
    pub vocabulary: usize,
    pub context: usize,
    pub layers: usize,
    pub hidden: usize,
    pub intermediate: usize,
    pub heads: usize,
    pub key_value_heads: usize,
    pub head_size: usize,
    pub norm_epsilon: f32,
    pub rope_theta: f64,
    /// Whether the embedding table is also the output layer.
    pub tied: bool,
}

impl Config {
    pub fn from_json(json: &str) -> Result<Self> {
        let json: Value =
            serde_json::from_str(json).map_err(|_| Error::invalid("config.json is not whole JSON"))?;
        check_architecture(&json)?;
        let size = |name: &str, limit: usize, default: Option<usize>| {
            let given = json[name].as_u64().and_then(|size| usize::try_from(size).ok());
            let size = if json[name].is_null() { default } else { given };
            size.filter(|size| (1..=limit).contains(size))
                .ok_or_else(|| Error::invalid(format_args!("config.json needs a `{name}` from 1 to {limit}")))
        };
        let hidden = size("hidden_size", MAX_DEPTH, None)?;
        let heads = size("num_attention_heads", MAX_DEPTH, None)?;
        // The defaults are those of transformers' LlamaConfig.
        let rope_theta = json["rope_parameters"]["rope_theta"].as_f64().or(json["rope_theta"].as_f64());
        let config = Self {
            vocabulary: size("vocab_size", MAX_VOCABULARY, None)?,
            context: size("max_position_embeddings", u32::MAX as usize, Some(2048))?,
            layers: size("num_hidden_layers", MAX_LAYERS, None)?,
            hidden,
            intermediate: size("intermediate_size", MAX_DEPTH, None)?,
            heads,
            key_value_heads: size("num_key_value_heads", heads, Some(heads))?,
            head_size: size("head_dim", MAX_DEPTH / heads, Some(hidden / heads))?,
            norm_epsilon: json["rms_norm_eps"].as_f64().unwrap_or(1e-6) as f32,
            rope_theta: rope_theta.unwrap_or(10_000.0),
            tied: json["tie_word_embeddings"] == true,
        };
        config.check_sizes()?;
        Ok(config)
    }

    fn check_sizes(&self) -> Result<()> {
        if !self.heads.is_multiple_of(self.key_value_heads) {
            return Err(Error::invalid("In config.json, `num_key_value_heads` does not divide the heads"));
        }
        if !(self.rope_theta >= 1.0 && self.norm_epsilon > 0.0 && self.norm_epsilon < 1.0) {
            return Err(Error::invalid("In config.json, `rope_theta` or `rms_norm_eps` is out of range"));
        }
        if [self.hidden, self.intermediate, self.head_size].iter().any(|size| !size.is_multiple_of(LANES)) {
            return Err(Error::unsupported("This model has a width that is no multiple of 8"));
        }
        let attention = 2 * (self.heads + self.key_value_heads) * self.head_size;
        let tables = if self.tied { self.vocabulary } else { 2 * self.vocabulary };
        let weights =
            self.hidden as u64 * (tables + self.layers * (attention + 3 * self.intermediate)) as u64;
        if weights > MAX_WEIGHTS {
            return Err(Error::unsupported("This model has over 2 billion weights"));
        }
        Ok(())
    }
}

fn check_architecture(json: &Value) -> Result<()> {
    let refuse =
        |what: &str, name: &str| Err(Error::unsupported(format_args!("This model {what} {}", quote(name))));
    match json["model_type"].as_str() {
        Some("llama") => {}
        Some(other) => return refuse("is of the architecture", other),
        None => return Err(Error::invalid("config.json is not a model's: it has no `model_type`")),
    }
    if let Some(activation) = json["hidden_act"].as_str().filter(|&name| name != "silu") {
        return refuse("has the activation", activation);
    }
    let ropes = [&json["rope_scaling"], &json["rope_parameters"]];
    let mut scalings = ropes.iter().flat_map(|rope| rope["rope_type"].as_str().or(rope["type"].as_str()));
    if let Some(scaling) = scalings.find(|&name| name != "default") {
        return refuse("scales its positions by", scaling);
    }
    let is_set = |name: &&str| !json[name].is_null() && json[name] != false;
    match ["attention_bias", "mlp_bias", "quantization_config"].into_iter().find(is_set) {
        Some(setting) => refuse("has the setting", setting),
        None => Ok(()),
    }
}

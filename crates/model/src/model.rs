//! The forward pass of a Llama model over a whole text.

use std::ops::Range;

use wide::f32x8;

use crate::attention::{Attention, Rotations};
use crate::error::{Error, Result};
use crate::layout::{Layout, TOKENS_PER_PART, Weights};
use crate::matrix::Matrix;
use crate::prediction::{Prediction, Reading};
use crate::product::Rows;
use crate::vector::{LANES, exp, lanes, sum_of_squares};

/// Tokens that go through a layer together. Their activations stay in a core's second-level cache.
const BLOCK: usize = 128;

const NORMS_PER_LAYER: usize = 2;
const MATRICES_PER_LAYER: usize = 7;

/// A model's weights, loaded one part at a time.
pub struct Model {
    layout: Layout,
    /// Those of each layer, and then the last.
    norms: Vec<Vec<f32>>,
    /// Those of each layer, the parts of the embedding table, and those of the output layer if it is another.
    matrices: Vec<Matrix>,
}

impl Model {
    /// A model with none of its parts yet.
    pub fn new(layout: Layout) -> Self {
        Self { layout, norms: Vec::new(), matrices: Vec::new() }
    }

    /// The bytes of the file that [`Self::add_part`] needs next, or `None` once the model is whole.
    pub fn next_part(&self) -> Option<Range<u64>> {
        self.layout.part(self.loaded_parts())
    }

    /// Takes in the next part.
    pub fn add_part(&mut self, bytes: &[u8]) -> Result<()> {
        match self.layout.load_part(self.loaded_parts(), bytes)? {
            Weights::Gains(gains) => self.norms.push(gains),
            Weights::Matrix(matrix) => self.matrices.push(matrix),
        }
        Ok(())
    }

    /// Predicts each of `ids` from the index `from` on. `progress` is told the share of the work that is done.
    pub fn read(&self, ids: &[u32], from: usize, mut progress: impl FnMut(f32)) -> Result<Reading> {
        self.check(ids, from)?;
        let config = &self.layout.config;
        let (layers, tables) = self.matrices.split_at(config.layers * MATRICES_PER_LAYER);
        let table_parts = config.vocabulary.div_ceil(TOKENS_PER_PART);
        let (embeddings, output) = (&tables[..table_parts], &tables[tables.len() - table_parts..]);
        let output_share =
            (output.len() * TOKENS_PER_PART * config.hidden) as f32 / self.layout.weight_bytes() as f32;
        let layers_share = 1.0 - output_share.min(0.5);

        // The last token predicts nothing.
        let embed =
            |&id: &u32| embeddings[id as usize / TOKENS_PER_PART].weights(id as usize % TOKENS_PER_PART);
        let mut states: Vec<f32> = ids[..ids.len() - 1].iter().flat_map(embed).collect();
        let rotations = Rotations::new(config, ids.len().next_multiple_of(LANES));
        self.pad(&mut states);
        let layers = layers.as_chunks().0.iter().zip(self.norms.as_chunks().0);
        for (index, (matrices, norms)) in layers.enumerate() {
            let mut attention = Attention::new(config, &rotations);
            for block in states.chunks_mut(BLOCK * config.hidden) {
                self.run_layer(matrices, norms, &mut attention, block);
            }
            progress(layers_share * (index + 1) as f32 / config.layers as f32);
        }

        states.drain(..(from - 1) * config.hidden);
        self.pad(&mut states);
        let mut reading = Reading::default();
        for (block, tokens) in states.chunks(BLOCK * config.hidden).zip(ids[from..].chunks(BLOCK)) {
            self.predict(output, block, tokens)
                .iter()
                .for_each(|prediction| prediction.write_to(&mut reading));
            let left = (ids.len() - from - reading.logprobs.len()) as f32 / (ids.len() - from) as f32;
            progress(1.0 - (1.0 - layers_share) * left);
        }
        Ok(reading)
    }

    fn loaded_parts(&self) -> usize {
        self.norms.len() + self.matrices.len()
    }

    fn check(&self, ids: &[u32], from: usize) -> Result<()> {
        let (context, vocabulary) = (self.layout.context(), self.layout.vocabulary());
        if self.next_part().is_some() {
            return Err(Error::invalid("The model is not wholly loaded"));
        }
        if ids.len() > context {
            return Err(Error::invalid_ids(format_args!("The model reads at most {context} tokens at once")));
        }
        if !(1..=ids.len()).contains(&from) {
            return Err(Error::invalid_ids("The first token to predict must follow another"));
        }
        if ids.iter().any(|&id| id as usize >= vocabulary) {
            return Err(Error::invalid_ids(format_args!("The model has only {vocabulary} ids")));
        }
        Ok(())
    }

    /// Products take their rows eight at a time.
    fn pad(&self, states: &mut Vec<f32>) {
        states.resize(states.len().next_multiple_of(LANES * self.layout.config.hidden), 0.0);
    }

    fn run_layer(
        &self,
        [query, key, value, attention_output, gate, up, down]: &[Matrix; MATRICES_PER_LAYER],
        [attention_norm, feed_forward_norm]: &[Vec<f32>; NORMS_PER_LAYER],
        attention: &mut Attention,
        states: &mut [f32],
    ) {
        let inputs = self.normalize(states, attention_norm);
        let mixed = attention.attend(query.apply(&inputs), key.apply(&inputs), &value.apply(&inputs));
        add_output(states, attention_output, &mixed, query.outputs());

        // SwiGLU: g · sigmoid(g) · u.
        let inputs = self.normalize(states, feed_forward_norm);
        let mut gated = gate.apply(&inputs);
        for (gates, ups) in gated.as_chunks_mut().0.iter_mut().zip(lanes(&up.apply(&inputs))) {
            let values = f32x8::from_array(*gates);
            *gates = (values / (exp(-values) + 1.0) * ups).to_array();
        }
        add_output(states, down, &gated, gate.outputs());
    }

    /// RMSNorm: x · gain / √(mean of x² + ε).
    fn normalize(&self, states: &[f32], gains: &[f32]) -> Rows {
        let mut normal = Vec::with_capacity(states.len());
        for state in states.chunks_exact(gains.len()) {
            let mean_square = sum_of_squares(state) / gains.len() as f32;
            let inverse = (mean_square + self.layout.config.norm_epsilon).sqrt().recip();
            normal.extend(state.iter().zip(gains).map(|(value, gain)| value * inverse * gain));
        }
        Rows::of(gains.len(), normal.chunks_exact(gains.len()))
    }

    fn predict(&self, output: &[Matrix], states: &[f32], tokens: &[u32]) -> Vec<Prediction> {
        let inputs = self.normalize(states, &self.norms[self.norms.len() - 1]);
        let mut predictions: Vec<_> = tokens.iter().copied().map(Prediction::new).collect();
        for (part, first_id) in output.iter().zip((0..).step_by(TOKENS_PER_PART)) {
            let padding = part.outputs().min(self.layout.vocabulary() - first_id);
            for (prediction, logits) in
                predictions.iter_mut().zip(part.apply(&inputs).chunks_mut(part.outputs()))
            {
                logits[padding..].fill(f32::NEG_INFINITY);
                prediction.add(first_id, logits);
            }
        }
        predictions
    }
}

fn add_output(states: &mut [f32], matrix: &Matrix, inputs: &[f32], width: usize) {
    let outputs = matrix.apply(&Rows::of(width, inputs.chunks_exact(width)));
    states.iter_mut().zip(outputs).for_each(|(state, output)| *state += output);
}

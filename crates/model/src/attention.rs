//! Causal attention with rotary positions and grouped heads, for one block of tokens after another.

use wide::f32x8;

use crate::config::Config;
use crate::product::{Columns, Rows};
use crate::vector::{LANES, exp, lanes, largest};

/// For each position, the sine and cosine of position · θ^(−2i / head size).
pub struct Rotations {
    angles: Vec<(f32, f32)>,
    half: usize,
}

impl Rotations {
    pub fn new(config: &Config, positions: usize) -> Self {
        let half = config.head_size / 2;
        let speed = |pair: usize| libm::pow(config.rope_theta, -(pair as f64) / half as f64) as f32;
        let speeds: Vec<f32> = (0..half).map(speed).collect();
        let at = |position: usize| speeds.iter().map(move |speed| libm::sincosf(position as f32 * speed));
        Self { angles: (0..positions).flat_map(at).collect(), half }
    }

    /// Turns each head of each token. Entry i of a head pairs with entry i of its second half.
    fn turn(&self, tokens: &mut [f32], width: usize, first_position: usize) {
        let angles = self.angles.chunks_exact(self.half).skip(first_position);
        for (token, angles) in tokens.chunks_exact_mut(width).zip(angles) {
            for head in token.chunks_exact_mut(2 * self.half) {
                let (xs, ys) = head.split_at_mut(self.half);
                for ((x, y), (sin, cos)) in xs.iter_mut().zip(ys).zip(angles) {
                    (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
                }
            }
        }
    }
}

/// What one layer has seen of a text so far.
pub struct Attention<'a> {
    config: &'a Config,
    rotations: &'a Rotations,
    /// For each key head, a column for each token.
    keys: Vec<Columns>,
    /// For each entry of each value head, its value at each token.
    values: Vec<Vec<f32>>,
}

impl<'a> Attention<'a> {
    pub fn new(config: &'a Config, rotations: &'a Rotations) -> Self {
        let keys = (0..config.key_value_heads).map(|_| Columns::of(config.head_size, [])).collect();
        Self { config, rotations, keys, values: vec![Vec::new(); config.key_value_heads * config.head_size] }
    }

    /// softmax(q·k / √head size) · v for the next tokens, each over the tokens up to itself.
    pub fn attend(&mut self, mut queries: Vec<f32>, keys: Vec<f32>, values: &[f32]) -> Vec<f32> {
        let &Config { heads, key_value_heads, head_size, .. } = self.config;
        let (width, group) = (heads * head_size, heads / key_value_heads);
        let before = self.keys[0].count();
        self.rotations.turn(&mut queries, width, before);
        self.remember(keys, values);
        let seen = self.keys[0].count();

        let mut mixed = vec![0.0; queries.len()];
        for (key_head, (keys, values)) in self.keys.iter().zip(self.values.chunks(head_size)).enumerate() {
            let values = Columns::of(seen, values.iter().map(Vec::as_slice));
            for head in key_head * group..(key_head + 1) * group {
                let mut weights = Rows::of(head_size, head_of(&queries, width, head, head_size)).times(keys);
                for (token, scores) in weights.chunks_exact_mut(seen).enumerate() {
                    softmax(scores, before + token + 1, (head_size as f32).sqrt().recip());
                }
                let outputs = Rows::of(seen, weights.chunks_exact(seen)).times(&values);
                for (token, output) in mixed.chunks_exact_mut(width).zip(outputs.chunks_exact(head_size)) {
                    token[head * head_size..][..head_size].copy_from_slice(output);
                }
            }
        }
        mixed
    }

    fn remember(&mut self, mut keys: Vec<f32>, values: &[f32]) {
        let width = self.values.len();
        self.rotations.turn(&mut keys, width, self.keys[0].count());
        for (head, columns) in self.keys.iter_mut().enumerate() {
            columns.extend(head_of(&keys, width, head, self.config.head_size));
        }
        for (entry, history) in self.values.iter_mut().enumerate() {
            history.extend(values.chunks_exact(width).map(|token| token[entry]));
        }
    }
}

fn head_of(tokens: &[f32], width: usize, head: usize, size: usize) -> impl Iterator<Item = &[f32]> {
    tokens.chunks_exact(width).map(move |token| &token[head * size..][..size])
}

/// The softmax of the first `visible` scores times `scale`. The others become 0.
fn softmax(scores: &mut [f32], visible: usize, scale: f32) {
    let (scores, future) = scores.split_at_mut(visible.next_multiple_of(LANES));
    future.fill(0.0);
    scores[visible..].fill(f32::NEG_INFINITY);
    let peak = largest(lanes(scores));
    let mut sums = f32x8::ZERO;
    for chunk in scores.as_chunks_mut().0 {
        let weights = exp((f32x8::from_array(*chunk) - peak) * scale);
        sums += weights;
        *chunk = weights.to_array();
    }
    let inverse = sums.reduce_add().recip();
    scores.iter_mut().for_each(|weight| *weight *= inverse);
}

//! A layer's weights in 8¼ bits each.
//!
//! A weight is `scale · multiplier · q`: a float for each output, a byte for each 32 of its inputs, and a
//! signed byte. `multiplier · q` fits 16 bits, so one integer sum runs over all of an output's inputs.
//!
//! The bytes are the same in memory and in a packed file. A panel of eight outputs holds their scales, and then
//! for each group of 32 inputs their multipliers and eight blocks. A block is 16 little-endian words, two for each
//! output. Their low bytes are `q` of the block's first two inputs, and their high bytes of the other two.

use std::array;

use bytemuck::{cast, cast_slice, pod_read_unaligned};
use wide::{f32x8, i16x16};

use crate::product::{Pair, Rows};
use crate::vector::{LANES, lanes, largest, round, sum_of_squares};

const GROUP: usize = 32;
const SCALES_BYTES: usize = LANES * size_of::<f32>();
const BLOCK_BYTES: usize = 4 * LANES;
const GROUP_BYTES: usize = LANES + LANES * GROUP;

const MAX_Q: f32 = 127.0;
const MAX_MULTIPLIER: f32 = 255.0;

/// The most that an output's weights are scaled to in norm. Rounding adds at most √32 / 254 of it and 91, so it stays
/// under 2¹⁶.
const NORM: f32 = 63_000.0;

pub struct Matrix {
    bytes: Vec<u8>,
    inputs: usize,
}

impl Matrix {
    pub fn byte_length(outputs: usize, inputs: usize) -> usize {
        outputs.div_ceil(LANES) * panel_bytes(inputs)
    }

    pub fn from_bytes(bytes: Vec<u8>, inputs: usize) -> Self {
        Self { bytes, inputs }
    }

    /// The bytes of a matrix, from the weights of one output after another. The last panel is padded with zeros.
    pub fn quantize(weights: &[f32], inputs: usize) -> Vec<u8> {
        let mut bytes = vec![0; Self::byte_length(weights.len() / inputs, inputs)];
        for (panel, outputs) in bytes.chunks_mut(panel_bytes(inputs)).zip(weights.chunks(LANES * inputs)) {
            for (place, output) in outputs.chunks(inputs).enumerate() {
                quantize_output(output, panel, place);
            }
        }
        bytes
    }

    /// Padded to a whole panel.
    pub fn outputs(&self) -> usize {
        self.bytes.len() / panel_bytes(self.inputs) * LANES
    }

    /// The outputs for one row after another.
    pub fn apply(&self, rows: &Rows) -> Vec<f32> {
        let outputs = self.outputs();
        let mut product = vec![0.0; rows.count() * outputs];
        let mut panel = Vec::new();
        for index in 0..outputs / LANES {
            let scales = self.widen(index, &mut panel);
            rows.times_panel(&panel, scales, &mut product[index * LANES..], outputs);
        }
        product
    }

    /// The weights of one output, which in an embedding table are a token's vector.
    pub fn weights(&self, output: usize) -> Vec<f32> {
        let mut panel = Vec::new();
        let scale = self.widen(output / LANES, &mut panel).as_array()[output % LANES];
        let integers = panel.iter().flat_map(|step| cast::<_, [i16; 2]>(step[output % LANES]));
        integers.take(self.inputs).map(|integer| f32::from(integer) * scale).collect()
    }

    /// Fills `panel` with `multiplier · q` of eight outputs, and returns their scales.
    fn widen(&self, index: usize, panel: &mut Vec<[Pair; LANES]>) -> f32x8 {
        let length = panel_bytes(self.inputs);
        let (scales, groups) = self.bytes[index * length..][..length].split_at(SCALES_BYTES);
        let groups = groups.as_chunks::<GROUP_BYTES>().0;
        panel.resize(groups.len() * GROUP / 2, [0; LANES]);
        for (group, steps) in groups.iter().zip(panel.as_chunks_mut::<{ GROUP / 2 }>().0) {
            let multipliers = i16x16::from_array(array::from_fn(|lane| group[lane / 2].into()));
            let blocks = group[LANES..].as_chunks::<BLOCK_BYTES>().0;
            for (&block, steps) in blocks.iter().zip(steps.as_chunks_mut().0) {
                let words: i16x16 = cast(block);
                let (low, high): (i16x16, i16x16) = ((words << 8) >> 8, words >> 8);
                *steps = [cast(low * multipliers), cast(high * multipliers)];
            }
        }
        pod_read_unaligned(scales)
    }
}

fn panel_bytes(inputs: usize) -> usize {
    SCALES_BYTES + inputs.div_ceil(GROUP) * GROUP_BYTES
}

fn quantize_output(weights: &[f32], panel: &mut [u8], place: usize) {
    let peak = |weights| largest(lanes(weights).map(f32x8::abs));
    // The largest weight is exact: it gets the largest q, and the largest multiplier that the norm allows.
    let (largest_step, norm) = (peak(weights) / MAX_Q, sum_of_squares(weights).sqrt());
    let top_multiplier = (NORM * largest_step / norm).floor().min(MAX_MULTIPLIER);
    let scale = (largest_step / top_multiplier).max(f32::MIN_POSITIVE);
    let (scales, groups) = panel.split_at_mut(SCALES_BYTES);
    scales.as_chunks_mut().0[place] = scale.to_le_bytes();

    for (weights, group) in weights.chunks(GROUP).zip(groups.as_chunks_mut::<GROUP_BYTES>().0) {
        let multiplier = (peak(weights) / MAX_Q / largest_step * top_multiplier).ceil().max(1.0);
        group[place] = multiplier as u8;
        let inverse = (scale * multiplier).recip();
        let blocks = group[LANES..].as_chunks_mut::<BLOCK_BYTES>().0;
        for (weights, blocks) in lanes(weights).zip(blocks.as_chunks_mut::<2>().0) {
            let rounded = round(weights * inverse);
            for (q, block) in cast_slice::<_, [i32; 4]>(rounded.as_array()).iter().zip(blocks) {
                block.as_chunks_mut().0[place] = [q[0] as u8, q[2] as u8, q[1] as u8, q[3] as u8];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::product::MAX_DEPTH;

    /// The largest error of a product, over the product of the two norms.
    fn error(weights: &[f32], rows: &[f32], inputs: usize) -> f64 {
        let matrix = Matrix::from_bytes(Matrix::quantize(weights, inputs), inputs);
        let product = matrix.apply(&Rows::of(inputs, rows.chunks(inputs)));
        let dot =
            |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>();
        let mut worst = 0.0_f64;
        for (row, outputs) in rows.chunks(inputs).zip(product.chunks(matrix.outputs())) {
            for (column, &output) in weights.chunks(inputs).zip(outputs) {
                assert!(output.is_finite());
                let norms = (dot(row, row) * dot(column, column)).sqrt().max(1e-30);
                worst = worst.max((f64::from(output) - dot(row, column)).abs() / norms);
            }
        }
        worst
    }

    #[test]
    fn products_are_close_for_any_shape() {
        let mut random = fastrand::Rng::with_seed(1);
        for (outputs, inputs) in [(1, 8), (13, 40), (64, 576)] {
            let mut draw = |count| (0..count * inputs).map(|_| random.f32() - 0.5).collect::<Vec<_>>();
            assert!(error(&draw(outputs), &draw(16), inputs) < 0.004);
        }
    }

    #[test]
    fn parallel_vectors_do_not_overflow() {
        let shapes: [fn(usize) -> f32; 5] = [
            |_| 0.0,
            |_| -3.0,
            |index| if index == 5 { 1e4 } else { 0.0 },
            |index| if index % GROUP == 0 { 1.0 } else { 0.51 / MAX_Q },
            |index| index as f32 * 1e-9,
        ];
        for inputs in [8, 576, MAX_DEPTH] {
            let vectors: Vec<f32> =
                shapes.iter().cycle().take(8).flat_map(|&at| (0..inputs).map(at)).collect();
            // Rounding alone can cost √32 / 254 of a norm, and the fourth shape nearly does. An overflow costs 2.
            assert!(error(&vectors, &vectors, inputs) < 0.025);
        }
    }
}

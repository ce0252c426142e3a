//! Arithmetic on eight floats at once.

use std::f32::consts::{LN_2, LOG2_E};

use bytemuck::cast;
use wide::{f32x8, i32x8};

/// Every length and count in a forward pass is a multiple of this.
pub const LANES: usize = 8;

/// 1.5 · 2²³. Adding it to a value under 2²² leaves the nearest integer in the float's low bits, at a fraction of
/// the cost of WebAssembly's saturating conversion.
const ROUNDER: f32x8 = f32x8::splat(12_582_912.0);

/// Smaller powers of e would lead to subnormal floats, which are slow on many processors.
const MAX_EXPONENT: f32x8 = f32x8::splat(40.0);

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;

pub fn lanes(values: &[f32]) -> impl Iterator<Item = f32x8> {
    values.as_chunks::<LANES>().0.iter().map(|&chunk| chunk.into())
}

pub fn sum_of_squares(values: &[f32]) -> f32 {
    lanes(values).fold(f32x8::ZERO, |sum, values| sum + values * values).reduce_add()
}

pub fn largest(values: impl Iterator<Item = f32x8>) -> f32 {
    values.fold(f32x8::splat(f32::NEG_INFINITY), f32x8::fast_max).fast_reduce_max()
}

pub fn round(values: f32x8) -> i32x8 {
    cast::<_, i32x8>(values + ROUNDER) - cast::<_, i32x8>(ROUNDER)
}

/// eˣ = 2ⁿ · eʳ, with r = x − n · ln 2 and eʳ from its series. It is held within e^±40.
/// `wide`'s own takes several times as long, on cases that cannot occur here.
#[inline(always)]
pub fn exp(x: f32x8) -> f32x8 {
    let x = x.fast_max(-MAX_EXPONENT).fast_min(MAX_EXPONENT);
    let n = round(x * LOG2_E);
    let r = x - f32x8::from_i32x8(n) * LN_2;
    let terms = [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let series = terms.into_iter().fold(f32x8::splat(1.0 / 120.0), |sum, term| sum * r + term);
    cast(cast::<_, i32x8>(series) + (n << MANTISSA_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_right_to_five_digits() {
        for x in (-4000..=4000).map(|step| step as f32 / 100.0) {
            assert!((exp(f32x8::splat(x)).as_array()[0] / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
        assert!((0.0..1e-17).contains(&exp(f32x8::splat(f32::NEG_INFINITY)).as_array()[0]));
    }
}

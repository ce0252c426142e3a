//! The generators' pseudorandom functions: integers in, integers out.

pub mod mt19937;
pub mod murmur3;
pub mod philox;
pub mod shuffle;

/// Folds one more word into a 64-bit fingerprint. It tells repeats apart, and is no source of randomness.
#[inline]
pub fn fold(fingerprint: u64, word: u32) -> u64 {
    (fingerprint.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A 64-bit fingerprint of a run of token ids.
#[inline]
pub fn fingerprint(ids: &[u32]) -> u64 {
    ids.iter().fold(0x243f_6a88_85a3_08d3, |state, &id| fold(state, id))
}

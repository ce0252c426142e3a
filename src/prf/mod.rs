//! The generators' pseudorandom functions: integers in, integers out.

pub mod cuda;
pub mod mt19937;
pub mod murmur3;
pub mod philox;
pub mod shuffle;

/// How many words the SIMD loops take at a time.
pub const LANES: usize = 8;

/// A build for size makes `splat` a slow loop, so hot code takes it in a `const` block or ahead of time.
pub type Lanes = wide::u32x8;

/// The words from `start` on, with zeros past the end.
#[inline(always)]
pub fn lanes(words: &[u32], start: usize) -> Lanes {
    let rest = &words[start..];
    rest.first_chunk().map_or_else(|| padded(rest), |&whole| Lanes::from_array(whole))
}

#[cold]
fn padded(words: &[u32]) -> Lanes {
    let mut whole = [0; LANES];
    whole[..words.len()].copy_from_slice(words);
    Lanes::from_array(whole)
}

/// A 64-bit key's low and high words.
pub fn halves(key: u64) -> [u32; 2] {
    [key as u32, (key >> 32) as u32]
}

/// Folds one more word into a 64-bit fingerprint. It tells repeats apart, and is no source of randomness.
#[inline(always)]
pub fn fold(fingerprint: u64, word: u32) -> u64 {
    (fingerprint.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A 64-bit fingerprint of a run of token ids.
#[inline(always)]
pub fn fingerprint(ids: &[u32]) -> u64 {
    ids.iter().fold(0x243f_6a88_85a3_08d3, |state, &id| fold(state, id))
}

//! MurmurHash3 x86_32 with seed 0, over whole little-endian words.

/// The hash of `words`.
#[inline(always)]
pub fn murmur3(words: &[u32]) -> u32 {
    let mut state = words.iter().fold(0u32, |state, word| {
        let mixed = word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
        (state ^ mixed).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64)
    });
    state ^= 4 * words.len() as u32;
    state = (state ^ (state >> 16)).wrapping_mul(0x85eb_ca6b);
    state = (state ^ (state >> 13)).wrapping_mul(0xc2b2_ae35);
    state ^ (state >> 16)
}

//! Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), on eight counters at once.

use super::Lanes;

/// The four output words for each lane's counter and key.
#[inline(always)]
pub fn philox([mut a, mut b, mut c, mut d]: [Lanes; 4], [mut low, mut high]: [Lanes; 2]) -> [Lanes; 4] {
    let multipliers = [const { Lanes::splat(0xd251_1f53) }, const { Lanes::splat(0xcd9e_8d57) }];
    for _ in 0..10 {
        // Given constants, LLVM swaps wasm's widening multiply for a 64-bit one, which x86 has to emulate.
        let &[first, second] = std::hint::black_box(&multipliers);
        let ((a_low, a_high), (c_low, c_high)) = (a.mul_keep_low_high(first), c.mul_keep_low_high(second));
        [a, b, c, d] = [c_high ^ b ^ low, c_low, a_high ^ d ^ high, a_low];
        [low, high] = [low + const { Lanes::splat(0x9e37_79b9) }, high + const { Lanes::splat(0xbb67_ae85) }];
    }
    [a, b, c, d]
}

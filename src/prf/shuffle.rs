//! `torch.randperm` on the CPU: whole, or one entry at a time without the array.
//!
//! Step i swaps entries i and i + xᵢ mod (n − i). Each function takes the untempered words x.

use std::ops::Range;

use super::mt19937::{Stream, temper};
use super::{LANES, Lanes, lanes};

/// The whole permutation of `0..size`.
pub fn permutation(words: &[u32], size: u32) -> Vec<u32> {
    let mut entries: Vec<u32> = (0..size).collect();
    for step in 0..size {
        entries.swap(step as usize, target(words, size, step) as usize);
    }
    entries
}

#[inline]
fn target(words: &[u32], size: u32, step: u32) -> u32 {
    step + temper(words[step as usize]) % (size - step)
}

/// The hash of Kirchenbauer et al.'s code: one plus an entry of a shuffled table.
pub struct TableHash(Vec<u32>);

impl TableHash {
    const SIZE: u32 = 1_000_003;

    /// The hash whose table `seed` shuffles.
    pub fn new(seed: u32) -> Self {
        Self(permutation(Stream::new(seed).untempered(Self::SIZE as usize), Self::SIZE))
    }

    /// The hash of `x`.
    pub fn hash(&self, x: i64) -> i64 {
        i64::from(self.0[x.rem_euclid(Self::SIZE.into()) as usize]) + 1
    }
}

/// Follows single entries through shuffles of one size.
pub struct Tracer {
    size: u32,
    /// For each step, the inverse mod 2³² of the odd part of n − i, and the largest quotient by that part.
    /// A multiple of n − i times the first is at most the second, which rules steps out without a division.
    inverses: Vec<u32>,
    quotients: Vec<u32>,
}

impl Tracer {
    const BLOCK: u32 = 128;

    /// A tracer for shuffles of `0..size`.
    pub fn new(size: u32) -> Self {
        let odd_parts = (1..=size).rev().map(|left| left >> left.trailing_zeros());
        let invert =
            |odd: u32| (0..4).fold(odd, |x, _| x.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(x))));
        Self {
            size,
            inverses: odd_parts.clone().map(invert).collect(),
            quotients: odd_parts.map(|odd| u32::MAX / odd).collect(),
        }
    }

    /// Entry `index` of the permutation. It needs `index + 1` words.
    pub fn entry(&self, words: &[u32], index: u32) -> u32 {
        let mut position = target(words, self.size, index);
        for block in Self::blocks(0..index).rev() {
            if self.may_target(words, block.clone(), position) {
                for step in block.rev() {
                    if target(words, self.size, step) == position {
                        position = step;
                    }
                }
            }
        }
        position
    }

    /// Whether `value` is among the first `words.len()` entries.
    pub fn is_in_front(&self, words: &[u32], value: u32) -> bool {
        let (mut position, mut step, front) = (value, 0, words.len() as u32);
        loop {
            let steps = step..front.min(position + 1);
            let targets_it = |step: u32| target(words, self.size, step) == position;
            let suspects =
                Self::blocks(steps).filter(|block| self.may_target(words, block.clone(), position));
            if suspects.flatten().any(targets_it) {
                return true;
            }
            if position >= front {
                return false;
            }
            (step, position) = (position + 1, target(words, self.size, position));
        }
    }

    fn blocks(steps: Range<u32>) -> impl DoubleEndedIterator<Item = Range<u32>> {
        let end = steps.end;
        steps.step_by(Self::BLOCK as usize).map(move |start| start..end.min(start + Self::BLOCK))
    }

    /// It also looks at a few steps past the end of `steps`, which can only cause a false alarm.
    #[inline(always)]
    fn may_target(&self, words: &[u32], steps: Range<u32>, position: u32) -> bool {
        let mut distances =
            Lanes::splat(position - steps.start) - Lanes::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let mut hits = Lanes::ZERO;
        for start in (steps.start as usize..steps.end as usize).step_by(LANES) {
            let product = (temper(lanes(words, start)) - distances) * lanes(&self.inverses, start);
            hits |= product.simd_le(lanes(&self.quotients, start));
            distances -= Lanes::splat(LANES as u32);
        }
        hits.any()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tracing_agrees_with_the_whole_shuffle() {
        for size in [2, 3, 64, 65, 1000, 1024] {
            let mut stream = Stream::new(size);
            let words = stream.untempered(size as usize);
            let (whole, tracer, front) = (permutation(words, size), Tracer::new(size), size as usize / 3);
            for index in 0..size {
                assert_eq!(tracer.entry(words, index), whole[index as usize]);
                assert_eq!(tracer.is_in_front(&words[..front], index), whole[..front].contains(&index));
            }
        }
    }
}

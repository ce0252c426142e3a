//! `torch.randperm` on the CPU: whole, or one entry at a time without the array.
//!
//! Step i swaps entries i and i + xᵢ mod (n − i). Each function takes the untempered words x.

use std::ops::Range;

use super::cuda::{Gpu, Shuffle};
use super::mt19937::{Stream, temper, temper_lanes};
use super::{LANES, Lanes};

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

    /// The hash whose table a GPU shuffles, for each x below `count`.
    pub fn on_gpu(gpu: Gpu, seed: u64, count: u32) -> Self {
        Self(Shuffle::new(gpu, Self::SIZE).front(seed, count))
    }

    /// The hash of `x`.
    pub fn hash(&self, x: i64) -> i64 {
        i64::from(self.0[x.rem_euclid(self.0.len() as i64) as usize]) + 1
    }
}

/// Follows single entries through shuffles of one size.
pub struct Tracer {
    size: u32,
    /// For each step, eight at a time: the inverse mod 2³² of the odd part of n − i, and the largest quotient by
    /// that part. A multiple of n − i times the first is at most the second, which rules steps out with no division.
    tests: Vec<[Lanes; 2]>,
}

impl Tracer {
    const BLOCK: u32 = 2048;

    /// A tracer for shuffles of `0..size`.
    pub fn new(size: u32) -> Self {
        let odd_parts: Vec<u32> = (1..=size).rev().map(|left| left >> left.trailing_zeros()).collect();
        let invert =
            |odd: u32| (0..4).fold(odd, |x, _| x.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(x))));
        let test =
            |odd: &[u32; LANES]| [odd.map(invert), odd.map(|odd| u32::MAX / odd)].map(Lanes::from_array);
        Self { size, tests: odd_parts.as_chunks().0.iter().map(test).collect() }
    }

    /// Entry `index` of the permutation. It needs `index + 1` words.
    pub fn entry(&self, words: &[u32], index: u32) -> u32 {
        // Walking back from `index`, the entry came from wherever the last step to target its position was.
        let (mut position, mut end) = (target(words, self.size, index), index);
        while end > 0 {
            let start = (end - 1) / Self::BLOCK * Self::BLOCK;
            match self.steps_onto(words, start..end, position).last() {
                Some(&step) => (position, end) = (step, step),
                None => end = start,
            }
        }
        position
    }

    /// Whether `value` is among the first `words.len()` entries.
    pub fn is_in_front(&self, words: &[u32], value: u32) -> bool {
        let (mut position, mut step, front) = (value, 0, words.len() as u32);
        while step < front {
            let end = (step + Self::BLOCK).min(front).min(position + 1);
            if !self.steps_onto(words, step..end, position).is_empty() {
                return true;
            }
            if end > position {
                position = target(words, self.size, position);
            }
            step = end;
        }
        false
    }

    /// Those of `steps` that target `position`. There is seldom one.
    fn steps_onto(&self, words: &[u32], steps: Range<u32>, position: u32) -> Vec<u32> {
        let mut found = Vec::new();
        let mut check = |suspects: Range<u32>| {
            let suspects = suspects.start.max(steps.start)..suspects.end.min(steps.end);
            found.extend(suspects.filter(|&step| target(words, self.size, step) == position));
        };
        let first = steps.start as usize / LANES;
        let mut step = (first * LANES) as u32;
        let mut distances = Lanes::splat(position - step) - Lanes::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let groups = words[step as usize..steps.end as usize].as_chunks().0;
        for (&group, &[inverses, quotients]) in groups.iter().zip(&self.tests[first..]) {
            if ((temper_lanes(Lanes::from_array(group)) - distances) * inverses).simd_le(quotients).any() {
                check(step..step + LANES as u32);
            }
            distances -= const { Lanes::splat(LANES as u32) };
            step += LANES as u32;
        }
        check(step..steps.end);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tracing_agrees_with_the_whole_shuffle() {
        for size in [2, 3, 64, 65, 1000, 1024, 7001] {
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

//! PyTorch's CUDA generator, just after `manual_seed`, as `DistributionTemplates.h` and `Randperm.cu` have it.
//!
//! A GPU runs T threads at once. Thread i mod T draws entry i in lap ⌊i / T⌋, and one Philox block serves four laps
//! of 32-bit draws or two of 64-bit ones. So a tensor of more than T entries depends on the GPU.

use std::ops::Range;

use super::philox::philox;
use super::{LANES, Lanes, halves};

/// A GPU, by its T.
#[derive(Clone, Copy)]
pub struct Gpu {
    pub threads: u32,
}

impl Gpu {
    /// One that draws any tensor in one lap.
    pub const LARGE: Self = Self { threads: u32::MAX };

    /// The first `count` entries of `randint(0, 2)`.
    pub fn bits(self, seed: u64, count: u32) -> Vec<u8> {
        self.draw(seed, 0..count, 1).into_iter().map(|word| word as u8 & 1).collect()
    }

    /// The draws of `entries`, each made of `words` 32-bit words: one or two.
    fn draw(self, seed: u64, entries: Range<u32>, words: u32) -> Vec<u64> {
        let (key, mut draws) = (halves(seed).map(Lanes::splat), Vec::with_capacity(entries.len() + LANES));
        let mut entry = entries.start;
        while entry < entries.end {
            let (lap, thread) = (entry / self.threads, entry % self.threads);
            let (block, word) = (Lanes::splat(lap * words / 4), (lap * words % 4) as usize);
            let in_lap = (self.threads - thread).min(entries.end - entry);
            let mut threads = Lanes::splat(thread) + Lanes::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
            for _ in 0..in_lap.div_ceil(LANES as u32) {
                let output = philox([block, Lanes::ZERO, threads, Lanes::ZERO], key);
                let (high, low) = (output[word].as_array(), output[word + words as usize - 1].as_array());
                draws
                    .extend(high.iter().zip(low).map(|(&high, &low)| u64::from(high) << 32 | u64::from(low)));
                threads += const { Lanes::splat(LANES as u32) };
            }
            entry += in_lap;
            draws.truncate((entry - entries.start) as usize);
        }
        draws
    }
}

/// `torch.randperm`, which sorts the values by random keys. A second shuffle breaks ties, which are too rare to matter.
pub struct Shuffle {
    gpu: Gpu,
    size: u32,
    /// How many bits of each key are sorted on.
    bits: u32,
}

impl Shuffle {
    /// Shuffles of `0..size`.
    pub fn new(gpu: Gpu, size: u32) -> Self {
        // PyTorch takes enough bits to leave a nine in ten chance of no tie.
        let n = f64::from(size);
        Self { gpu, size, bits: (n - (6.0 * n * n + 1.0) / (12.0 * 0.9f64.ln())).log2().ceil() as u32 }
    }

    fn keys(&self, seed: u64, values: Range<u32>) -> Vec<u64> {
        let mut keys = self.gpu.draw(seed, values, 2);
        // Short keys are drawn from the range of a 32-bit integer, less its last value.
        if self.bits <= 32 {
            keys.iter_mut().for_each(|key| *key %= u64::from(u32::MAX));
        }
        keys.iter_mut().for_each(|key| *key &= (1 << self.bits) - 1);
        keys
    }

    /// The first `count` entries of the permutation.
    pub fn front(&self, seed: u64, count: u32) -> Vec<u32> {
        let value_bits = self.size.ilog2() + 1;
        let last = self.key_at(f64::from(count) + doubt(count.into()));
        let keyed = self.keys(seed, 0..self.size).into_iter().zip(0..);
        let mut front: Vec<u64> =
            keyed.filter(|&(key, _)| key <= last).map(|(key, value)| key << value_bits | value).collect();
        front.sort_unstable();
        front.into_iter().take(count as usize).map(|entry| (entry % (1 << value_bits)) as u32).collect()
    }

    /// Whether `value` is among the first `count` entries.
    ///
    /// Its own key nearly always tells. `all_keys` keeps the others, for the next close call under the same seed.
    pub fn is_in_front(&self, seed: u64, value: u32, count: u32, all_keys: &mut Vec<u64>) -> bool {
        let (key, count) = (self.keys(seed, value..value + 1)[0], f64::from(count));
        let doubt = doubt(count * (1.0 - count / f64::from(self.size)));
        if !(self.key_at(count - doubt)..=self.key_at(count + doubt)).contains(&key) {
            return key < self.key_at(count);
        }
        if all_keys.is_empty() {
            *all_keys = self.keys(seed, 0..self.size);
        }
        (all_keys.iter().filter(|&&other| other < key).count() as f64) < count
    }

    /// The key whose mean rank is `rank`.
    fn key_at(&self, rank: f64) -> u64 {
        (rank / f64::from(self.size) * (1u64 << self.bits) as f64) as u64
    }
}

/// How far a binomial rank with this variance may lie from its mean. A token falls on the wrong side for lying
/// further less than once in 10⁹ times.
fn doubt(variance: f64) -> f64 {
    5.0 * variance.sqrt() + 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Word `word` of the block for one counter.
    fn word(seed: u64, block: u32, thread: u32, word: u32) -> u64 {
        let output = philox([block, 0, thread, 0].map(Lanes::splat), halves(seed).map(Lanes::splat));
        output[word as usize].as_array()[0].into()
    }

    #[test]
    fn later_laps_take_later_words_and_blocks() {
        let (seed, threads) = (0x1234_5678_9abc_def0, 13);
        let (bits, pairs) = (Gpu { threads }.bits(seed, 150), Gpu { threads }.draw(seed, 0..150, 2));
        for entry in 0..150 {
            let (lap, thread) = (entry / threads, entry % threads);
            assert_eq!(u64::from(bits[entry as usize]), word(seed, lap / 4, thread, lap % 4) & 1);
            let half = |half: u32| word(seed, lap / 2, thread, lap % 2 * 2 + half);
            assert_eq!(pairs[entry as usize], half(0) << 32 | half(1));
        }
    }

    #[test]
    fn a_t4_differs_on_a_fifth_of_the_default_table() {
        let [small, large] = [Gpu { threads: 40_960 }, Gpu::LARGE].map(|gpu| gpu.bits(0, 1 << 16));
        assert_eq!(small.iter().zip(large).filter(|&(&a, b)| a != b).count(), 12_426);
    }

    #[test]
    fn keys_grow_with_the_vocabulary() {
        assert_eq!([32_000, 50_272, 151_936].map(|size| Shuffle::new(Gpu::LARGE, size).bits), [33, 34, 37]);
    }

    #[test]
    fn the_short_cuts_agree_with_the_whole_sort() {
        for (size, threads) in [(2, 512), (700, 512), (50_272, 40_960)] {
            let (shuffle, count, mut all_keys) = (Shuffle::new(Gpu { threads }, size), size / 2, Vec::new());
            let (keys, mut whole) = (shuffle.keys(7, 0..size), (0..size).collect::<Vec<_>>());
            whole.sort_by_key(|&value| keys[value as usize]);
            assert_eq!(shuffle.front(7, count), whole[..count as usize]);
            for (rank, &value) in (0..).zip(&whole) {
                assert_eq!(shuffle.is_in_front(7, value, count, &mut all_keys), rank < count);
            }
        }
    }
}

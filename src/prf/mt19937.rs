//! MT19937 as PyTorch's CPU generator uses it, with random access to its outputs.

use std::ops::{BitAnd, BitXorAssign, Shl, Shr};

use super::{LANES, Lanes};

const STATE: usize = 624;
const SHIFT: usize = 397;

/// The outputs for one seed. They are made on demand, and tempered only when read.
#[derive(Default)]
pub struct Stream {
    seed: Option<u32>,
    /// The seeded state, then every twisted word. The buffer outlives a seed: only `valid` words are current.
    words: Vec<u32>,
    valid: usize,
}

impl Stream {
    /// The stream of `seed`.
    pub fn new(seed: u32) -> Self {
        let mut stream = Self::default();
        stream.reseed(seed);
        stream
    }

    /// Switches to `seed`, and keeps the work done if that is the current one.
    pub fn reseed(&mut self, seed: u32) {
        if self.seed.replace(seed) == Some(seed) {
            return;
        }
        self.words.resize(self.words.len().max(STATE), 0);
        let mut word = seed;
        for (slot, next) in self.words[..STATE].iter_mut().zip(1..) {
            *slot = word;
            word = (word ^ (word >> 30)).wrapping_mul(1_812_433_253).wrapping_add(next);
        }
        self.valid = STATE;
    }

    /// The first `count` outputs, before [`temper`].
    pub fn untempered(&mut self, count: usize) -> &[u32] {
        let end = STATE + count.next_multiple_of(LANES);
        self.words.resize(self.words.len().max(end), 0);
        for start in (self.valid..end).step_by(LANES) {
            let window: &mut [u32; STATE + LANES] =
                self.words[start - STATE..].first_chunk_mut().expect("resized");
            let at = |offset: usize| {
                Lanes::from_array(*window[offset..].first_chunk().expect("inside the window"))
            };
            let (second, top_bit, one) = (at(1), const { Lanes::splat(1 << 31) }, const { Lanes::splat(1) });
            let joined = (at(0) & top_bit) | (second & !top_bit);
            let twisted: Lanes = at(SHIFT)
                ^ (joined >> 1)
                ^ ((Lanes::ZERO - (second & one)) & const { Lanes::splat(0x9908_b0df) });
            *window.last_chunk_mut().expect("inside the window") = twisted.to_array();
        }
        self.valid = self.valid.max(end);
        &self.words[STATE..STATE + count]
    }

    /// Output number `index`, from 0.
    pub fn output(&mut self, index: u32) -> u32 {
        temper(self.untempered(index as usize + 1)[index as usize])
    }

    /// Entry `index` of `torch.rand`.
    pub fn rand(&mut self, index: u32) -> f64 {
        f64::from(self.output(index) % RAND_LEVELS) / f64::from(RAND_LEVELS)
    }
}

/// How many values `torch.rand` takes.
const RAND_LEVELS: u32 = 1 << 24;

const MASKS: [u32; 2] = [0x9d2c_5680, 0xefc6_0000];

/// Turns a word of state into an output.
#[inline(always)]
pub fn temper(word: u32) -> u32 {
    temper_with(word, MASKS)
}

#[inline(always)]
pub fn temper_lanes(words: Lanes) -> Lanes {
    temper_with(words, const { [Lanes::splat(MASKS[0]), Lanes::splat(MASKS[1])] })
}

#[inline(always)]
fn temper_with<Word>(mut word: Word, [first_mask, second_mask]: [Word; 2]) -> Word
where
    Word: Copy + BitXorAssign + BitAnd<Output = Word> + Shl<u32, Output = Word> + Shr<u32, Output = Word>,
{
    word ^= word >> 11;
    word ^= (word << 7) & first_mask;
    word ^= (word << 15) & second_mask;
    word ^= word >> 18;
    word
}

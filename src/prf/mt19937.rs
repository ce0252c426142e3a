//! MT19937 as PyTorch's CPU generator uses it, with random access to its outputs.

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
        let end = STATE + count;
        self.words.resize(self.words.len().max(end), 0);
        while self.valid < end {
            // No word of a run this short depends on another, so the loop vectorizes.
            let run = (end - self.valid).min((STATE - SHIFT) / 8 * 8);
            let (done, fresh) = self.words.split_at_mut(self.valid);
            let state = &done[self.valid - STATE..];
            let sources = state[..run].iter().zip(&state[1..=run]).zip(&state[SHIFT..SHIFT + run]);
            for (word, ((first, second), far)) in fresh[..run].iter_mut().zip(sources) {
                let joined = (first & 0x8000_0000) | (second & 0x7fff_ffff);
                *word = far ^ (joined >> 1) ^ ((second & 1).wrapping_neg() & 0x9908_b0df);
            }
            self.valid += run;
        }
        &self.words[STATE..end]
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

/// Turns a word of state into an output.
#[inline(always)]
pub fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    word ^ (word >> 18)
}

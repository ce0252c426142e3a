//! The pivots of a text, and the two ways in which formats walk it.

use crate::prf::fold;
use crate::prf::mt19937::Stream;

/// One entry per token.
#[derive(Default)]
pub struct Pivots {
    /// The pivot; NaN where the context is incomplete.
    pub y: Vec<f64>,
    /// Key B's pivot, or a tournament's tally. Empty for other schemes.
    pub extra: Vec<f64>,
    /// A fingerprint of what the hash read. Tokens that agree here share their pseudorandom number.
    pub reads: Vec<u64>,
    /// The tokens for which the hash fails: their pivot ignores the key, or follows another token's.
    pub unreliable: Vec<usize>,
}

/// The seed of one token's MT19937 stream.
#[derive(Clone, Copy)]
pub struct Seed {
    pub value: u32,
    pub keyed: bool,
}

impl Seed {
    /// The seed `key · factor`, which a factor of 0 strips of its key.
    pub fn product(key: i64, factor: i64) -> Self {
        Self { value: key.wrapping_mul(factor) as u32, keyed: factor != 0 }
    }
}

impl Pivots {
    /// Calls `draw(context, token)`, which gives the pivot and what was read, on each token in turn.
    #[inline(always)]
    pub fn by_window(ids: &[u32], width: usize, mut draw: impl FnMut(&[u32], u32) -> (f64, u64)) -> Self {
        let mut pivots = Self::blank(ids.len());
        let slots = pivots.y.iter_mut().zip(&mut pivots.reads).skip(width);
        for ((y, read), window) in slots.zip(ids.windows(width + 1)) {
            (*y, *read) = draw(&window[..width], window[width]);
        }
        pivots
    }

    /// Calls `draw(stream, token)` once for each distinct seed and token, so that each stream is made once.
    pub fn by_seed(
        ids: &[u32],
        width: usize,
        seed: impl Fn(&[u32], u32) -> Seed,
        draw: impl Fn(&mut Stream, u32) -> f64,
    ) -> Self {
        let mut pivots = Self::blank(ids.len());
        let mut queue = Vec::with_capacity(ids.len());
        for (window, index) in ids.windows(width + 1).zip(width..) {
            let seed = seed(&window[..width], window[width]);
            queue.push((u64::from(seed.value) << 32 | u64::from(window[width]), index));
            pivots.unreliable.extend((!seed.keyed).then_some(index));
        }
        queue.sort_unstable();
        let mut stream = Stream::default();
        for alike in queue.chunk_by(|a, b| a.0 == b.0) {
            let (seed, token) = ((alike[0].0 >> 32) as u32, alike[0].0 as u32);
            stream.reseed(seed);
            let y = draw(&mut stream, token);
            for &(_, index) in alike {
                (pivots.y[index], pivots.reads[index]) = (y, fold(fold(0, seed), token));
            }
        }
        pivots
    }

    fn blank(count: usize) -> Self {
        Self { y: vec![f64::NAN; count], reads: vec![0; count], ..Self::default() }
    }
}

/// The tokens at which a hash that is linear in the ids moves by a step that it took lately.
///
/// Two of such a hash's pivots correlate by an amount that the step between them sets. In ids that climb evenly,
/// those correlations all point one way.
pub fn even_steps(ids: &[u32], width: usize, hash: impl Fn(&[u32], u32) -> i64) -> Vec<usize> {
    let (mut last, mut recent, mut found) = (0i64, [0; 8], Vec::new());
    for (window, index) in ids.windows(width + 1).zip(width..) {
        let value = hash(&window[..width], window[width]);
        let step = value.wrapping_sub(std::mem::replace(&mut last, value));
        found.extend(recent.contains(&step).then_some(index));
        recent[index % recent.len()] = step;
    }
    found
}

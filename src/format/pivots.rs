//! The pivots of a text, and the two ways in which formats walk it.

use crate::prf::fold;
use crate::prf::mt19937::Stream;
use crate::scheme::{Cell, Scheme};

/// One entry per token.
#[derive(Default)]
pub struct Pivots {
    /// The pivot; NaN where the context is incomplete.
    pub y: Vec<f64>,
    /// Key B's pivot, where a token may have used either of two keys.
    pub y_key_b: Option<Vec<f64>>,
    /// The weighted sum of a tournament's bits.
    pub tally: Option<Vec<u16>>,
    /// A fingerprint of what the hash read. Tokens that agree here share their pseudorandom number.
    pub reads: Vec<u64>,
    /// The tokens, in order, for which the hash fails: their pivot ignores the key, or follows another token's.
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
            queue.push(((seed.value, window[width]), index));
            pivots.unreliable.extend((!seed.keyed).then_some(index));
        }
        queue.sort_unstable();
        let mut stream = Stream::default();
        for alike in queue.chunk_by(|a, b| a.0 == b.0) {
            let (seed, token) = alike[0].0;
            stream.reseed(seed);
            let y = draw(&mut stream, token);
            for &(_, index) in alike {
                (pivots.y[index], pivots.reads[index]) = (y, fold(fold(0, seed), token));
            }
        }
        pivots
    }

    /// The cell that each token's pivot falls in.
    pub fn cells(&self, scheme: &Scheme) -> Vec<Cell> {
        match (&self.tally, &self.y_key_b) {
            (Some(tally), _) => tally.clone(),
            (_, Some(y_key_b)) => {
                self.y.iter().zip(y_key_b).map(|(&a, &b)| Scheme::dual_cell(a, b)).collect()
            }
            _ => scheme.cells(&self.y),
        }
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
    /// Enough for ids that climb in a short cycle, as the cells of a table's rows do.
    const REMEMBERED: usize = 8;
    let (mut last, mut recent, mut found) = (0i64, [0; REMEMBERED], Vec::new());
    for (window, index) in ids.windows(width + 1).zip(width..) {
        let value = hash(&window[..width], window[width]);
        let step = value.wrapping_sub(std::mem::replace(&mut last, value));
        found.extend(recent.contains(&step).then_some(index));
        recent[index % recent.len()] = step;
    }
    found
}

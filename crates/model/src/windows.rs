//! How a long text is cut up. The cuts depend on its length alone, so the number of threads changes no result.

/// The most tokens of a text that a model on the device reads at once. Attention costs the square of it.
pub const WINDOW_TOKENS: usize = 1024;

/// The share of a full window that only leads up to its new tokens is one over this.
const OVERLAP_DIVISOR: usize = 8;

/// The tokens `start..end` are read after the prompt, and those from `from` on are predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The first token that is read.
    pub start: usize,
    /// The first token that no earlier window predicts.
    pub from: usize,
    /// One past the last token.
    pub end: usize,
}

/// The fewest windows of at most `size` tokens that predict each of `tokens` once. They are equally long, so that
/// threads finish together.
///
/// ```
/// use pivotmark_model::{Window, windows};
///
/// let expected = [Window { start: 0, from: 0, end: 714 }, Window { start: 586, from: 714, end: 1300 }];
/// assert_eq!(windows(1300, 1024), expected);
/// ```
pub fn windows(tokens: usize, size: usize) -> Vec<Window> {
    if tokens <= size {
        return Vec::from_iter((tokens > 0).then_some(Window { start: 0, from: 0, end: tokens }));
    }
    let overlap = size / OVERLAP_DIVISOR;
    let count = (tokens - overlap).div_ceil((size - overlap).max(1));
    let start = |index: usize| ((tokens - overlap) as u64 * index as u64 / count as u64) as usize;
    let window = |index| Window {
        start: start(index),
        from: if index == 0 { 0 } else { start(index) + overlap },
        end: start(index + 1) + overlap,
    };
    (0..count).map(window).collect()
}

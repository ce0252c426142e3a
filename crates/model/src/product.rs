//! Matrix products in 16-bit integers, where nearly all of the time goes.
//!
//! WebAssembly's `i32x4.dot_i16x8_s` does eight products at once, twice what floats manage. Each vector is
//! scaled by its L2 norm, so by Cauchy–Schwarz no sum overflows: |x·y| ≤ ‖x‖‖y‖ < 2¹⁵ · 2¹⁶.
//! Integer sums are exact, so their order cannot change a result.

use bytemuck::cast;
use wide::{f32x8, i16x8, i16x16, i32x8};

use crate::vector::{LANES, lanes, round, sum_of_squares};

/// The longest vector. Rounding adds at most √32,768 / 2 < 91 to its norm.
pub const MAX_DEPTH: usize = 1 << 15;

/// The norm to which a vector is scaled. After rounding it is under 2¹⁵, so each entry fits 16 bits.
const NORM: f32 = 32_600.0;

/// Rows multiplied at once. Their sums take eight registers.
const TILE: usize = if cfg!(target_feature = "avx2") { 8 } else { 4 };

/// Two neighbouring 16-bit entries of a vector.
pub type Pair = i32;

/// The left side of a product.
pub type Rows = Vectors<TILE>;

/// The right side of a product, when it is not a matrix of weights.
pub type Columns = Vectors<LANES>;

/// Vectors of one length as 16-bit integers, in bands of `N` whose pairs are interleaved.
pub struct Vectors<const N: usize> {
    pairs: Vec<[Pair; N]>,
    /// What each vector's integers must be multiplied by.
    scales: Vec<f32>,
    depth: usize,
}

impl<const N: usize> Vectors<N> {
    pub fn of<'a>(depth: usize, vectors: impl IntoIterator<Item = &'a [f32]>) -> Self {
        let mut all = Self { pairs: Vec::new(), scales: Vec::new(), depth };
        all.extend(vectors);
        all
    }

    pub fn extend<'a>(&mut self, vectors: impl IntoIterator<Item = &'a [f32]>) {
        let vectors = vectors.into_iter();
        self.pairs.reserve(vectors.size_hint().0 / N * self.depth / 2);
        vectors.for_each(|vector| self.push(vector));
    }

    fn push(&mut self, vector: &[f32]) {
        let (band, place) = (self.scales.len() / N * self.depth / 2, self.scales.len() % N);
        self.pairs.resize(band + self.depth / 2, [0; N]);
        let scale = (sum_of_squares(vector).sqrt() / NORM).max(f32::MIN_POSITIVE);
        self.scales.push(scale);
        let inverse = f32x8::splat(scale.recip());
        for (values, steps) in lanes(vector).zip(self.pairs[band..].as_chunks_mut::<4>().0) {
            let pairs: [Pair; 4] = cast(i16x8::from_i32x8_saturate(round(values * inverse)));
            for (step, pair) in steps.iter_mut().zip(pairs) {
                step[place] = pair;
            }
        }
    }

    pub fn count(&self) -> usize {
        self.scales.len()
    }

    fn bands(&self) -> impl Iterator<Item = (&[[Pair; N]], &[f32; N])> {
        self.pairs.chunks_exact(self.depth / 2).zip(self.scales.as_chunks().0)
    }
}

impl Rows {
    /// The dot product of each row with each column, row after row.
    pub fn times(&self, columns: &Columns) -> Vec<f32> {
        let mut product = vec![0.0; self.count() * columns.count()];
        for (index, (panel, &scales)) in columns.bands().enumerate() {
            self.times_panel(panel, scales.into(), &mut product[index * LANES..], columns.count());
        }
        product
    }

    /// Writes each row's products with a panel of eight columns to `product`, `stride` apart.
    #[inline(never)]
    pub fn times_panel(&self, panel: &[[Pair; LANES]], scales: f32x8, product: &mut [f32], stride: usize) {
        for (band, (tile, row_scales)) in self.bands().enumerate() {
            let mut sums = [i32x8::ZERO; TILE];
            // Do not unroll this. V8 hoists the loads, runs out of registers and loses two fifths of the speed.
            for (rows, &columns) in tile.iter().zip(panel) {
                for (sum, &row) in sums.iter_mut().zip(rows) {
                    *sum += cast::<_, i16x16>(i32x8::splat(row)).dot(cast(columns));
                }
            }
            for (row, (sum, &row_scale)) in sums.into_iter().zip(row_scales).enumerate() {
                let values = f32x8::from_i32x8(sum) * scales * row_scale;
                product[(band * TILE + row) * stride..][..LANES].copy_from_slice(values.as_array());
            }
        }
    }
}

//! A sum's tail by exponentially tilted convolution, for sums too short or lumpy for the saddlepoint.

use std::f64::consts::TAU;

use num_complex::Complex64;

use super::{Law, Sum};

/// The lattice has this many points for each √(number of terms), so that rounding them all stays a small part of
/// the sum's deviation.
const POINTS_PER_ROOT_TERM: f64 = 400.0;
/// A discrete law errs upward anyway, and so can do with a coarser lattice than a continuous one.
const FEWEST_POINTS_IF_DISCRETE: usize = 1 << 11;
const FEWEST_POINTS: usize = 1 << 14;
const MOST_POINTS: usize = 1 << 18;
/// The lattice is circular. It reaches this many standard deviations and longest jumps each way, so that next to
/// nothing wraps round.
const REACH_IN_DEVIATIONS: f64 = 6.0;
const REACH_IN_JUMPS: f64 = 1.5;
/// Splitting n atoms between neighbours moves their sum by at most √n / 2 points in deviation. This is 2.5 of those.
const SMEAR_PER_ROOT_TERM: f64 = 1.25;
/// An atom that all the draws together meet less often than this is left out.
const NEVER_MET: f64 = 1e-7;

/// ln P(sum ≥ `s`) = K(θ) + ln E_θ[exp(−θ·sum); sum ≥ `s`], with the law of the tilted sum from an FFT.
pub fn ln_tail(sum: &Sum, s: f64) -> f64 {
    // A score that settles the event by itself settles it at any size. Clamping those keeps the lattice fine.
    let (least, most) = (sum.total(Law::min), sum.total(Law::max));
    let clamp = |law: &Law| law.clamped(law.max() - 2.0 * (most - s), law.min() + 2.0 * (s - least));
    let laws: Vec<Law> = sum.parts.iter().map(|part| clamp(part.0)).collect();
    let sum = Sum::new(laws.iter().zip(&sum.parts).map(|(law, part)| (law, part.1)));

    // Tilting moves the tail to the middle of the lattice, where rounding errors are relative.
    let theta = sum.saddlepoint(s).0.max(0.0);
    let [k, mean, variance, ..] = sum.cumulants(theta);
    let tilted: Vec<_> = sum.parts.iter().map(|&(law, count)| tilt(law, theta, count)).collect();

    let terms = sum.total(|_| 1.0);
    let discrete = laws.iter().any(|law| law.gap > 0.0);
    let size = ((POINTS_PER_ROOT_TERM * terms.sqrt()) as usize).next_power_of_two();
    let size = size.clamp(if discrete { FEWEST_POINTS_IF_DISCRETE } else { FEWEST_POINTS }, MOST_POINTS);
    let longest_jump = tilted.iter().flatten().map(|atom| atom.0.abs()).fold(0.0, f64::max);
    let step = 2.0
        * (REACH_IN_DEVIATIONS * variance.sqrt() + REACH_IN_JUMPS * longest_jump + (s - mean).abs())
        / size as f64;

    let fourier = Fourier::new(size);
    let mut product = vec![Complex64::ONE; size];
    for (atoms, &(_, count)) in tilted.iter().zip(&sum.parts) {
        let spectrum = fourier.transform(on_lattice(atoms, step, size));
        product.iter_mut().zip(spectrum).for_each(|(all, one)| *all *= one.powu(count as u32).conj());
    }
    let masses = fourier.transform(product);

    // The lattice smears each atom. Starting lower keeps all of a real atom at s in the tail.
    let smear = if discrete { 0.5 + terms.min(SMEAR_PER_ROOT_TERM * terms.sqrt()) } else { 0.0 };
    let start = (s - mean) / step - smear;
    let tail: f64 = (start.floor() as i64..size as i64 / 2)
        .map(|point| {
            let share = (point as f64 + 0.5 - start).clamp(0.0, 1.0);
            let mass = masses[point.rem_euclid(size as i64) as usize].re / size as f64;
            share * mass * (-theta * step * point as f64).exp()
        })
        .sum();
    // Chernoff's bound holds whatever the lattice does.
    let chernoff = k - theta * s;
    if tail > 0.0 { (k - theta * mean + tail.ln()).min(chernoff) } else { chernoff }
}

/// The tilted law as (distance from its mean, mass), less the atoms that `count` draws will not meet.
fn tilt(law: &Law, theta: f64, count: usize) -> Vec<(f64, f64)> {
    let [k, mean, ..] = law.cumulants(theta);
    let atoms =
        law.atoms().iter().map(|&(value, ln_mass)| (value - mean, (ln_mass + theta * value - k).exp()));
    atoms.filter(|atom| atom.1 * count as f64 > NEVER_MET).collect()
}

/// Splits each atom between its two neighbours on a circular lattice, which keeps the mean.
fn on_lattice(atoms: &[(f64, f64)], step: f64, size: usize) -> Vec<Complex64> {
    let mut lattice = vec![Complex64::ZERO; size];
    for &(value, mass) in atoms {
        let below = (value / step).floor();
        let upper_share = value / step - below;
        let index = (below as i64).rem_euclid(size as i64) as usize;
        lattice[index].re += mass * (1.0 - upper_share);
        lattice[(index + 1) % size].re += mass * upper_share;
    }
    lattice
}

/// A radix-2 transform. A general FFT library would double the size of the wasm file.
struct Fourier {
    roots: Vec<Complex64>,
}

impl Fourier {
    fn new(size: usize) -> Self {
        let root = |k: usize| (TAU * k as f64 / size as f64).sin_cos();
        Self { roots: (0..size / 2).map(root).map(|(sin, cos)| Complex64::new(cos, -sin)).collect() }
    }

    fn transform(&self, mut values: Vec<Complex64>) -> Vec<Complex64> {
        let (size, bits) = (values.len(), values.len().ilog2());
        for i in 0..size {
            let reversed = i.reverse_bits() >> (usize::BITS - bits);
            if i < reversed {
                values.swap(i, reversed);
            }
        }
        for half in (0..bits).map(|level| 1 << level) {
            for block in values.chunks_exact_mut(2 * half) {
                let (evens, odds) = block.split_at_mut(half);
                let roots = self.roots.iter().step_by(size / (2 * half));
                for ((even, odd), root) in evens.iter_mut().zip(odds).zip(roots) {
                    let turned = *odd * root;
                    (*even, *odd) = (*even + turned, *even - turned);
                }
            }
        }
        values
    }
}

//! The likelihood ratio of every class of token in every cell, and the law of a sum of their logarithms.

use std::sync::OnceLock;

use super::search::{Ratios, STRENGTHS, Strength};
use crate::prior::{Class, GRID, Mixture, NOT_COUNTED};
use crate::scheme::{Cell, Scheme, tournament};
use crate::stats::{Law, Sum};

/// No one token counts for more than this, for or against. It keeps the search's running sums finite.
const RATIO_LIMITS: (f64, f64) = (1e-6, 1e6);

/// With more cells than this, scores are rounded to multiples of [`SCORE_STEP`], so that each class's law has few
/// values and its tail is quick. The tail is that of the rounded scores, so it stays exact.
const MANY_CELLS: usize = 256;
const SCORE_STEP: f32 = 1.0 / 16.0;

#[derive(Clone, Copy)]
struct Entry {
    /// ln L.
    score: f32,
    /// L at each strength of the search.
    ratios: Ratios,
}

pub struct Table {
    /// P(cell | unmarked).
    null: Vec<f64>,
    /// A row for each class, with an entry for each cell.
    entries: Vec<Entry>,
    /// The law of each class's score in unmarked text.
    laws: Vec<OnceLock<Law>>,
}

impl Table {
    /// One class for each prior on p, the probability that the model gave the token:
    ///
    /// L(cell) = Σₚ prior(p) · P(cell | marked, p) / P(cell | unmarked).
    pub fn of_priors(scheme: &Scheme, priors: impl Iterator<Item = Mixture>) -> Self {
        let null = scheme.null_cells();
        // A coarse pivot has cells that never occur, and cells whose mass differs from the continuous one's.
        let smooth =
            if let Scheme::Gumbel { .. } = scheme { Scheme::GUMBEL.null_cells() } else { null.clone() };
        let ratios_given = |p: f64| -> Vec<f64> {
            let ratio = |(marked, unmarked): (f64, &f64)| marked / unmarked.max(f64::MIN_POSITIVE);
            scheme.marked_cells(p).into_iter().zip(&smooth).map(ratio).collect()
        };
        let by_probability = GRID.map(ratios_given);
        let row = |prior: Mixture| {
            let mixed = |cell: usize| {
                prior.iter().zip(&by_probability).map(|(mass, ratios)| mass * ratios[cell]).sum()
            };
            let ratios: Vec<f64> = (0..null.len()).map(mixed).collect();
            STRENGTHS.map(|strength| match scheme {
                Scheme::Tournament { .. } => {
                    with_mean_one(&tournament::straightened(&ratios, &null, strength.factor()), &null)
                }
                _ => at_strength(&ratios, &null, strength),
            })
        };
        let rows: Vec<_> = priors.map(row).collect();
        Self::new(null, rows)
    }

    /// One class for each list of ratios.
    pub fn of_ratios(null: Vec<f64>, classes: impl Iterator<Item = Vec<f64>>) -> Self {
        let row = |ratios: Vec<f64>| STRENGTHS.map(|strength| at_strength(&ratios, &null, strength));
        let rows = classes.map(row).collect();
        Self::new(null, rows)
    }

    /// `rows` has the classes after [`NOT_COUNTED`], whose ratio is always 1.
    fn new(null: Vec<f64>, rows: Vec<[Vec<f64>; STRENGTHS.len()]>) -> Self {
        let mut entries = vec![Entry { score: 0.0, ratios: [1.0; STRENGTHS.len()] }; null.len()];
        for row in &rows {
            entries.extend((0..null.len()).map(|cell| {
                let ratios = row.each_ref().map(|ratios| ratios[cell] as f32);
                let exact = ratios[0].ln();
                let rounded = (exact / SCORE_STEP).round() * SCORE_STEP;
                Entry { score: if null.len() > MANY_CELLS { rounded } else { exact }, ratios }
            }));
        }
        Self { laws: vec![OnceLock::new(); 1 + rows.len()], null, entries }
    }

    /// Each token's score and ratios.
    pub fn look_up(&self, classes: &[Class], cells: &[Cell]) -> (Vec<f32>, Vec<Ratios>) {
        let (mut scores, mut ratios) = (vec![0.0; classes.len()], vec![Ratios::default(); classes.len()]);
        let slots = scores.iter_mut().zip(&mut ratios);
        for ((score, ratios), (&class, &cell)) in slots.zip(classes.iter().zip(cells)) {
            let entry = self.entry(class, cell);
            (*score, *ratios) = (entry.score, entry.ratios);
        }
        (scores, ratios)
    }

    /// The scores alone.
    pub fn scores(&self, classes: impl Iterator<Item = Class>, cells: &[Cell]) -> Vec<f32> {
        classes.zip(cells).map(|(class, &cell)| self.entry(class, cell).score).collect()
    }

    #[inline(always)]
    fn entry(&self, class: Class, cell: Cell) -> Entry {
        self.entries[usize::from(class) * self.null.len() + usize::from(cell)]
    }

    /// ln P(Σ scores ≥ `sum`) for unmarked tokens of these classes.
    pub fn ln_tail(&self, classes: &[Class], sum: f64) -> f64 {
        let mut counts = [0; 1 << Class::BITS];
        classes.iter().for_each(|&class| counts[usize::from(class)] += 1);
        counts[usize::from(NOT_COUNTED)] = 0;
        let present = (0..self.laws.len()).filter(|&class| counts[class] > 0);
        Sum::new(present.map(|class| (self.law(class), counts[class]))).ln_tail(sum)
    }

    fn law(&self, class: usize) -> &Law {
        self.laws[class].get_or_init(|| {
            let row = &self.entries[class * self.null.len()..];
            Law::discrete(row.iter().zip(&self.null).map(|(entry, &mass)| (entry.score.into(), mass)))
        })
    }
}

/// The ratios, scaled so that Σ P(cell | unmarked) · L(cell) = 1. The search's bound needs that.
fn with_mean_one(ratios: &[f64], null: &[f64]) -> Vec<f64> {
    let mean: f64 = ratios.iter().zip(null).map(|(ratio, mass)| ratio * mass).sum();
    ratios.iter().map(|ratio| (ratio / mean).clamp(RATIO_LIMITS.0, RATIO_LIMITS.1)).collect()
}

/// 1 − m + m·Lˢ / E[Lˢ]: the ratio at sharpness s, when a token is marked only with chance m. Its mean is still 1.
fn at_strength(ratios: &[f64], null: &[f64], Strength { marked, sharpness, .. }: Strength) -> Vec<f64> {
    let sharpened: Vec<f64> =
        ratios.iter().map(|&ratio| if sharpness == 1.0 { ratio } else { ratio.powf(sharpness) }).collect();
    with_mean_one(&sharpened, null).iter().map(|ratio| 1.0 - marked + marked * ratio).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::format::Profile;
    use crate::prior;
    use crate::rule::auto::hinted;

    /// Each scheme's table for the text alone, and for the best and the worst hints.
    fn tables() -> impl Iterator<Item = (Scheme, Table)> {
        let systems = [
            r#""vllm", "config": {"key": 1}"#,
            r#""vllm", "config": {"key": 1, "algorithm": "dual_key_gumbel"}"#,
            r#""textseal", "config": {"secret_key": 1}"#,
            r#""li2025", "config": {"seed": 1, "method": "transform", "vocab_size": 1000}"#,
            r#""synthid", "config": {"keys": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}"#,
            r#""transformers-greenlist", "config": {"hashing_key": 1, "vocab_size": 1000, "device": "cpu"}"#,
        ];
        systems.into_iter().flat_map(|system| {
            let watermark = Profile::from_json(&format!(r#"{{"format": {system}}}"#)).unwrap().watermark;
            let from_text = Table::of_priors(&watermark.scheme, prior::mixtures());
            [
                from_text,
                hinted::table(&watermark.scheme, hinted::grid(&watermark), 0),
                hinted::table(&watermark.scheme, hinted::grid(&watermark), 3),
            ]
            .map(|table| (watermark.scheme.clone(), table))
        })
    }

    #[test]
    fn every_ratio_has_mean_one_in_unmarked_text() {
        for (scheme, table) in tables() {
            for row in table.entries.chunks(table.null.len()) {
                for strength in 0..STRENGTHS.len() {
                    let terms = row
                        .iter()
                        .zip(&table.null)
                        .map(|(entry, mass)| f64::from(entry.ratios[strength]) * mass);
                    let mean: f64 = terms.sum();
                    assert!((mean - 1.0).abs() < 1e-6, "{scheme:?}: {mean}");
                }
            }
        }
    }

    /// Draws each token's cell as if it were marked, and weighs the draw back. It shares only the table with `ln_tail`.
    fn sampled_tail(table: &Table, classes: &[Class], sum: f64, rng: &mut Rng) -> f64 {
        const SAMPLES: usize = 40_000;
        let rows: Vec<&[Entry]> = table.entries.chunks(table.null.len()).collect();
        let cumulative = |row: &&[Entry]| -> Vec<f64> {
            let masses = row.iter().zip(&table.null).map(|(entry, mass)| f64::from(entry.ratios[0]) * mass);
            masses.scan(0.0, |total, mass| Some(*total + mass).inspect(|&next| *total = next)).collect()
        };
        let cumulatives: Vec<Vec<f64>> = rows.iter().map(cumulative).collect();
        let mut sample = |_| {
            let (mut total, mut weight) = (0.0, 1.0);
            for class in classes.iter().map(|&class| usize::from(class)) {
                let draw = rng.f64() * cumulatives[class][table.null.len() - 1];
                let entry = rows[class][cumulatives[class].partition_point(|&below| below <= draw)];
                (total, weight) = (total + f64::from(entry.score), weight / f64::from(entry.ratios[0]));
            }
            if total >= sum { weight } else { 0.0 }
        };
        (0..SAMPLES).map(&mut sample).sum::<f64>() / SAMPLES as f64
    }

    #[test]
    fn tails_match_importance_sampling() {
        let mut rng = Rng::with_seed(0);
        for (scheme, table) in tables() {
            for count in [12, 40, 150] {
                let classes: Vec<Class> = (0..count).map(|_| rng.u8(1..table.laws.len() as u8)).collect();
                // What a marked text scores on average, which is where the draws fall.
                let marked_mean = |&class: &Class| -> f64 {
                    let entries = (0..).zip(&table.null).map(|(cell, mass)| (table.entry(class, cell), mass));
                    entries.map(|(entry, mass)| f64::from(entry.ratios[0] * entry.score) * mass).sum()
                };
                let sum = classes.iter().map(marked_mean).sum();
                let ratio =
                    table.ln_tail(&classes, sum).exp() / sampled_tail(&table, &classes, sum, &mut rng);
                // Few cells make a sum lumpy, and its tail then errs upward.
                let most = if table.null.len() == 2 { 2.5 } else { 1.4 };
                assert!((0.93..most).contains(&ratio), "{scheme:?}, {count} tokens: {ratio}");
            }
        }
    }
}

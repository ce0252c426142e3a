//! The second look's classes, cells and tables: from a language model's hints, with [rivals](crate::scheme::rivals)
//! where the hash allows them.

use super::table::Table;
use crate::format::{Pivots, Watermark, Zeta};
use crate::prf::{fingerprint, fold, halves};
use crate::prior::hints::{self, Hinted, JointPrior, RIVAL_PARTS, RIVALS};
use crate::prior::{Class, FIRST_HINTED, GRID, NOT_COUNTED, blend};
use crate::rule::selection::Seen;
use crate::scheme::rivals::{self, Grid};
use crate::scheme::{Cell, Scheme};

/// The `coin` that makes a sampler use each of two keys.
const COINS: [f64; 2] = [1.0, 0.0];

/// Rivals need independent, continuous numbers within a context, which a nearly linear hash does not give.
pub fn grid(watermark: &Watermark) -> Option<Grid> {
    match watermark.scheme {
        _ if watermark.overdispersion > 1.0 => None,
        Scheme::Gumbel { levels: None } => Some(Grid::FINE),
        Scheme::DualGumbel { .. } => Some(Grid::COARSE),
        _ => None,
    }
}

/// L(cell) = Σ prior(p, f) · P(cell | marked, p, f) / P(cell | unmarked), for one guess at the scheme and one
/// quality of hints.
pub fn table(scheme: &Scheme, grid: Option<Grid>, quality: usize) -> Table {
    let priors = hints::joint_priors(quality);
    let Some(grid) = grid else {
        return Table::of_priors(scheme, priors.map(|prior| blend(prior.map(|mixture| (1.0, mixture)))));
    };
    let null = grid.masses(1.0, 0.0);
    let components = RIVAL_PARTS.map(|part| GRID.map(|p| grid.masses(p, part)));
    let ratios = |prior: JointPrior| -> Vec<f64> {
        let mut marked = vec![0.0; null.len()];
        for (&weight, masses) in
            prior.as_flattened().iter().zip(components.as_flattened()).filter(|pair| *pair.0 > 0.0)
        {
            marked.iter_mut().zip(masses).for_each(|(sum, mass)| *sum += weight * mass);
        }
        marked.iter().zip(&null).map(|(marked, unmarked)| marked / unmarked).collect()
    };
    let &Scheme::DualGumbel { share_b } = scheme else {
        return Table::of_ratios(null.clone(), priors.map(ratios));
    };
    // One key marked the token, and the other's numbers are as in unmarked text.
    let either = |ratios: Vec<f64>| pairs(&ratios, |a, b| (1.0 - share_b) * a + share_b * b);
    Table::of_ratios(pairs(&null, |a, b| a * b), priors.map(ratios).map(either))
}

fn pairs(values: &[f64], combine: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))).map(|(a, b)| combine(a, b)).collect()
}

/// Each token's class and cell. `counted` has the classes of the first look.
///
/// Every number must count once. So rivals are scored only where a context first occurs, and a later token whose
/// number a rival has used is not counted.
pub fn classes_and_cells(
    watermark: &Watermark,
    ids: &[u32],
    hinted: &Hinted,
    counted: &[Class],
    pivots: &Pivots,
) -> (Vec<Class>, Vec<Cell>) {
    let hinted_class = |token: usize, classes: &[Class]| {
        if hints::applies_to(counted[token]) { classes[token] } else { counted[token] }
    };
    let Some(grid) = grid(watermark) else {
        let classes = (0..ids.len()).map(|token| hinted_class(token, &hinted.with_rivals)).collect();
        return (classes, pivots.cells(&watermark.scheme));
    };

    let (mut classes, mut cells) = (vec![NOT_COUNTED; ids.len()], vec![0; ids.len()]);
    let (mut seeds, mut numbers) =
        (Seen::with_room_for(ids.len()), Seen::with_room_for((1 + RIVALS) * ids.len()));
    for token in watermark.width..ids.len() {
        let context = &ids[token - watermark.width..token];
        let seed = fingerprint(&halves(watermark.prf.seed(context)));
        let is_first = seeds.insert(seed);
        if counted[token] == NOT_COUNTED || !numbers.insert(fold(seed, ids[token])) {
            continue;
        }
        let rivals = &hinted.rivals[token];
        let has_numbers = rivals.iter().all(|rival| watermark.vocab_size.is_none_or(|size| rival.0 < size));
        let with_rivals = is_first && has_numbers && !rivals.is_empty();
        classes[token] = hinted_class(token, if with_rivals { &hinted.with_rivals } else { &hinted.alone });

        let rival_ids: Vec<u32> = rivals
            .iter()
            .filter(|_| with_rivals && classes[token] >= FIRST_HINTED)
            .map(|rival| rival.0)
            .collect();
        for &id in &rival_ids {
            numbers.insert(fold(seed, id));
        }
        for (column, coin) in [&pivots.y].into_iter().chain(&pivots.y_key_b).zip(COINS) {
            // A class without rivals has the same ratio in all their bins, so any bin serves.
            let rivals_pivot =
                match (!rival_ids.is_empty()).then(|| watermark.prf.zeta(context, &rival_ids, coin)) {
                    Some(Some(Zeta::Gumbel { uniforms })) => {
                        rivals::pivot(&uniforms, rivals.iter().map(|rival| rival.1))
                    }
                    Some(_) => unreachable!("every Gumbel-max format gives its uniforms"),
                    None => 0.0,
                };
            cells[token] = cells[token] * grid.size() as Cell + grid.cell(-column[token].ln(), rivals_pivot);
        }
    }
    (classes, cells)
}

//! The fitted table, `fitted.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::features::Index;
use super::{Class, FITTED, Mixture};

/// A weight of this size moves a token up one class.
pub const CLASS_STEP: i32 = 8;

/// The file's contents.
#[derive(Serialize, Deserialize)]
pub struct Fitted {
    pub words: Vec<String>,
    /// Each pair is numbered first · words + second. These are the gaps between those numbers.
    pub pair_gaps: Vec<usize>,
    /// One for each slot. Their sum says how surprising a token is.
    pub weights: Vec<i8>,
    /// The same, for ids without a tokenizer.
    pub weights_for_ids: Vec<i8>,
    /// The prior of each class.
    pub mixtures: [Mixture; FITTED as usize],
}

/// Room for any `u16` slot, so that a look-up needs no bounds check.
type Weights = Box<[i8; 1 << 16]>;

pub struct Model {
    pub index: Index,
    pub weights: Weights,
    pub weights_for_ids: Weights,
    pub mixtures: [Mixture; FITTED as usize],
}

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let fitted: Fitted =
        serde_json::from_str(include_str!("fitted.json")).expect("fitted.json is well formed");
    let padded = |weights: &[i8]| {
        let mut table = Box::new([0; 1 << 16]);
        table[..weights.len()].copy_from_slice(weights);
        table
    };
    Model {
        index: Index::new(&fitted.words, &fitted.pair_gaps),
        weights: padded(&fitted.weights),
        weights_for_ids: padded(&fitted.weights_for_ids),
        mixtures: fitted.mixtures,
    }
});

/// The class, from 0, of a token whose weights add up to `surprise`.
#[inline(always)]
pub fn level(surprise: i32) -> Class {
    (surprise.div_euclid(CLASS_STEP) + i32::from(FITTED / 2) + 1).clamp(0, i32::from(FITTED) - 1) as Class
}

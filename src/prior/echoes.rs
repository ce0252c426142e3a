//! How much of the text just before each token has occurred lately. Models are sure of what they repeat.

use std::hint::select_unpredictable;

use crate::prf::fold;

/// The longest run that is looked up. A longer echo is inferred from unbroken ones of this length.
pub const LONGEST: usize = 4;
/// An essay's worth of tokens. What lies further back may be by another hand.
const MEMORY: usize = 1024;
const SLOTS: usize = 1 << 12;

#[derive(Clone, Copy, Default)]
pub struct Echo {
    /// The length of the longest run that ends at this token and also ended earlier.
    pub length: u8,
    /// The number of bits in the distance to this token's last use; 0 if it has none.
    pub distance: u8,
}

impl Echo {
    pub const DISTANCES: usize = MEMORY.ilog2() as usize + 1;
}

pub fn find(ids: &[u32]) -> Vec<Echo> {
    // For each run length: a run's tag above the position where it last ended. A collision only forgets a run.
    let mut last_seen = Box::new([[0u32; SLOTS]; LONGEST]);
    let mut echoes = vec![Echo::default(); ids.len()];
    let (mut runs, mut length) = ([0u64; LONGEST], 0u8);
    for ((echo, &id), position) in echoes.iter_mut().zip(ids).zip(MEMORY as u32..) {
        runs = [fold(1, id), fold(runs[0], id), fold(runs[1], id), fold(runs[2], id)];
        let mut since = |run: usize| {
            let now = ((runs[run] >> 20) as u32 & 0xffff_0000).wrapping_add(position);
            now.wrapping_sub(std::mem::replace(&mut last_seen[run][(runs[run] >> 52) as usize], now))
        };
        let recent = |distance: u32| u8::from((distance as usize) < MEMORY);
        let distance = since(0);
        let found = recent(distance) + recent(since(1)) + recent(since(2)) + recent(since(3));
        length = select_unpredictable(found == LONGEST as u8, found.max(length.saturating_add(1)), found);
        *echo = Echo { length, distance: recent(distance) * (32 - distance.leading_zeros() as u8) };
    }
    echoes
}

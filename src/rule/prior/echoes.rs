//! How much of the text just before each token has occurred lately. Models are sure of what they repeat.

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
    let mut last_seen = vec![[0u32; SLOTS]; LONGEST];
    let (mut runs, mut length) = ([0u64; LONGEST], 0u8);
    let echo = |(&id, position): (&u32, u32)| {
        runs = std::array::from_fn(|shorter| fold(if shorter == 0 { 1 } else { runs[shorter - 1] }, id));
        let distances: [u32; LONGEST] = std::array::from_fn(|run| {
            let stamp = (runs[run] >> 20) as u32 & 0xffff_0000;
            let slot = &mut last_seen[run][(runs[run] >> 52) as usize];
            let now = stamp.wrapping_add(position);
            now.wrapping_sub(std::mem::replace(slot, now))
        });
        let recent = distances.map(|distance| (distance as usize) < MEMORY);
        let found = recent.iter().zip(1..).fold(0, |longest, (&seen, run)| if seen { run } else { longest });
        length = if found == LONGEST as u8 { found.max(length.saturating_add(1)) } else { found };
        Echo { length, distance: if recent[0] { 32 - distances[0].leading_zeros() as u8 } else { 0 } }
    };
    ids.iter().zip(MEMORY as u32..).map(echo).collect()
}

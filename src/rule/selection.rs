//! Which tokens count: each pseudorandom number once, and nothing that is excluded.

use serde_repr::{Deserialize_repr, Serialize_repr};

/// Whether a token was scored, or why not. In JSON it is the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize_repr, Deserialize_repr)]
#[repr(u8)]
pub enum Status {
    /// It is in the statistic.
    Scored = 0,
    /// Too few tokens precede it.
    NoContext = 1,
    /// Its pseudorandom number came earlier.
    Repeat = 2,
    /// It is part of an excluded text.
    Excluded = 3,
    /// The engine's own detector stops before it.
    PastLimit = 4,
}

/// Marks each token from `first` on as scored, or as a repeat if its fingerprint came earlier.
pub fn select(reads: &[u64], first: usize, skip_repeats: bool, excluded: &[bool]) -> Vec<Status> {
    let mut statuses = vec![Status::NoContext; first.min(reads.len())];
    statuses.resize(reads.len(), Status::Scored);
    if skip_repeats {
        let mut seen = Seen::with_room_for(reads.len());
        for (status, &read) in statuses.iter_mut().zip(reads).skip(first) {
            *status = if seen.insert(read) { Status::Scored } else { Status::Repeat };
        }
    }
    for (status, _) in statuses.iter_mut().zip(excluded).filter(|pair| *pair.1) {
        *status = Status::Excluded;
    }
    statuses
}

pub fn scored_tokens(statuses: &[Status]) -> Vec<usize> {
    (0..statuses.len()).filter(|&token| statuses[token] == Status::Scored).collect()
}

pub fn count_scored(statuses: &[Status]) -> usize {
    statuses.iter().filter(|&&status| status == Status::Scored).count()
}

/// A set of fingerprints that keeps 31 bits of each beside its slot number, so that it stays in cache.
/// About one new token in 10⁹ passes for a repeat, which only leaves it out.
pub struct Seen {
    slots: Vec<u32>,
    shift: u32,
}

impl Seen {
    pub fn with_room_for(count: usize) -> Self {
        /// Up to this size a set can afford to be seven eighths empty, which makes the first probe predictable.
        const SPARSE_UP_TO: usize = 1 << 16;
        let size = (2 * count).max((8 * count).min(SPARSE_UP_TO)).max(2).next_power_of_two();
        Self { slots: vec![0; size], shift: 64 - size.ilog2() }
    }

    /// Whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, fingerprint: u64) -> bool {
        let (mut slot, tag) = ((fingerprint >> self.shift) as usize, (fingerprint >> 4) as u32 | 1);
        while self.slots[slot] != 0 {
            if self.slots[slot] == tag {
                return false;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = tag;
        true
    }
}

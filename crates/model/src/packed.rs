//! The frame of a packed model file. Numbers are 32 bits, little-endian.
//!
//! The head is [`MAGIC`], the version, the head's length and a description in JSON. The parts follow in the order of
//! `layout.rs`. The head and each part end in a CRC-32 of their bytes.

use crate::error::{Error, Result};

pub const MAGIC: &[u8; 16] = b"PIVOTMARK MODEL\n";
const VERSION: u32 = 1;

/// The head up to its description.
pub const START_BYTES: usize = MAGIC.len() + 8;
pub const CHECKSUM_BYTES: usize = 4;

pub fn head(description: &str) -> Vec<u8> {
    let length = (START_BYTES + description.len() + CHECKSUM_BYTES) as u32;
    seal([MAGIC, &VERSION.to_le_bytes()[..], &length.to_le_bytes(), description.as_bytes()].concat())
}

pub fn head_length(start: &[u8; START_BYTES]) -> Result<u64> {
    let number = |index: usize| u32::from_le_bytes(start[MAGIC.len()..].as_chunks().0[index]);
    match number(0) {
        VERSION => Ok(number(1).into()),
        other => Err(Error::newer(other)),
    }
}

pub fn description(head: &[u8]) -> Result<&str> {
    let text = unseal(head)?.get(START_BYTES..).and_then(|bytes| str::from_utf8(bytes).ok());
    text.ok_or_else(damaged)
}

pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn unseal(sealed: &[u8]) -> Result<&[u8]> {
    match sealed.split_last_chunk() {
        Some((bytes, &checksum)) if crc32fast::hash(bytes) == u32::from_le_bytes(checksum) => Ok(bytes),
        _ => Err(damaged()),
    }
}

pub fn damaged() -> Error {
    Error::invalid("The model file is damaged: it does not match its checksums")
}

//! New keys, and keys that are no secret or weak.

use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Draft, Format, Kind, Notation};
use crate::error::Result;
use crate::format::settings::fields;
use crate::format::{Profile, json};
use crate::rule::allowance::Allowance;

/// How many random bytes [`with_new_key`] takes.
pub const RANDOM_BYTES: usize = 4 * LAYERS;

/// The depth that SynthID's authors use.
const LAYERS: usize = 30;

/// Few keys are weak, so this many in a row are only where the settings make every key so, as a toy vocabulary does.
const MOST_DRAWS: usize = 100;

const DEMO_KEY: &str = "5582974171365096663";

/// From the generators' documentation and papers.
const EXAMPLE_KEYS: [&str; 7] = [
    "15485863",
    "2971215073",
    "0123456789abcdef",
    "fedcba9876543210",
    "deadbeef",
    "654,400,836,123",
    "000102030405060708090a0b0c0d0e0f",
];

/// How a key is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exposure {
    /// It is the key of Pivotmark's own demo.
    Demo,
    /// It is well known, or short.
    Guessable,
}

/// The profile, given as JSON, with a key made from `random`, which must come from a secure source.
/// A weak key is drawn again.
pub fn with_new_key(profile: &str, random: &[u8; RANDOM_BYTES]) -> Result<Draft> {
    let mut profile = json::parse(profile)?;
    let format = Format::named(&profile["format"])?;
    if !profile["config"].is_null() {
        fields("The profile's `config`", &profile["config"], &format.names().collect::<Vec<_>>())?;
    }
    let Kind::Key { notation, .. } = format.settings[0].kind else {
        unreachable!("the key is declared first")
    };
    let (mut random, mut draws) = (*random, 1);
    loop {
        profile["config"][format.settings[0].name] = key_from(&random, notation);
        let draft = Draft::new(profile.clone())?;
        if draft.warning.is_none() || draws == MOST_DRAWS {
            return Ok(draft);
        }
        let digest = |block: usize| Sha256::new().chain_update(random).chain_update([block as u8]).finalize();
        (random, draws) = (std::array::from_fn(|index| digest(index / 32)[index % 32]), draws + 1);
    }
}

/// A valid key, to check the other settings with while the real one is missing.
pub(super) fn stand_in(notation: Notation) -> Value {
    key_from(&[1; RANDOM_BYTES], notation)
}

fn key_from(random: &[u8; RANDOM_BYTES], notation: Notation) -> Value {
    let hex = |bytes: usize| random[..bytes].iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let word = |index: usize| u32::from_le_bytes(std::array::from_fn(|byte| random[4 * index + byte]));
    match notation {
        Notation::Unsigned => json!(u64::from(word(0)) << 32 | u64::from(word(1))),
        // These generators multiply the key and keep 32 bits: more would be lost, and an even key loses some.
        Notation::Signed => json!(word(0) | 1),
        Notation::List => (0..LAYERS).map(|layer| word(layer) >> 1).collect(),
        Notation::Hex64 => json!(hex(8)),
        Notation::Hex256 => json!(hex(32)),
    }
}

/// Whether the key is a secret, and a warning if it is none or is weak. `config` is valid, with its keys as strings.
pub(super) fn judge(
    format: &Format,
    config: &Value,
    profile: &Profile,
) -> (Option<Exposure>, Option<&'static str>) {
    let key = config[format.settings[0].name].to_string().replace(['"', '[', ']', ' '], "").to_lowercase();
    let key = key.trim_start_matches("0x");
    if key == DEMO_KEY || EXAMPLE_KEYS.iter().any(|example| key.starts_with(example)) {
        let exposure = if key == DEMO_KEY { Exposure::Demo } else { Exposure::Guessable };
        (
            Some(exposure),
            Some(
                "This is a well-known example key, so anyone can forge or test for its mark. Make a new one.",
            ),
        )
    } else if key.trim_start_matches('0').len() <= 6 {
        (
            Some(Exposure::Guessable),
            Some("This key is as short as the well-known example keys, and can be guessed. Make a new one."),
        )
    } else {
        let warning = "This key is weak under this generator's hash. Checks allow for that, and so find less. Make a new one.";
        (None, Allowance::of(&profile.watermark).is_weak_for(&profile.watermark).then_some(warning))
    }
}

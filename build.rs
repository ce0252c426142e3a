//! Cuts Unicode's confusables data down to the letters that pass for one ASCII letter. All of it is too
//! large to ship in the wasm file.

use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut table = String::new();
    // The letters of living Latin alphabets are left out: Turkish "ı" is not a disguise.
    for letter in ('\u{250}'..'\u{1e00}').chain('\u{1f00}'..=char::MAX).filter(|c| c.is_alphabetic()) {
        // The data lists only some of the full-width letters.
        let narrow = ('Ａ'..='ｚ').contains(&letter).then(|| char::from((letter as u32 - 0xfee0) as u8));
        let skeleton: String = match narrow {
            Some(narrow) => narrow.into(),
            None => unicode_security::skeleton(&letter.to_string()).collect(),
        };
        let twin = match skeleton.as_str() {
            // Unicode folds "I" into "l" and "m" into "rn".
            "l" if letter.is_uppercase() => "I",
            "rn" => "m",
            other => other,
        };
        if twin.len() == 1 && twin.as_bytes()[0].is_ascii_alphabetic() {
            write!(table, "('{}', '{twin}'),", letter.escape_unicode())?;
        }
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("look_alikes.rs"), format!("&[{table}]"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

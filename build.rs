//! Cuts Unicode's confusables data down to the letters that pass for one ASCII letter. All of it is too
//! large to ship in the wasm file.

use std::fmt::Write;
use std::path::Path;

use unicode_script::{Script, UnicodeScript};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut table = String::new();
    for letter in ('\u{80}'..=char::MAX).filter(|c| c.is_alphabetic() && c.script() != Script::Latin) {
        let skeleton: String = unicode_security::skeleton(&letter.to_string()).collect();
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

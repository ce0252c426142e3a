//! Checks a text file and prints the passages that were found:
//!
//!     cargo run --example check profile.json tokenizer.json essay.txt
//!
//! The profile is `{"format": …, "config": …}`.

use std::fs;

use pivotmark::{Detector, Options, Profile, Tokenizer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [profile, tokenizer, essay] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a profile, a tokenizer.json and a text file".into());
    };
    let profile = Profile::from_json(&fs::read_to_string(profile)?)?;
    let detector = Detector::new(profile, Some(Tokenizer::from_bytes(&fs::read(tokenizer)?)?));

    let text = fs::read_to_string(essay)?;
    let report = detector.detect(&text, &Options::default())?;
    println!("{:?}, log10 p = {:.1}", report.verdict, report.log10_p);
    for passage in &report.passages {
        println!("{:?}", &text[passage.range()]);
    }
    Ok(())
}

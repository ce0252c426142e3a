//! Splits a SentencePiece text into words wherever no token could cross.
//!
//! These tokenizers merge a whole text as one word. The same ids come several times faster word by word, since
//! the library then has its cache.

use serde_json::{Value, json};

use super::vocabulary::Vocabulary;

/// Two noncharacters, which the pre-tokenizer splits at and drops.
const MARK: &str = "\u{fdd0}\u{fdef}";

pub struct WordBreaks {
    /// The bytes after which a space may belong to the same token, or must stay beside an added token.
    binds: [bool; 256],
}

impl WordBreaks {
    /// Makes `config`, a canonical tokenizer, split at our marks if it splits nowhere now.
    pub fn install(config: &mut Value, vocabulary: &Vocabulary) -> Option<Self> {
        let (model, splitter) = (&config["model"], &config["pre_tokenizer"]);
        // Gemma splits at spaces, after it has replaced them all.
        let idle = splitter["pattern"]["String"] == " " && config["normalizer"]["type"] == "Replace";
        if !(splitter.is_null() || idle) || model["byte_fallback"] != true || model["ignore_merges"] == true {
            return None;
        }
        let mut binds: [bool; 256] = std::array::from_fn(|byte| !(byte as u8).is_ascii_graphic());
        for pair in (0..vocabulary.size()).flat_map(|id| vocabulary.bytes(id).windows(2)) {
            binds[usize::from(pair[0])] |= pair[1] == b' ';
        }
        for added in config["added_tokens"].as_array().into_iter().flatten() {
            binds[usize::from(added["content"].as_str()?.bytes().next_back()?)] = true;
            if added["lstrip"] == true {
                return None;
            }
        }
        config["pre_tokenizer"] =
            json!({"type": "Split", "pattern": {"String": MARK}, "behavior": "Removed", "invert": false});
        Some(Self { binds })
    }

    pub fn mark(&self, text: &str) -> String {
        // A mark in the text itself survives if another one parts its two characters.
        let text = text.replace(MARK, "\u{fdd0}\u{fdd0}\u{fdef}\u{fdef}");
        let (mut marked, mut done) = (String::with_capacity(text.len() * 9 / 4), 0);
        for space in memchr::memchr_iter(b' ', text.as_bytes()) {
            if space > 0 && !self.binds[usize::from(text.as_bytes()[space - 1])] {
                marked += &text[std::mem::replace(&mut done, space)..space];
                marked += MARK;
            }
        }
        marked + &text[done..]
    }
}

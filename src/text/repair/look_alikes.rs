//! Letters from one script that stand in a word of another.

use super::Editor;
use super::RepairKind::LookAlikes;
use crate::text::non_ascii;

/// (letter, the ASCII letter that it passes for), by code point. `build.rs` takes it from Unicode's data.
static LOOK_ALIKES: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/look_alikes.rs"));

/// The ASCII letter that a letter of another script passes for.
pub fn latin_twin(letter: char) -> Option<char> {
    LOOK_ALIKES.binary_search_by_key(&letter, |pair| pair.0).ok().map(|index| LOOK_ALIKES[index].1)
}

/// Under one word in this many is a stray, and does not make a text's script or show a disguise.
const STRAY: usize = 20;
/// A text shorter than this many words is judged as if it had them, so that a formula or two is no disguise.
const FEWEST_WORDS: usize = 120;
/// This many Russian words with Latin letters in them are no accident of typing.
const DELIBERATE: usize = 8;

fn cyrillic_twin(letter: char) -> Option<char> {
    let from_a = LOOK_ALIKES[LOOK_ALIKES.partition_point(|pair| pair.0 < 'А')..].iter();
    from_a.take_while(|pair| pair.0 <= 'я').find(|pair| pair.1 == letter).map(|pair| pair.0)
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Latin,
    /// It has a letter of another script that passes for no Latin one.
    Foreign,
    /// Latin letters and look-alikes.
    DisguisedLatin,
    /// Look-alikes alone: a Russian word such as "сор", or a disguised Latin one.
    Ambiguous,
    /// Cyrillic, with Latin letters that all pass for Cyrillic.
    DisguisedCyrillic,
}

fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
}

fn classify(word: &str) -> Word {
    if word.chars().all(is_latin) {
        return Word::Latin;
    }
    let mut latin = word.chars().filter(|&letter| is_latin(letter)).peekable();
    let foreign = word.chars().find(|&letter| !is_latin(letter) && latin_twin(letter).is_none());
    match (latin.peek().is_some(), foreign) {
        (true, None) => Word::DisguisedLatin,
        (false, None) => Word::Ambiguous,
        (true, Some('Ѐ'..='ӿ')) if latin.all(|letter| cyrillic_twin(letter).is_some()) => {
            Word::DisguisedCyrillic
        }
        _ => Word::Foreign,
    }
}

pub(super) fn restore(text: &str, editor: &mut Editor) {
    if !non_ascii(text).any(|(_, letter)| latin_twin(letter).is_some()) {
        return;
    }
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let kinds: Vec<Word> = words.clone().map(classify).collect();
    let count = |kind: Word| kinds.iter().filter(|&&other| other == kind).count();
    let (disguised, cyrillic) = (count(Word::DisguisedLatin), count(Word::DisguisedCyrillic));
    let mostly_latin = STRAY * (count(Word::Foreign) + cyrillic) < kinds.len();
    // "TNFα" and a lone "ρ" are science, unless many words are like them.
    let widespread = (disguised + count(Word::Ambiguous)) * STRAY >= kinds.len().max(FEWEST_WORDS);

    for (word, &kind) in words.zip(&kinds) {
        let suspect =
            || widespread || !word.contains(|letter| ('α'..='ω').contains(&letter) && letter != 'ο');
        let twin = match kind {
            Word::DisguisedCyrillic => cyrillic_twin,
            Word::DisguisedLatin | Word::Latin if cyrillic > disguised => {
                if !word.chars().all(|letter| !is_latin(letter) || cyrillic_twin(letter).is_some()) {
                    continue;
                }
                cyrillic_twin
            }
            Word::DisguisedLatin if suspect() => latin_twin,
            Word::Ambiguous if mostly_latin && (widespread || disguised > 0) && suspect() => latin_twin,
            _ => continue,
        };
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        for (at, letter) in word.char_indices() {
            if let Some(twin) = twin(letter) {
                let range = start + at..start + at + letter.len_utf8();
                editor.edit(
                    LookAlikes,
                    range,
                    twin.encode_utf8(&mut [0; 4]),
                    mostly_latin || cyrillic >= DELIBERATE,
                );
            }
        }
    }
}

//! The facts about a token and its neighbours that the prior adds up. Each fact is a slot in a table of weights.

use super::echoes::{Echo, LONGEST};
use crate::text::lexicon::{Entry, Lexicon, Shape, spelling};

/// How many common tokens, and pairs of tokens, have weights of their own. Number 0 stands for all others.
pub const WORDS: usize = 1536;
pub const PAIRS: usize = 4096;

const SHAPES: usize = Shape::COUNT;
const LEVELS: usize = Entry::LEVELS;
const ECHOES: usize = LONGEST + 1;

/// No fewer than the slots that [`for_each_slot`] uses.
#[cfg(feature = "fit")]
pub const SLOT_COUNT: usize = 3 * WORDS + 2 * PAIRS + 1280;

/// What is known of one token.
#[derive(Clone, Copy, Default)]
pub struct Token {
    word: u16,
    /// The pair that this token ends.
    pair: u16,
    shape: u8,
    length: u8,
    rarity: u8,
    echo: u8,
    distance: u8,
    /// Its place in its sentence.
    place: u8,
}

/// Calls `visit` with each slot of the middle one of three tokens.
#[inline(always)]
pub fn for_each_slot(neighbours: &[Token], mut visit: impl FnMut(u16)) {
    let [before, token, after] = neighbours else { return };
    let mut start = 0;
    let mut fact = |value: u16, count: usize| {
        visit(start + value);
        start += count as u16;
    };
    let both = |first: u8, second: u8, seconds: usize| u16::from(first) * seconds as u16 + u16::from(second);
    fact(token.word, WORDS);
    fact(before.word, WORDS);
    fact(after.word, WORDS);
    fact(token.pair, PAIRS);
    fact(after.pair, PAIRS);
    fact(both(before.echo * ECHOES as u8 + token.echo, after.echo, ECHOES), ECHOES * ECHOES * ECHOES);
    fact(both(token.shape, token.echo, ECHOES), SHAPES * ECHOES);
    fact(both(before.shape, token.shape, SHAPES), SHAPES * SHAPES);
    fact(both(token.shape, after.shape, SHAPES), SHAPES * SHAPES);
    fact(both(token.shape, token.rarity, LEVELS), SHAPES * LEVELS);
    fact(both(before.shape, before.rarity, LEVELS), SHAPES * LEVELS);
    fact(both(token.shape, token.length, LEVELS), SHAPES * LEVELS);
    fact(both(token.rarity, token.echo, ECHOES), LEVELS * ECHOES);
    fact(both(before.rarity, before.echo, ECHOES), LEVELS * ECHOES);
    fact(both(token.rarity, token.distance, Echo::DISTANCES), LEVELS * Echo::DISTANCES);
    fact(both(token.place, after.rarity, LEVELS), LEVELS * LEVELS);
}

/// Each token, with a blank one before the first and after the last.
pub fn describe(ids: &[u32], echoes: &[Echo], lexicon: Option<&Lexicon>, index: &Index) -> Vec<Token> {
    let mut tokens = vec![Token::default(); ids.len() + 2];
    let (mut before, mut place) = (Entry::default(), 0);
    for (token, (&id, echo)) in tokens[1..].iter_mut().zip(ids.iter().zip(echoes)) {
        let entry = lexicon.map_or_else(|| Entry::of_id(id), |lexicon| lexicon.entry(id));
        place = (place + 1).min(LEVELS as u8 - 1) * u8::from(!before.shape.ends_a_sentence());
        *token = Token {
            word: index.words.find(entry.spelling),
            pair: index.pairs.find(pair_key(before.spelling, entry.spelling)),
            shape: entry.shape as u8,
            length: entry.length,
            rarity: entry.rarity,
            echo: echo.length.min(LONGEST as u8),
            distance: echo.distance,
            place,
        };
        before = entry;
    }
    tokens
}

fn pair_key(first: u32, second: u32) -> u32 {
    first.wrapping_mul(0x9e37_79b1) ^ second
}

/// Finds the number of a common token or pair from its spelling.
pub struct Index {
    words: Numbering,
    pairs: Numbering,
}

impl Index {
    /// From the lists of a [`Fitted`](super::model::Fitted).
    pub fn new(words: &[String], pair_gaps: &[usize]) -> Self {
        let words: Vec<u32> = words.iter().map(|word| spelling(word.as_bytes())).collect();
        let mut number = 0;
        let pair = |gap: &usize| {
            number += gap;
            pair_key(words[number / words.len()], words[number % words.len()])
        };
        Self {
            pairs: Numbering::new(&pair_gaps.iter().map(pair).collect::<Vec<_>>()),
            words: Numbering::new(&words),
        }
    }
}

/// A table with one probe and no branch. Of two keys that collide, the later one goes unnumbered.
struct Numbering(Box<[u32; Self::SIZE]>);

impl Numbering {
    const SIZE: usize = 1 << 15;
    const NUMBER: u32 = Self::SIZE as u32 - 1;

    fn new(keys: &[u32]) -> Self {
        let mut table = Box::new([0; Self::SIZE]);
        for (&key, number) in keys.iter().zip(1..) {
            let slot = &mut table[(key & Self::NUMBER) as usize];
            *slot = if *slot == 0 { key & !Self::NUMBER | number } else { *slot };
        }
        Self(table)
    }

    #[inline(always)]
    fn find(&self, key: u32) -> u16 {
        let number = self.0[(key & Self::NUMBER) as usize] ^ (key & !Self::NUMBER);
        // A branch here would be mispredicted half the time.
        std::hint::select_unpredictable(number <= Self::NUMBER, number as u16, 0)
    }
}

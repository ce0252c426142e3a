//! The facts about a token and its neighbours that the prior adds up. Each fact is a slot in a table of weights.

use super::echoes::{Echo, LONGEST};
use crate::text::lexicon::{Entry, Lexicon, Shape, spelling};

/// How many common tokens, and pairs of tokens, have weights of their own. Number 0 stands for all others.
pub const WORDS: usize = 1536;
pub const PAIRS: usize = 4096;

const SHAPES: usize = Shape::COUNT;
const LEVELS: usize = Entry::LEVELS;
const ECHOES: usize = LONGEST + 1;

/// The number of values of each fact, in the order of [`facts`].
const SIZES: [usize; 16] = [
    WORDS,
    WORDS,
    WORDS,
    PAIRS,
    PAIRS,
    ECHOES * ECHOES * ECHOES,
    SHAPES * ECHOES,
    SHAPES * SHAPES,
    SHAPES * SHAPES,
    SHAPES * LEVELS,
    SHAPES * LEVELS,
    SHAPES * LEVELS,
    LEVELS * ECHOES,
    LEVELS * ECHOES,
    LEVELS * Echo::DISTANCES,
    LEVELS * LEVELS,
];

pub type Slots = [u16; SIZES.len()];

/// The first slot of each fact, then the number of slots.
const STARTS: [usize; SIZES.len() + 1] = {
    let (mut starts, mut fact) = ([0; SIZES.len() + 1], 0);
    while fact < SIZES.len() {
        starts[fact + 1] = starts[fact] + SIZES[fact];
        fact += 1;
    }
    starts
};
pub const SLOT_COUNT: usize = STARTS[SIZES.len()];

#[derive(Clone, Copy, Default)]
struct Token {
    word: usize,
    /// The pair that this token ends.
    pair: usize,
    shape: usize,
    length: usize,
    rarity: usize,
    echo: usize,
    distance: usize,
    /// Its place in its sentence.
    place: usize,
}

#[inline(always)]
fn facts(before: &Token, token: &Token, after: &Token) -> [usize; SIZES.len()] {
    [
        token.word,
        before.word,
        after.word,
        token.pair,
        after.pair,
        (before.echo * ECHOES + token.echo) * ECHOES + after.echo,
        token.shape * ECHOES + token.echo,
        before.shape * SHAPES + token.shape,
        token.shape * SHAPES + after.shape,
        token.shape * LEVELS + token.rarity,
        before.shape * LEVELS + before.rarity,
        token.shape * LEVELS + token.length,
        token.rarity * ECHOES + token.echo,
        before.rarity * ECHOES + before.echo,
        token.rarity * Echo::DISTANCES + token.distance,
        token.place * LEVELS + after.rarity,
    ]
}

/// Calls `visit` with the slots of each token in turn.
#[inline(always)]
pub fn for_each(
    ids: &[u32],
    echoes: &[Echo],
    lexicon: Option<&Lexicon>,
    index: &Index,
    mut visit: impl FnMut(Slots),
) {
    let (mut previous, mut place) = (Entry::default(), 0);
    let mut tokens = ids.iter().zip(echoes).map(|(&id, echo)| {
        let entry = lexicon.map_or_else(|| Entry::of_id(id), |lexicon| lexicon.entry(id));
        let before = std::mem::replace(&mut previous, entry);
        place = if before.shape.ends_a_sentence() { 0 } else { (place + 1).min(LEVELS - 1) };
        Token {
            word: index.words.find(entry.spelling),
            pair: index.pairs.find(pair_key(before.spelling, entry.spelling)),
            shape: entry.shape as usize,
            length: entry.length.into(),
            rarity: entry.rarity.into(),
            echo: usize::from(echo.length).min(LONGEST),
            distance: echo.distance.into(),
            place,
        }
    });
    let (mut before, mut token) = (Token::default(), tokens.next().unwrap_or_default());
    for _ in ids {
        let after = tokens.next().unwrap_or_default();
        let facts = facts(&before, &token, &after);
        visit(std::array::from_fn(|fact| (STARTS[fact] + facts[fact]) as u16));
        (before, token) = (token, after);
    }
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
    /// Both lists start with the most common, and `pairs` holds places in `words`.
    pub fn new(words: &[String], pairs: &[[u16; 2]]) -> Self {
        let words: Vec<u32> = words.iter().map(|word| spelling(word.as_bytes())).collect();
        let pair =
            |&[first, second]: &[u16; 2]| pair_key(words[usize::from(first)], words[usize::from(second)]);
        Self { pairs: Numbering::new(pairs.iter().map(pair)), words: Numbering::new(words.into_iter()) }
    }
}

/// A table with one probe and no branch. Of two keys that collide, the later one goes unnumbered.
struct Numbering(Box<[u32; Self::SIZE]>);

impl Numbering {
    const SIZE: usize = 1 << 15;
    const NUMBER: u32 = Self::SIZE as u32 - 1;

    fn new(keys: impl Iterator<Item = u32>) -> Self {
        let mut table = Box::new([0; Self::SIZE]);
        for (key, number) in keys.zip(1..) {
            let slot = &mut table[(key & Self::NUMBER) as usize];
            *slot = if *slot == 0 { key & !Self::NUMBER | number } else { *slot };
        }
        Self(table)
    }

    #[inline(always)]
    fn find(&self, key: u32) -> usize {
        let number = self.0[(key & Self::NUMBER) as usize] ^ (key & !Self::NUMBER);
        if number <= Self::NUMBER { number as usize } else { 0 }
    }
}

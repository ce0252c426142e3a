//! The ways in which chat models write the same formatting, and how likely each is in each family of models.

use std::ops::Range;

use super::outline::{Line, List, Role};

/// How lists are marked and nested.
#[derive(Clone, Copy, PartialEq)]
pub struct Markers {
    pub bullet: &'static str,
    /// The bullet inside a numbered item.
    pub inner_bullet: &'static str,
    pub after_number: &'static str,
    /// Gemma 2 often puts two spaces after "**Cost:**", and a page shows them as one.
    pub wide_after_colon: bool,
    /// For each level, inside a bulleted item and inside a numbered one.
    pub indent: [&'static str; 2],
}

const DASHES: Markers = Markers {
    bullet: "- ",
    inner_bullet: "- ",
    after_number: " ",
    wide_after_colon: false,
    indent: ["  ", "   "],
};
const STARS: Markers = Markers { bullet: "* ", ..DASHES };
const TABBED_STARS: Markers = Markers { inner_bullet: "* ", indent: ["\t", "\t"], ..STARS };
const SPACED_STARS: Markers = Markers { indent: ["    ", "    "], ..TABBED_STARS };
const WIDE_COLONS: Markers = Markers { wide_after_colon: true, ..SPACED_STARS };
const WIDE_STARS: Markers =
    Markers { bullet: "*   ", inner_bullet: "*   ", after_number: "  ", ..SPACED_STARS };

/// One way of writing a whole reply. A choice at each place would cost more α than it could win.
#[derive(Clone, Copy, PartialEq)]
pub struct Dialect {
    pub markers: Markers,
    /// A blank line parts numbered items that have more than a few words.
    pub loose_numbers: bool,
    /// One follows a `#` heading, and comes between a line of text and its bullets.
    pub spacious: bool,
    /// "### **Causes**". Most files do not show it, since their headings are bold anyway.
    pub bold_after_hashes: bool,

    // Only plain text leaves these open.
    /// A heading is "**Causes**", rather than "### Causes".
    pub bold_headings: bool,
    /// "**Cost:** low", rather than "**Cost**: low".
    pub bold_colons: bool,
    /// A close list whose items open with bold words is numbered.
    pub numbered_lead_ins: bool,
}

/// The chance of each choice of a [`Dialect`], in round figures from the family's replies.
struct Family {
    /// The sizes of its tokenizers. A model that is tuned from one keeps the size, and mostly the habits.
    vocabularies: &'static [Range<u32>],
    markers: &'static [(Markers, f64)],
    /// In the order of [`CHOICES`].
    chances: [f64; CHOICES.len()],
}

/// A choice between two ways, and which lines it makes a difference to.
struct Choice {
    set: fn(&mut Dialect) -> &mut bool,
    matters_to: fn(&Line) -> bool,
}

const CHOICES: [Choice; 6] = [
    Choice { set: |dialect| &mut dialect.loose_numbers, matters_to: |line| line.is_in(List::Numbered) },
    Choice {
        set: |dialect| &mut dialect.spacious,
        matters_to: |line| matches!(line.role, Role::Heading(_) | Role::GuessedHeading | Role::Item(_)),
    },
    Choice {
        set: |dialect| &mut dialect.bold_after_hashes,
        matters_to: |line| matches!(line.role, Role::Heading(_) | Role::GuessedHeading) && !line.bold,
    },
    Choice {
        set: |dialect| &mut dialect.bold_headings,
        matters_to: |line| line.role == Role::GuessedHeading,
    },
    Choice { set: |dialect| &mut dialect.bold_colons, matters_to: |line| line.lead_in.is_some() },
    Choice {
        set: |dialect| &mut dialect.numbered_lead_ins,
        matters_to: |line| line.is_in(List::Unknown) && line.lead_in.is_some(),
    },
];

const SMOLLM2: Range<u32> = 49_152..49_280;
const LLAMA_3: Range<u32> = 128_000..128_512;
const DEEPSEEK: Range<u32> = 128_512..129_536;
const QWEN: Range<u32> = 151_552..152_576;
const OPENAI: Range<u32> = 199_936..201_216;
const GEMMA: Range<u32> = 256_000..262_400;

const FAMILIES: [Family; 4] = [
    Family {
        vocabularies: &[QWEN, OPENAI, DEEPSEEK],
        markers: &[(DASHES, 0.9), (TABBED_STARS, 0.05), (WIDE_STARS, 0.05)],
        chances: [0.85, 0.35, 0.2, 0.2, 0.3, 0.15],
    },
    Family {
        vocabularies: &[LLAMA_3],
        markers: &[(TABBED_STARS, 0.8), (DASHES, 0.1), (WIDE_STARS, 0.1)],
        chances: [0.2, 0.9, 0.1, 0.85, 0.25, 0.7],
    },
    Family {
        vocabularies: &[GEMMA],
        markers: &[(SPACED_STARS, 0.4), (WIDE_COLONS, 0.2), (WIDE_STARS, 0.4)],
        chances: [0.5, 0.95, 0.2, 0.85, 0.95, 0.1],
    },
    Family {
        vocabularies: &[SMOLLM2],
        markers: &[(STARS, 0.55), (DASHES, 0.45)],
        chances: [0.6, 0.85, 0.4, 0.35, 0.15, 0.4],
    },
];

const ANY_FAMILY: Family = Family {
    vocabularies: &[],
    markers: &[(DASHES, 0.55), (SPACED_STARS, 0.25), (WIDE_STARS, 0.1), (TABBED_STARS, 0.1)],
    chances: [0.6, 0.65, 0.25, 0.5, 0.35, 0.3],
};

/// The dialects beyond these are too unlikely to be worth writing out.
const MOST_DIALECTS: usize = 6;

/// The likeliest dialects that differ on these lines, for models whose tokenizers have these sizes, with their weights.
pub fn likeliest(lines: &[Line], vocabularies: &[u32]) -> Vec<(Dialect, f64)> {
    let has_items = lines.iter().any(|line| line.item().is_some());
    let matters = CHOICES.each_ref().map(|choice| lines.iter().any(choice.matters_to));
    let mut all: Vec<(Dialect, f64)> = Vec::new();
    for size in vocabularies {
        let is_own = |family: &&Family| family.vocabularies.iter().any(|sizes| sizes.contains(size));
        let family = FAMILIES.iter().find(is_own).unwrap_or(&ANY_FAMILY);
        let start = |&(markers, chance): &(Markers, f64)| (Dialect { markers, ..PLAINEST }, chance);
        let mut dialects: Vec<_> =
            if has_items { family.markers.iter().map(start).collect() } else { vec![(PLAINEST, 1.0)] };
        for ((choice, chance), _) in CHOICES.iter().zip(family.chances).zip(matters).filter(|pair| pair.1) {
            let with = |&(mut dialect, weight): &(Dialect, f64)| {
                *(choice.set)(&mut dialect) = true;
                (dialect, weight * chance)
            };
            let without = |&(dialect, weight): &(Dialect, f64)| (dialect, weight * (1.0 - chance));
            dialects = dialects.iter().map(with).chain(dialects.iter().map(without)).collect();
        }
        for (mut dialect, weight) in dialects {
            // Without hashes, nothing comes after them.
            dialect.bold_after_hashes &= !dialect.bold_headings;
            match all.iter_mut().find(|other| other.0 == dialect) {
                Some(other) => other.1 += weight,
                None => all.push((dialect, weight)),
            }
        }
    }
    all.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    all.truncate(MOST_DIALECTS);
    all
}

pub const PLAINEST: Dialect = Dialect {
    markers: DASHES,
    loose_numbers: false,
    spacious: false,
    bold_after_hashes: false,
    bold_headings: false,
    bold_colons: false,
    numbered_lead_ins: false,
};

//! Puts back the Markdown that a chat model wrote and its window showed as formatting.
//!
//! The mark was made on `**`, `###` and `* `, and each that is missing spoils about five tokens. Models write the
//! same formatting in different ways, so there are a few restorations. None sees a key.

mod dialect;
mod guess;
mod outline;
#[cfg(test)]
mod tests;
mod write;

use self::dialect::Dialect;
use self::outline::Role;
use super::repair::{Editor, Edits};
use crate::document::{Span, Style};

/// The chance that a text never had Markdown, however it looks. It bounds what wrong guesses can cost.
const NEVER_HAD_IT: f64 = 0.04;

/// The chance that one heading or lead-in of a plain text was written plain. Each further one makes that less likely.
const WRITTEN_PLAIN: f64 = 0.6;

/// Each restoration is a copy of the text. This many bytes are a book, and no chat's reply.
const LONGEST_RESTORED: usize = 1 << 20;

/// With fewer bold stretches and headings than this, the formatting may be the student's own, such as a title.
const FORMATTED_FROM: usize = 2;

/// What one wrong place costs where it matters, in an essay that is only just found: 5 of its 250 tokens, and so of
/// its 11.5 nats.
const NATS_PER_PLACE: f64 = 0.23;

/// Edits this close together spoil much the same tokens, and count as one place.
const SAME_PLACE_BYTES: u32 = 12;

/// One guess at the Markdown, with its chance. No edits means that the text never had any.
pub struct Restoration {
    pub edits: Option<Edits>,
    pub chance: f64,
}

/// The restorations that are worth a share of α, for models whose tokenizers have these sizes. The chances add up to 1.
pub fn restorations(text: &str, formatting: &[Span], vocabularies: &[u32]) -> Vec<Restoration> {
    let is_emphasis = |span: &&Span| matches!(span.style, Style::Bold | Style::Heading { .. });
    let formatted = formatting.iter().filter(is_emphasis).count() >= FORMATTED_FROM;
    let as_it_is = |chance| Restoration { edits: None, chance };
    if text.len() > LONGEST_RESTORED || (!formatted && has_markdown(text)) {
        return vec![as_it_is(1.0)];
    }
    let mut lines = outline::lines(text, formatting);
    if !formatted {
        guess::guess(text, &mut lines);
    }
    let marks = write::marks(formatting);
    if marks.is_empty() && lines.iter().all(|line| line.role == Role::Text && line.lead_in.is_none()) {
        return vec![as_it_is(1.0)];
    }

    let signs =
        lines.iter().filter(|line| line.role == Role::GuessedHeading || line.lead_in.is_some()).count();
    let never_had_it =
        if formatted { NEVER_HAD_IT } else { WRITTEN_PLAIN.powf(signs.max(1) as f64).max(NEVER_HAD_IT) };
    let dialects = dialect::likeliest(&lines, vocabularies);
    let total: f64 = dialects.iter().map(|(_, weight)| weight).sum();
    let restore = |(dialect, weight): &(Dialect, f64)| {
        let mut editor = Editor::new(text);
        write::write(text, &lines, &marks, dialect, &mut editor);
        Restoration { edits: editor.finish(), chance: (1.0 - never_had_it) * weight / total }
    };
    worth_a_share(as_it_is(never_had_it), dialects.iter().map(restore))
}

fn has_markdown(text: &str) -> bool {
    let is_heading =
        |at: usize| (at == 0 || text[..at].ends_with(['\n', '#'])) && text[at + 1..].starts_with(' ');
    memchr::memmem::find_iter(text.as_bytes(), "**").nth(1).is_some()
        || memchr::memchr_iter(b'#', text.as_bytes()).any(is_heading)
}

/// Folds each restoration into the nearest earlier one, unless it gains more than it costs. The text as it is stays.
///
/// Let q be its chance against that one's. Keeping both costs the entropy −q·ln q − (1 − q)·ln(1 − q) on average.
/// Keeping one costs q · [`NATS_PER_PLACE`] for each place where they differ.
fn worth_a_share(
    as_it_is: Restoration,
    likeliest_first: impl Iterator<Item = Restoration>,
) -> Vec<Restoration> {
    let mut kept = vec![as_it_is];
    for next in likeliest_first {
        let nearest =
            kept.iter_mut().map(|other| (differing_places(other, &next), other)).min_by_key(|pair| pair.0);
        if let Some((places, nearest)) = nearest {
            let q = next.chance / (next.chance + nearest.chance);
            if q * NATS_PER_PLACE * places as f64 <= -q * q.ln() - (1.0 - q) * (1.0 - q).ln() {
                nearest.chance += next.chance;
                continue;
            }
        }
        kept.push(next);
    }
    kept
}

fn differing_places(a: &Restoration, b: &Restoration) -> usize {
    fn edits_of(restoration: &Restoration) -> impl Iterator<Item = (u32, u32, &str)> {
        restoration.edits.iter().flat_map(|edits| {
            edits.changes.iter().map(|change| {
                (
                    change.source.start,
                    change.source.end,
                    &edits.text[change.result.start as usize..change.result.end as usize],
                )
            })
        })
    }
    let (mut a, mut b) = (edits_of(a).peekable(), edits_of(b).peekable());
    let (mut places, mut counted_up_to) = (0, 0);
    loop {
        let differing = match (a.peek(), b.peek()) {
            (None, None) => return places,
            (Some(x), Some(y)) if x == y => a.next().and(b.next()).and(None),
            (Some(x), y) if y.is_none_or(|y| x < y) => a.next(),
            _ => b.next(),
        };
        if let Some((at, ..)) = differing.filter(|edit| edit.0 >= counted_up_to) {
            (places, counted_up_to) = (places + 1, at + SAME_PLACE_BYTES);
        }
    }
}

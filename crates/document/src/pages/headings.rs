//! Which paragraphs are headings, and of what level, where no tag says so.

use std::collections::BTreeMap;

use super::place::{Placed, usual_advance};
use crate::{Paragraph, Run};

/// A longer paragraph is no heading, however it looks.
const MOST_LINES: usize = 3;

/// The least multiple of the body's size for levels 1, 2 and 3. Browsers and word processors use about 2, 1.5
/// and 1.17.
const LEVEL_SIZES: [f64; 3] = [1.75, 1.3, 1.08];

/// In sizes: how much more space than around a paragraph a browser leaves around a heading of level 4.
const EXTRA_SPACE: f64 = 0.2;

/// The level of each paragraph that is a heading.
pub struct Headings(Vec<Option<u8>>);

/// How a heading looks: its size in half points, and the level that this suggests.
type Look = (u32, u8);

impl Headings {
    pub fn of(groups: &[&[Placed]]) -> Self {
        if groups.iter().any(|group| group[0].line.heading.is_some()) {
            return Self(groups.iter().map(|group| group[0].line.heading).collect());
        }
        let body = Body::of(groups);
        let looks: Vec<Option<Look>> =
            (0..groups.len()).map(|index| body.heading_look(groups, index)).collect();
        // From the smallest up, a larger heading is of a higher level than the one before.
        let mut levels: BTreeMap<Look, u8> = BTreeMap::new();
        for &look in looks.iter().flatten() {
            levels.insert(look, look.1);
        }
        let (mut size_below, mut level_below) = (0, u8::MAX);
        let mut highest = u8::MAX;
        for (&(size, _), level) in &mut levels {
            if size > size_below {
                (size_below, level_below) = (size, highest);
            }
            *level = (*level).min(level_below - 1).max(1);
            highest = highest.min(*level);
        }
        Self(looks.iter().map(|look| look.map(|look| levels[&look])).collect())
    }

    pub fn level(&self, index: usize) -> Option<u8> {
        self.0.get(index).copied().flatten()
    }
}

/// How most of the text is set.
struct Body<'a> {
    size: u32,
    face: &'a str,
    /// In sizes: from a paragraph's last line to the next one's first.
    paragraph_advance: f64,
}

impl<'a> Body<'a> {
    fn of(groups: &[&'a [Placed<'a>]]) -> Self {
        let mut lengths: BTreeMap<(u32, &str), usize> = BTreeMap::new();
        for line in groups.iter().copied().flatten().filter(|line| !line.is_code && !line.line.typed) {
            *lengths.entry((half_points(line), &line.line.face)).or_default() += line.text.len();
        }
        let (size, face) = lengths.into_iter().max_by_key(|&(_, total)| total).map_or((1, ""), |most| most.0);
        let ends = groups.iter().zip(groups.iter().skip(1)).filter_map(|(group, next)| {
            let is_plain =
                |group: &[Placed]| half_points(&group[0]) == size && !is_all(group, |run| run.bold);
            group.last().filter(|line| line.has_gap && is_plain(group) && is_plain(next))
        });
        let wrapped = groups.iter().copied().flatten().filter(|line| !line.has_gap);
        // With no two paragraphs in a row, a browser's spacing is assumed: one size.
        let paragraph_advance = usual_advance(ends.map(|line| (line, 1)))
            .or_else(|| usual_advance(wrapped.map(|line| (line, 1))).map(|pitch| pitch + 1.0));
        Self { size, face, paragraph_advance: paragraph_advance.unwrap_or(f64::INFINITY) }
    }

    /// Whether a paragraph stands further from its neighbours of the body's size than paragraphs do.
    fn is_spaced(&self, groups: &[&[Placed]], index: usize) -> bool {
        let around = &groups[index.saturating_sub(1)..groups.len().min(index + 2)];
        let mut advances = around
            .windows(2)
            .filter(|pair| pair.iter().all(|group| half_points(&group[0]) == self.size))
            .filter_map(|pair| pair[0].last().and_then(|line| Some(line.advance? / line.line.size)))
            .peekable();
        advances.peek().is_some() && advances.all(|advance| advance > self.paragraph_advance + EXTRA_SPACE)
    }

    fn heading_look(&self, groups: &[&[Placed]], index: usize) -> Option<Look> {
        let group = groups[index];
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let is_other_block = first.is_code || first.line.typed || first.line.cell.is_some();
        let is_bullet = first.marker.is_some() && !first.text.starts_with(char::is_alphanumeric);
        let is_bold = is_all(group, |run| run.bold);
        let is_sentence = last.text.ends_with(['.', ',']) && !is_bold;
        if group.len() > MOST_LINES || is_other_block || is_bullet || first.line.bullet || is_sentence {
            return None;
        }
        let size = half_points(first);
        let multiple = f64::from(size) / f64::from(self.size);
        if let Some(index) = LEVEL_SIZES.iter().position(|&least| multiple >= least) {
            return Some((size, index as u8 + 1));
        }
        // At the body's size, bold alone is emphasis. A heading has a face or a spacing of its own too.
        let has_own_face = first.line.face != self.face && size >= self.size;
        match (is_bold, has_own_face) {
            (true, true) => Some((size, 3)),
            (false, true) if is_all(group, |run| run.italic) => Some((size, 4)),
            (true, false) if self.is_spaced(groups, index) => Some((size, 4)),
            _ => None,
        }
    }
}

fn half_points(line: &Placed) -> u32 {
    (2.0 * line.line.size).round() as u32
}

fn is_all(group: &[Placed], has_look: impl Fn(&Run) -> bool) -> bool {
    group.iter().flat_map(|line| &line.line.runs).all(|run| has_look(run) || run.is_blank())
}

/// What all of a heading has is the heading's own look.
pub fn drop_own_look(heading: &mut Paragraph) {
    let (bold, italic) = (heading.is_all(|run| run.bold), heading.is_all(|run| run.italic));
    for run in &mut heading.runs {
        (run.bold, run.italic) = (run.bold && !bold, run.italic && !italic);
    }
}

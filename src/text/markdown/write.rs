//! Writes an outline as Markdown in one dialect, as edits of the text.

use std::ops::Range;

use super::dialect::{Dialect, Markers};
use super::outline::{DEEPEST, Item, Line, List, Role};
use crate::document::{Span, Style};
use crate::text::repair::{Editor, RepairKind};

/// A numbered list whose items are all shorter than this is written close, in every dialect.
const SHORT_ITEM_BYTES: usize = 100;

/// A model leaves a space after an item now and then. After this many, a word processor did.
const PADDED_ITEMS: usize = 2;

/// `marks` is where `**`, `*` or a backtick goes, in order.
pub fn write(text: &str, lines: &[Line], marks: &[Mark], dialect: &Dialect, editor: &mut Editor) {
    let is_padded = |line: &&Line| line.item().is_some() && text[line.body.end..].starts_with(' ');
    let trims = lines.iter().filter(is_padded).count() >= PADDED_ITEMS;
    let mut writer =
        Writer { trims, text, dialect, editor, open: Vec::new(), in_first_row: true, lead: String::new() };
    let mut marks = marks.iter().peekable();
    let shows_bold_headings = lines.iter().any(|line| line.bold && matches!(line.role, Role::Heading(_)));
    for (index, line) in lines.iter().enumerate() {
        writer.start_line(index.checked_sub(1).map(|before| &lines[before]), line, &lines[index..]);
        let guessed_bold_until = match (line.role, line.lead_in) {
            (Role::GuessedHeading, _) if dialect.bold_headings || dialect.bold_after_hashes => {
                Some(line.body.end)
            }
            (Role::Heading(_), _) if dialect.bold_after_hashes && !shows_bold_headings => Some(line.body.end),
            (_, Some(end)) => Some(end + usize::from(dialect.bold_colons && text[end..].starts_with(':'))),
            _ => None,
        };
        let own_marks = std::iter::from_fn(|| marks.next_if(|mark| mark.at <= line.body.end));
        match guessed_bold_until {
            Some(end) => {
                [line.body.start, end].into_iter().for_each(|at| writer.insert(at, "**"));
                own_marks.for_each(drop);
            }
            None => own_marks.for_each(|mark| writer.insert(mark.at.max(line.body.start), mark.text)),
        }
    }
    if let Some(last) = lines.last() {
        writer.lead.clear();
        writer.close(last, None);
        writer.flush(last.body.end..last.body.end);
    }
}

pub struct Mark {
    at: usize,
    text: &'static str,
}

/// The marks around bold, italic and code. Where spans start or end together, the outer one's marks go outside.
pub fn marks(formatting: &[Span]) -> Vec<Mark> {
    let inline =
        formatting.iter().filter(|span| !span.range.is_empty()).filter_map(|span| match span.style {
            Style::Bold => Some((span, "**")),
            Style::Italic => Some((span, "*")),
            Style::Code => Some((span, "`")),
            _ => None,
        });
    let closing = inline.clone().rev().map(|(span, text)| Mark { at: span.range.end, text });
    let mut marks: Vec<Mark> =
        closing.chain(inline.map(|(span, text)| Mark { at: span.range.start, text })).collect();
    marks.sort_by_key(|mark| mark.at);
    marks
}

struct Writer<'a, 'b> {
    text: &'a str,
    dialect: &'a Dialect,
    editor: &'a mut Editor<'b>,
    /// Whether to drop the spaces at line ends.
    trims: bool,
    /// The lists that the line is in, outermost first.
    open: Vec<OpenList>,
    /// A row of dashes follows the first row of a table.
    in_first_row: bool,
    /// What is to stand between the last line's text and this one's.
    lead: String,
}

struct OpenList {
    numbered: bool,
    loose: bool,
    count: usize,
}

impl Writer<'_, '_> {
    /// `rest` is the lines from this one on.
    fn start_line(&mut self, before: Option<&Line>, line: &Line, rest: &[Line]) {
        self.lead.clear();
        if line.role == (Role::Code { opens: false }) {
            return;
        }
        let starts_list = self.enter_lists(line, rest);
        if let Some(before) = before {
            self.close(before, Some(line));
            let (given, gap) = (&self.text[line.gap.clone()], self.gap(before, line, starts_list));
            let given = &given[..given.rfind('\n').map_or(0, |at| at + 1)];
            // A model's own extra blank lines stay.
            let as_given = self.lead.is_empty() && gap == if line.blank_before { "\n\n" } else { "\n" };
            let given = if self.trims { given.trim_start_matches([' ', '\t']) } else { given };
            self.lead += if as_given { given } else { gap };
        }
        if line.rule_before {
            self.lead += "---\n\n";
        }
        if line.quoted {
            self.lead += "> ";
        }
        match line.role {
            Role::Heading(level) => self.lead += &"###### "[6 - usize::from(level.clamp(1, 6))..],
            Role::GuessedHeading if !self.dialect.bold_headings => {
                self.lead += if before.is_none() { "# " } else { "### " }
            }
            Role::Item(_) => self.open_item(line),
            Role::InItem => self.indent(self.open.len()),
            Role::Cell(0) => self.lead += "| ",
            Role::Code { .. } => self.lead += "```\n",
            _ => {}
        }
        self.flush(line.gap.start..line.body.start);
    }

    /// Opens and closes lists for the line, and says whether it is the first item of one.
    fn enter_lists(&mut self, line: &Line, rest: &[Line]) -> bool {
        let Some(Item { depth, kind }) = line.item() else {
            if line.role != Role::InItem {
                self.open.clear();
            }
            return false;
        };
        let depth = usize::from(depth).min(self.open.len()).min(DEEPEST);
        self.open.truncate(depth + 1);
        let changes_kind =
            |list: &mut OpenList| kind != List::Unknown && list.numbered != (kind == List::Numbered);
        if self.open.len() > depth && self.open.pop_if(changes_kind).is_none() {
            return false;
        }
        // A few lines show how a list is written, and reading no more keeps this linear.
        const SAMPLE: usize = 8;
        let list =
            || rest.iter().take(SAMPLE).take_while(|line| matches!(line.role, Role::Item(_) | Role::InItem));
        let was_loose = list().skip(1).any(|next| next.blank_before && next.role == line.role);
        let numbered = match kind {
            List::Unknown => was_loose || (line.lead_in.is_some() && self.dialect.numbered_lead_ins),
            _ => kind == List::Numbered,
        };
        let is_full = list().any(|next| next.role != line.role || next.body.len() > SHORT_ITEM_BYTES);
        // Models write bullets close, so space between them is the word processor's.
        let loose = numbered && (was_loose || (depth == 0 && is_full && self.dialect.loose_numbers));
        self.open.push(OpenList { numbered, loose, count: 0 });
        true
    }

    /// Ends a table's row or a code block.
    fn close(&mut self, before: &Line, next: Option<&Line>) {
        let next = next.map(|line| line.role);
        match (before.role, next) {
            (Role::Cell(_), Some(Role::Cell(1..))) => {}
            (Role::Cell(last), _) => {
                self.lead += " |";
                if std::mem::take(&mut self.in_first_row) {
                    self.lead += "\n|";
                    (0..=last.min(MOST_COLUMNS)).for_each(|_| self.lead += " --- |");
                }
            }
            (Role::Code { .. }, _) => self.lead += "\n```",
            _ => {}
        }
        if !matches!(before.role, Role::Cell(_)) {
            self.in_first_row = true;
        }
    }

    fn gap(&self, before: &Line, line: &Line, starts_list: bool) -> &'static str {
        let list = self.open.last();
        let blank = match (before.role, line.role) {
            (Role::Cell(_), Role::Cell(1..)) => return " | ",
            (Role::Cell(_), Role::Cell(_)) => false,
            _ if line.rule_before || line.is_heading() => true,
            (Role::Heading(_), _) => self.dialect.spacious,
            (Role::GuessedHeading, _) if !self.dialect.bold_headings => self.dialect.spacious,
            (_, Role::Item(_)) if !starts_list => list.is_some_and(|list| list.loose),
            (Role::Item(_) | Role::InItem, Role::Item(_)) => self.open.len() == 1,
            (_, Role::Item(_)) => list.is_some_and(|list| list.numbered) || self.dialect.spacious,
            (Role::GuessedHeading | Role::Item(_), Role::Text) => true,
            _ => line.blank_before,
        };
        if blank { "\n\n" } else { "\n" }
    }

    fn indent(&mut self, levels: usize) {
        for list in &self.open[..levels] {
            self.lead += self.dialect.markers.indent[usize::from(list.numbered)];
        }
    }

    fn open_item(&mut self, line: &Line) {
        self.indent(self.open.len() - 1);
        let Markers { bullet, inner_bullet, .. } = self.dialect.markers;
        let bullet = if self.open[0].numbered { inner_bullet } else { bullet };
        let list = self.open.last_mut().expect("an item is in a list");
        list.count += 1;
        match self.text[line.marker.clone()].trim_end() {
            _ if !list.numbered => return self.lead += bullet,
            "" => self.lead += &format!("{}.", list.count),
            typed => self.lead += typed,
        }
        self.lead += self.dialect.markers.after_number;
    }

    fn insert(&mut self, at: usize, mark: &str) {
        let (before, after) = self.text.split_at(at);
        let is_narrow = before.ends_with(':') && after.starts_with(' ') && !after.starts_with("  ");
        let widens = self.dialect.markers.wide_after_colon && mark == "**" && is_narrow;
        self.replace(at..at, if widens { "** " } else { mark });
    }

    fn flush(&mut self, range: Range<usize>) {
        let lead = std::mem::take(&mut self.lead);
        self.replace(range, &lead);
        self.lead = lead;
    }

    /// Edits only what differs, so that as many tokens as can be keep their own place in the text.
    fn replace(&mut self, range: Range<usize>, new: &str) {
        let old = &self.text[range.clone()];
        let alike = |(a, b): &(u8, u8)| a == b && a.is_ascii();
        let head = old.bytes().zip(new.bytes()).take_while(alike).count();
        let tail = old[head..].bytes().rev().zip(new[head..].bytes().rev()).take_while(alike).count();
        if old != new {
            self.editor.edit(
                RepairKind::Markdown,
                range.start + head..range.end - tail,
                &new[head..new.len() - tail],
                true,
            );
        }
    }
}

/// A row's last column comes from the caller, and must not decide how much is written.
const MOST_COLUMNS: u16 = 32;

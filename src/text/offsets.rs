//! Rewrites a text while keeping the way back to it.

use std::borrow::Cow;
use std::ops::Range;

/// One replacement: where it was in the source, and where it is in the result.
#[derive(Clone, Debug)]
pub struct Change {
    pub source: Range<u32>,
    pub result: Range<u32>,
}

/// Where an offset of the source is in the result. One inside a replacement goes to its end.
pub fn map_forward(changes: &[Change], at: usize) -> usize {
    let last_begun = changes[..changes.partition_point(|change| (change.source.start as usize) < at)].last();
    last_begun.map_or(at, |change| change.result.end as usize + at.saturating_sub(change.source.end as usize))
}

/// Builds a text from a source and replacements, given in order.
pub struct Rewriter<'a> {
    source: &'a str,
    result: String,
    changes: Vec<Change>,
}

impl<'a> Rewriter<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, result: String::new(), changes: Vec::new() }
    }

    /// How much of the source is settled.
    pub fn done(&self) -> usize {
        self.changes.last().map_or(0, |change| change.source.end as usize)
    }

    pub fn replace(&mut self, range: Range<usize>, replacement: &str) {
        if self.changes.is_empty() {
            self.result.reserve(self.source.len());
        }
        self.result.push_str(&self.source[self.done()..range.start]);
        let start = self.result.len() as u32;
        self.result.push_str(replacement);
        let source = range.start as u32..range.end as u32;
        self.changes.push(Change { source, result: start..self.result.len() as u32 });
    }

    pub fn finish(mut self) -> (Cow<'a, str>, Vec<Change>) {
        if self.changes.is_empty() {
            return (self.source.into(), self.changes);
        }
        self.result.push_str(&self.source[self.done()..]);
        (self.result.into(), self.changes)
    }
}

/// Stretches of a text, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans {
    pub start: Vec<u32>,
    pub end: Vec<u32>,
}

impl FromIterator<Range<u32>> for Spans {
    fn from_iter<I: IntoIterator<Item = Range<u32>>>(ranges: I) -> Self {
        let (start, end) = ranges.into_iter().map(|range| (range.start, range.end)).unzip();
        Self { start, end }
    }
}

impl Spans {
    pub fn iter(&self) -> impl Iterator<Item = Range<u32>> + Clone {
        self.start.iter().zip(&self.end).map(|(&start, &end)| start..end)
    }

    /// Moves the spans from a result to its source. One that holds part of a replacement gets all that it
    /// replaced, and deleted text goes to the span that follows it.
    pub fn map_back(&mut self, changes: impl IntoIterator<Item = Change>) {
        let (mut starts, mut ends) = (self.start.iter_mut().peekable(), self.end.iter_mut().peekable());
        let mut shift = 0u32;
        for Change { source, result } in changes {
            for (offsets, inside) in [(&mut starts, source.start), (&mut ends, source.end)] {
                while let Some(offset) = offsets.next_if(|offset| **offset <= result.start) {
                    *offset = offset.wrapping_add(shift);
                }
                while let Some(offset) = offsets.next_if(|offset| **offset < result.end) {
                    *offset = inside;
                }
            }
            shift = source.end.wrapping_sub(result.end);
        }
        starts.chain(ends).for_each(|offset| *offset = offset.wrapping_add(shift));
    }

    /// Spans that share a character's bytes each get all of it.
    pub fn widened_to_characters(mut self, text: &str) -> Self {
        self.map_back(super::non_ascii(text).map(|(at, c)| {
            let whole = at as u32..(at + c.len_utf8()) as u32;
            Change { source: whole.clone(), result: whole }
        }));
        self
    }

    /// Turns byte offsets into UTF-16 offsets.
    pub fn convert_to_utf16(&mut self, text: &str) {
        self.map_back(super::non_ascii(text).scan(0, |saved, (at, c)| {
            let (at, bytes, units) = (at as u32, c.len_utf8() as u32, c.len_utf16() as u32);
            let source = at - *saved..at - *saved + units;
            *saved += bytes - units;
            Some(Change { source, result: at..at + bytes })
        }));
    }
}

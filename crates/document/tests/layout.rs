//! Laying blocks out, and taking formatting in from outside.

use pivotmark_document::{Blocks, Document, Span, Style, wrap};
use serde_json::{Value, from_value, json};

fn lay_out(blocks: Value) -> Document {
    from_value::<Blocks>(blocks).unwrap().lay_out()
}

fn spans(document: &Document) -> Vec<(Style, &str)> {
    document.formatting.iter().map(|span| (span.style, &document.text[span.range.clone()])).collect()
}

fn plain(text: &str) -> Value {
    json!([{ "text": text }])
}

#[test]
fn inline_spans_are_maximal_and_have_no_outer_space() {
    let document = lay_out(json!({ "paragraphs": [{ "runs": [
        { "text": "\né" }, { "text": " one ", "bold": true }, { "text": "two ", "bold": true, "italic": true },
        { "text": " " }, { "text": "three\n \n\nfour\n", "bold": true },
    ]}]}));
    assert_eq!(document.text, "é one two  three\n\nfour");
    let expected =
        [(Style::Bold, "one two"), (Style::Italic, "two"), (Style::Bold, "three"), (Style::Bold, "four")];
    assert_eq!(spans(&document), expected);
}

#[test]
fn an_item_covers_its_marker_and_its_further_paragraphs() {
    let document = lay_out(json!({ "paragraphs": [
        { "runs": plain("a"), "item": { "number": "7." } },
        { "runs": plain("b"), "item": { "continued": true } },
        { "runs": plain("c "), "item": { "depth": 1 } },
        { "runs": plain("d"), "item": { "depth": 1 } },
    ]}));
    assert_eq!(document.text, "7. a\n\nb\n\n- c\n- d");
    let item = |depth| Style::Item { depth };
    assert_eq!(spans(&document), [(item(0), "7. a\n\nb"), (item(1), "- c"), (item(1), "- d")]);
}

#[test]
fn empty_cells_stay_in_their_row_and_a_bold_first_row_is_the_header() {
    let cell = |column: u16, text: &str| json!({ "runs": [{ "text": text, "bold": true }], "cell": { "column": column } });
    let rows = [cell(0, ""), cell(1, "A"), cell(0, ""), cell(1, ""), cell(0, "B"), cell(1, "")];
    let document = lay_out(json!({ "paragraphs": rows }));
    assert_eq!(document.text, "A\n\nB");
    let at = |range, style| Span { range, style };
    let (first, second) = (Style::Cell { column: 0 }, Style::Cell { column: 1 });
    let expected =
        [at(0..0, first), at(0..1, second), at(3..4, first), at(3..4, Style::Bold), at(4..4, second)];
    assert_eq!(document.formatting, expected);
}

#[test]
fn a_rule_sits_at_the_start_of_the_next_block() {
    let (rule, text) = (json!({ "rule": true }), json!({ "runs": plain("a") }));
    let document = lay_out(json!({ "paragraphs": [rule, text, rule, text, rule] }));
    let starts: Vec<_> = document.formatting.iter().map(|span| span.range.clone()).collect();
    assert_eq!((&*document.text, starts), ("a\n\na", vec![0..0, 3..3, 4..4]));
}

#[test]
fn the_font_that_a_whole_essay_is_typed_in_marks_nothing() {
    let runs = json!([{ "text": "A sentence. ".repeat(10), "code": true, "bold": true }]);
    assert_eq!(lay_out(json!({ "paragraphs": [{ "runs": runs }] })).formatting, []);
}

#[test]
fn a_bold_phrase_runs_on_over_a_wrapped_line() {
    let line = |baseline: f64, text: &str, right: f64| {
        json!({
            "runs": [{ "text": text, "bold": true }], "size": 10, "baseline": baseline,
            "left": 50, "right": right, "firstWordEnd": 80, "secondWordStart": 83,
        })
    };
    let lines = [line(100.0, "a well-", 550.0), line(112.0, "known old", 550.0), line(124.0, "town.", 80.0)];
    let document = lay_out(json!({ "pages": [{ "width": 600, "lines": lines }] }));
    assert_eq!(spans(&document), [(Style::Bold, "a well-\nknown old town.")]);
}

#[test]
fn what_stood_at_a_wrap() {
    for (line, next, joint) in [
        ("one", "two", " "),
        ("this—", "that", ""),
        ("a -", "b", " "),
        ("pre-", "or post", " "),
        ("学生", "写", ""),
    ] {
        assert_eq!(wrap::joint(line, next), joint, "{line}|{next}");
    }
}

#[test]
fn offsets_convert_to_and_from_utf16() {
    let flat = json!([
        { "start": 0, "end": 5, "style": "heading", "level": 2 },
        { "start": 3, "end": 5, "style": "bold" },
    ]);
    let document = Document::from_utf16("😊é😊".into(), from_value(flat.clone()).unwrap(), vec![]).unwrap();
    assert_eq!(spans(&document), [(Style::Heading { level: 2 }, "😊é😊"), (Style::Bold, "😊")]);
    assert_eq!(json!(document.formatting_in_utf16().unwrap()), flat);
    assert_eq!(from_value::<Document>(json!(document)).unwrap(), document);
}

#[test]
fn a_span_that_does_not_fit_is_refused_with_its_fault() {
    for (start, end, style, fault) in [
        (0, 4, "bold", "offset 4"),
        (1, 2, "bold", "offset 1"),
        (3, 2, "bold", "before its start"),
        (0, 2, "blink", "unknown style \"blink\""),
        (0, 2, "heading", "`level`"),
    ] {
        let formatting = from_value(json!([{ "start": start, "end": end, "style": style }])).unwrap();
        let error = Document::from_utf16("😊a".into(), formatting, vec![]).unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

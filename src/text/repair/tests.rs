//! For each repair: what it makes of a text, and what it leaves alone.

use super::RepairKind::*;
use super::*;
use crate::text::byte_tokenizer;

/// The text after every stage, and the kinds of repair that were made.
fn repaired(text: &str) -> (String, Vec<RepairKind>) {
    let (mut text, mut kinds) = (text.to_owned(), Vec::new());
    for stage in STAGES {
        let mut editor = Editor::new(&text);
        stage(&text, &byte_tokenizer(), &mut editor);
        if let Some(edits) = editor.finish() {
            text = edits.text;
            kinds.extend(edits.kinds);
        }
    }
    kinds.sort_unstable();
    kinds.dedup();
    (text, kinds)
}

#[test]
fn each_repair_gives_the_text_as_it_was_written() {
    let cases: &[(&[RepairKind], &str, &str)] = &[
        (&[LineEnds], "\u{feff}One.\r\n\r\nTwo.\r\rThree.\u{2029}Four.", "One.\n\nTwo.\n\nThree.\n\nFour."),
        (&[Spaces], "a\u{a0}b\u{2009}c\u{2800}d", "a b c d"),
        (&[Spaces], "One.  Two   words.", "One. Two words."),
        (&[Spaces], "One. \n\nTwo.\t\n\nThree.", "One.\n\nTwo.\n\nThree."),
        (&[Invisible], "wa\u{200b}ter\u{200d}\u{2060}mark\u{fe0f}", "watermark"),
        (&[Ligatures], "oﬃce ﬂag ﬆop", "office flag stop"),
        (&[Accents], "cafe\u{301} \u{1112}\u{1161}", "café 하"),
        (&[LookAlikes], "thе sеa is ｄeep", "the sea is deep"),
        (&[LookAlikes], "бoльшoе мoре", "большое море"),
        (&[Hyphens], "na\u{ad}tion\u{ad}\nal", "national"),
        (
            &[Wraps],
            "The tide comes in\nand then it goes\nout to sea.",
            "The tide comes in and then it goes out to sea.",
        ),
        (
            &[Wraps],
            "We have both short—\nand long ones that we\nall like.",
            "We have both short—and long ones that we all like.",
        ),
        (
            &[Wraps, Hyphens],
            "Here is the first exam-\nple of a word that was\nsplit.",
            "Here is the first example of a word that was split.",
        ),
        (
            &[Paragraphs],
            "One ends.\n\tTwo starts.\nThree does too.",
            "One ends.\n\nTwo starts.\n\nThree does too.",
        ),
        (&[Paragraphs], "One.\n\n\nTwo.\n\n\n\nThree.", "One.\n\nTwo.\n\nThree."),
        (
            &[Wraps, Paragraphs],
            "The tide comes in\n\nand then it goes\n\nout to sea.",
            "The tide comes in and then it goes out to sea.",
        ),
        (&[Punctuation], "“It’s late…” – he said\u{2011}so", "\"It's late...\" - he said-so"),
        (&[Quoting], "> One.\n>\n> > Two:\n>> - three", "One.\n\nTwo:\n- three"),
        (
            &[Manifest],
            "Signed.\u{feff}\u{e0133}\u{e0122}\u{e0140}\u{e0131}\u{e0144}\u{e0148}\u{e0144}\u{fe00}\u{fe01} On.",
            "Signed. On.",
        ),
        (&[Punctuation], "• One\n• Two", "- One\n- Two"),
    ];
    for &(kinds, given, written) in cases {
        assert_eq!(repaired(given), (written.into(), kinds.into()), "{given:?}");
    }
}

#[test]
fn what_writers_mean_is_left_alone() {
    for text in [
        "Two paragraphs.\n\nA list:\n- one\n- two\n\nThe end.",
        "def first():\n    return 1\n\n\ndef second():\n    return 2\n",
        "TNFα binds at ρ = 0.4, near the Kızılırmak.",
        "Море спокойно, а сор убран.",
        "👩‍🔬 ❤️ 1️⃣ می‌خواهم",
        "He said:\n\n> One line of his.\n\nSo 3 > 2.",
        "Pages 3–7 tell it—briefly.",
    ] {
        assert_eq!(repaired(text), (text.into(), vec![]));
    }
}

#[test]
fn one_long_line_gets_back_the_breaks_that_show() {
    let sentences = "This sentence only fills the paragraph out. ".repeat(7);
    let written = format!(
        "{sentences}Two are these:\n\n1. **Cost**: high.\n\n2. Time. {sentences}So.\n\nIn conclusion, no."
    );
    for joint in [" ", "  "] {
        let one_line =
            written.replace("these:\n\n", "these: ").replace("high.\n\n", "high. ").replace("\n\n", joint);
        let expected = if joint == " " { written.clone() } else { one_line.replace("  ", "\n\n") };
        assert_eq!(repaired(&one_line).0, expected);
    }
}

//! What is made of a formatted or a plain text. The likeliest restoration comes first.

use super::*;

const QWEN: u32 = 151_669;
const LLAMA: u32 = 128_256;
const GEMMA: u32 = 262_145;

fn restored(text: &str, styles: &[(&str, Style)], vocabulary: u32) -> Vec<String> {
    let span = |&(part, style): &(&str, Style)| {
        let start = text.find(part).unwrap();
        Span { range: start..start + if style == Style::Rule { 0 } else { part.len() }, style }
    };
    let mut formatting: Vec<Span> = styles.iter().map(span).collect();
    formatting.sort_by_key(|span| span.range.start);
    let mut all = restorations(text, &formatting, &[vocabulary]);
    all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    assert!((all.iter().map(|one| one.chance).sum::<f64>() - 1.0).abs() < 1e-12);
    all.into_iter().map(|one| one.edits.map_or(text.into(), |edits| edits.text)).collect()
}

#[test]
fn each_family_gets_its_own_markers() {
    let text = "Causes\n\n- Cost: high\n- inner\n- Time: long\n\nThe end.";
    let styles = [
        ("Causes", Style::Heading { level: 3 }),
        ("- Cost: high", Style::Item { depth: 0 }),
        ("Cost", Style::Bold),
        ("- inner", Style::Item { depth: 1 }),
        ("- Time: long", Style::Item { depth: 0 }),
        ("Time", Style::Bold),
        ("end", Style::Italic),
    ];
    for (vocabulary, written) in [
        (QWEN, "### Causes\n- **Cost**: high\n  - inner\n- **Time**: long\n\nThe *end*."),
        (LLAMA, "### Causes\n\n* **Cost**: high\n\t* inner\n* **Time**: long\n\nThe *end*."),
        (GEMMA, "### Causes\n\n* **Cost**: high\n    * inner\n* **Time**: long\n\nThe *end*."),
    ] {
        assert_eq!(restored(text, &styles, vocabulary)[0], written);
    }
}

#[test]
fn space_between_bullets_is_closed_up() {
    let text = "Causes\n\n•\tCost: high\n\n•\tTime: long";
    let styles = [("Causes", Style::Bold), ("Cost", Style::Bold), ("Time", Style::Bold)];
    assert_eq!(restored(text, &styles, LLAMA)[0], "**Causes**\n\n* **Cost**: high\n* **Time**: long");
}

#[test]
fn tables_code_quotes_and_rules() {
    let text = "Title\n\nA\n\nB\n\n1\n\n2\n\nif x:\n    go()\n\nSaid so.\n\nCall run now.";
    let styles = [
        ("Title", Style::Heading { level: 1 }),
        ("A", Style::Cell { column: 0 }),
        ("B", Style::Cell { column: 1 }),
        ("1", Style::Cell { column: 0 }),
        ("2", Style::Cell { column: 1 }),
        ("if x:\n    go()", Style::CodeBlock),
        ("Said so.", Style::Quote),
        ("Call", Style::Rule),
        ("Call run", Style::Bold),
        ("run", Style::Code),
    ];
    let written = "# Title\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n\n```\nif x:\n    go()\n```\n\n> Said so.\n\n---\n\n**Call `run`** now.";
    assert_eq!(restored(text, &styles, LLAMA)[0], written);
}

#[test]
fn plain_text_gets_its_headings_lead_ins_and_markers_back() {
    let long = "It matters a great deal, for reasons that take a whole sentence of some length to tell in full, as here.";
    let written = format!(
        "**Key Causes**\n\nThere are two:\n\n1. **High cost**: {long}\n2. **Lost time**: {long}\n\n**What Followed**\n\n{long}"
    );
    let with_markers = written.replace("**", "");
    let without = with_markers.replace("1. ", "").replace("2. ", "");
    for plain in [with_markers, without] {
        assert_eq!(restored(&plain, &[], LLAMA)[0], written);
    }
}

#[test]
fn what_never_had_markdown_or_still_has_it_is_left_alone() {
    for text in [
        "One paragraph of prose. Note: it has a colon.\n\nAnother follows it.",
        "A Title\n\nOne heading is too little to tell by.",
        "The sea is wide\nThe sky is grey\nThe night is long\nAnd far the day",
        "**Causes**\n\n1. Cost: high\n2. Time: long",
        "## Causes\n\nKey Points\n\nSome text.",
        "",
    ] {
        assert_eq!(restored(text, &[], QWEN), [text]);
    }
}

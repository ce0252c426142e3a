//! Text as students hand it in: repair, passages and exclusion.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use pivotmark::document::{Document, Span, Style, Unread, UnreadKind};
use pivotmark::{Options, RepairKind, Report, Rule, Status, Verdict};
use support::calibration::long_text;
use support::{essays, evidence, handling, mixing};

fn check(text: &str, options: &Options) -> Report {
    support::detector(&essays()[0]).detect(text, options).unwrap()
}

fn marked() -> String {
    support::text(&essays()[0]).into()
}

fn unmarked() -> String {
    essays()
        .iter()
        .filter(|essay| essay["profile"].is_null())
        .map(support::text)
        .collect::<Vec<_>>()
        .join(". ")
}

#[test]
fn every_scheme_keeps_its_evidence() {
    for essay in essays().iter().filter(|essay| !essay["profile"].is_null()) {
        let essay = std::slice::from_ref(essay);
        let whole = evidence(essay, &Options::default(), str::to_owned);
        for (name, handle) in handling::ALL.into_iter().filter(|(name, _)| !handling::LOSSY.contains(name)) {
            let kept = evidence(essay, &Options::default(), handle) / whole;
            assert!(kept >= 0.85, "{}, {name}: {kept}", essay[0]["profile"]["format"]);
        }
    }
}

#[test]
fn offsets_and_places_point_into_the_text_as_given() {
    let text = marked().replace(" the ", " th\u{200b}е\u{a0}").replace('\n', "\r\n");
    let report = check(&text, &Options::default());
    assert_eq!(report.tokens.id, check(&marked(), &Options::default()).tokens.id);
    let pieces = (0..report.tokens.id.len()).map(|token| &text[report.tokens.range(token)]);
    assert_eq!(pieces.collect::<String>(), text);

    let kinds: Vec<_> = report.repairs.iter().map(|repair| (repair.kind, repair.applied)).collect();
    let expected = [RepairKind::LineEnds, RepairKind::Spaces, RepairKind::Invisible, RepairKind::LookAlikes];
    assert_eq!(kinds, expected.map(|kind| (kind, true)));
    for (repair, character) in report.repairs[2..].iter().zip(["\u{200b}", "е"]) {
        assert_eq!(repair.places.len(), text.matches(character).count());
        assert!(repair.places.iter().all(|place| &text[place.clone()] == character));
    }
}

#[test]
fn named_rules_take_the_text_as_given() {
    let report = check(&marked().replace(' ', "\u{a0}"), &Rule::Ars.into());
    assert_eq!((report.verdict, report.repairs.len(), report.passages.len()), (Verdict::NotFound, 0, 0));
}

#[test]
fn honest_writing_is_not_called_disguised() {
    let science = "TNFα binds its receptor, and ρ = 0.4 at α = 0.05. Kızılırmak is a river. 👩‍🔬 ❤️ 1️⃣ می‌خواهم";
    for text in [include_str!("fixtures/languages.txt"), science] {
        let repairs = check(text, &Options::default()).repairs;
        assert!(repairs.iter().all(|repair| repair.places.is_empty()), "{repairs:?}");
    }
}

#[test]
fn the_blank_lines_of_code_are_left_alone() {
    let code = "import sys\n\n\ndef first():\n    return 1\n\n\ndef second():\n    return 2\n";
    assert_eq!(check(code, &Options::default()).repairs, []);
}

#[test]
fn latin_letters_in_russian_words_are_restored() {
    let russian = include_str!("fixtures/languages.txt").lines().nth(2).unwrap();
    let disguised = russian.replace('о', "o").replace('е', "e");
    let repairs = check(&disguised, &Options::default()).repairs;
    assert_eq!(repairs[0].kind, RepairKind::LookAlikes);
    assert_eq!(repairs[0].count, russian.matches(['о', 'е']).count());
}

#[test]
fn each_of_two_passages_is_outlined_and_little_else() {
    let (mut outlined, mut right, mut marked) = (0, 0, 0);
    // Essays 2 and 3 share a key, as do 4 and 5.
    for pair in essays()[2..6].chunks(2) {
        let both = pair.iter().map(support::text).collect::<Vec<_>>().join(". ");
        for phase in [0.0, 0.2, 0.4, 0.6, 0.8] {
            let (text, truth) = mixing::mix(&unmarked(), &both, 2, phase);
            let report = support::detector(&pair[0]).detect(&text, &Options::default()).unwrap();
            assert_eq!(report.passages.len(), 2);
            assert!(report.passages.iter().all(|passage| passage.log10_p <= -5.0));
            outlined += report.passages.iter().map(|passage| passage.end - passage.start).sum::<usize>();
            right += mixing::shared_length(&report, &truth);
            marked += truth.iter().map(|range| range.end - range.start).sum::<usize>();
        }
    }
    assert!(
        right * 100 >= outlined * 95 && right * 100 >= marked * 80,
        "{right} of {outlined} and of {marked}"
    );
}

#[test]
fn a_passage_is_found_among_100_000_tokens() {
    let filler = long_text(50_000);
    let report =
        check(&format!("{filler}\n\n{}\n\n{}", marked(), filler.to_uppercase()), &Options::default());
    let truth = filler.len()..filler.len() + marked().len() + 4;
    assert_eq!((report.verdict, report.passages.len()), (Verdict::Found, 1));
    assert!(mixing::shared_length(&report, std::slice::from_ref(&truth)) * 10 >= truth.len() * 8);
}

#[test]
fn excluded_text_is_not_scored_however_it_is_wrapped() {
    let assignment = marked();
    let text = format!("{}\n\n{}", handling::mangle(&assignment), unmarked());
    let options =
        Options { exclude: vec![handling::wrap(&assignment, 41).to_uppercase()], ..Options::default() };
    assert_eq!(check(&text, &Options::default()).verdict, Verdict::Found);

    let report = check(&text, &options);
    let own_start = (text.len() - unmarked().len()) as u32;
    assert_eq!(report.verdict, Verdict::NotFound);
    for (&start, &status) in report.tokens.start.iter().zip(&report.tokens.status) {
        assert!(start + 4 >= own_start || status == Status::Excluded, "scored at {start}");
        assert!(start < own_start || status != Status::Excluded, "excluded at {start}");
    }
}

#[test]
fn a_short_exclusion_matches_whole_words_in_text_and_in_ids() {
    let text = "Some students discuss Hamlet often. Discuss Hamlet. Others discuss Hamlets.";
    let options = Options { exclude: vec!["Discuss Hamlet.".into(), " ".into()], ..Options::default() };
    let tokens = check(text, &options).tokens;
    let excluded = (0..tokens.id.len()).filter(|&token| tokens.status[token] == Status::Excluded);
    let excluded: String = excluded.map(|token| &text[tokens.range(token)]).collect();
    assert_eq!(excluded, " discuss Hamlet Discuss Hamlet.");
    assert_eq!(
        support::detector(&essays()[0]).detect_tokens(&tokens.id, &options).unwrap().tokens.status,
        tokens.status
    );
}

#[test]
fn exclusion_ignores_case_and_how_accents_are_stored() {
    let nfd = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd();
    for assignment in [
        "Décrivez l'été où vous êtes allés à la mer, et ce que cette expérience a changé.",
        "Beschreiben Sie die Straße am großen Fluss möglichst ausführlich.",
        "Περιγράψτε το καλοκαίρι που πήγατε στη θάλασσα.",
        "Опишите ваш первый день в новой школе.",
        "여름에 바다에 갔던 경험을 자세히 설명하시오.",
    ] {
        let forms = [assignment.to_owned(), nfd.normalize(assignment).into(), assignment.to_uppercase()];
        for (text, exclude) in forms.iter().flat_map(|text| forms.iter().map(move |other| (text, other))) {
            let options = Options { exclude: vec![exclude.clone()], ..Options::default() };
            assert_eq!(check(text, &options).scored_tokens, 0, "{text} less {exclude}");
        }
    }
}

#[test]
fn a_report_reads_back_from_json_without_its_pivots() {
    let text = format!("🌊 th\u{200b}é {}", marked());
    let report = check(&text, &Options::default());
    let again: Report = serde_json::from_str(&serde_json::to_string(&report).unwrap()).unwrap();
    assert_eq!(
        (again.verdict, &again.passages, &again.repairs),
        (report.verdict, &report.passages, &report.repairs)
    );
    assert_eq!((&again.tokens.end, &again.tokens.status), (&report.tokens.end, &report.tokens.status));
    assert!(again.byte_offsets && again.tokens.y.is_empty());

    let (passage, in_utf16) = (report.passages[0], again.in_utf16(&text));
    assert_eq!(in_utf16.passages[0].end, text[..passage.end].encode_utf16().count());
    assert_eq!(in_utf16.repairs[0].places, vec![5..6; 1]);

    for json in [include_str!("fixtures/report-v1.json"), include_str!("fixtures/report-v2.json")] {
        let saved: Report = serde_json::from_str(json).unwrap();
        assert!(
            !saved.byte_offsets && saved.tokens.id.len() > saved.scored_tokens && saved.scored_tokens > 0
        );
    }
}

/// Of many keys, the one under which a text looks most marked.
fn detector_that_likes(text: &str) -> pivotmark::Detector {
    let (mut rng, tokenizer) = (fastrand::Rng::with_seed(0), support::tokenizer("smollm2"));
    let ids = tokenizer.encode(text).unwrap();
    let detectors = (0..20_000)
        .map(|_| pivotmark::Detector::new(support::systems::VLLM.keyed(&mut rng), Some(tokenizer.clone())));
    let ln_p =
        |detector: &pivotmark::Detector| detector.detect_tokens(&ids, &Rule::Ars.into()).unwrap().log10_p;
    detectors.map(|detector| (ln_p(&detector), detector)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

#[test]
fn markdown_is_restored_and_offsets_stay_on_the_text_that_is_seen() {
    let items =
        ["Cost", "Time", "Place", "Effort", "Luck", "Habit"].map(|word| format!("* **{word}**: it is so."));
    let written = format!("### Café\n\n{}\n\n### Then\n\nThe end.", items.join("\n"));
    let seen = written.replace("**", "").replace("### ", "").replace("* ", "- ");
    let span =
        |part: &str, style| Span { range: seen.find(part).map(|at| at..at + part.len()).unwrap(), style };
    let headings = ["Café", "Then"].map(|heading| span(heading, Style::Heading { level: 3 }));
    let bold = ["Cost", "Time", "Place", "Effort", "Luck", "Habit"].map(|word| span(word, Style::Bold));
    let document = Document { formatting: [&headings[..], &bold].concat(), ..seen.clone().into() };

    let report = detector_that_likes(&written).detect_document(&document, &Options::default()).unwrap();
    assert_eq!(report.tokens.id, support::tokenizer("smollm2").encode(&written).unwrap());
    assert_eq!((report.repairs[0].kind, report.repairs[0].applied), (RepairKind::Markdown, true));
    let pieces = (0..report.tokens.id.len()).map(|token| &seen[report.tokens.range(token)]);
    assert_eq!(pieces.collect::<String>(), seen);
}

#[test]
fn a_document_that_was_partly_read_is_found_or_not_checked() {
    let unread = vec![Unread { kind: UnreadKind::ScannedPages, pages: vec![2, 3] }];
    for (text, verdict) in
        [(marked(), Verdict::Found), (unmarked(), Verdict::NotChecked), ("Cover".into(), Verdict::NotChecked)]
    {
        let document = Document { unread: unread.clone(), ..text.into() };
        let report = support::detector(&essays()[0]).detect_document(&document, &Options::default()).unwrap();
        assert_eq!((report.verdict, &report.unread), (verdict, &unread));
    }
}

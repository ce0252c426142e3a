//! What happens to an essay on its way to a teacher.

use fastrand::Rng;

pub type Handling = fn(&str) -> String;

pub const ALL: [(&str, Handling); 23] = [
    ("wrapped at 30 columns", |text| wrap(text, 30)),
    ("wrapped at 72 columns", |text| wrap(text, 72)),
    ("wrapped at 150 columns", |text| wrap(text, 150)),
    ("wrapped and hyphenated at 60", |text| hyphenate(text, 60)),
    ("wrapped at 72 and double-spaced", |text| wrap(text, 72).replace('\n', "\n\n")),
    ("two blank lines between paragraphs", |text| text.replace("\n\n", "\n\n\n")),
    ("a space at the end of each line", pad_lines),
    ("two spaces after full stops", |text| text.replace(". ", ".  ")),
    ("every space doubled", |text| text.replace(' ', "  ")),
    ("paragraphs indented, with no blank line", |text| text.replace("\n\n", "\n\t")),
    ("wrapped as one block", |text| wrap(&text.replace('\n', " "), 72)),
    ("line ends turned into spaces", |text| text.replace('\n', " ")),
    ("joined into one line", |text| text.split_whitespace().collect::<Vec<_>>().join(" ")),
    ("wrapped and quoted, as in e-mail", |text| format!("> {}", wrap(text, 72).replace('\n', "\n> "))),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("no-break spaces", |text| text.replace(' ', "\u{a0}")),
    ("invisible characters", hide_characters),
    ("Cyrillic е for e", |text| text.replace('e', "е")),
    ("many look-alikes", look_alikes),
    ("ligatures", |text| text.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("ff", "ﬀ")),
    ("a word processor's punctuation", curl),
    ("soft hyphens", |text| text.replace("tion", "\u{ad}tion")),
    ("wraps, CRLF, invisible characters, look-alikes and curls together", mangle),
];

/// These erase line breaks for good, so they are held to a target only on average.
pub const LOSSY: [&str; 3] = ["wrapped as one block", "line ends turned into spaces", "joined into one line"];

pub fn mangle(text: &str) -> String {
    hide_characters(&look_alikes(&curl(&wrap(text, 72)))).replace('\n', "\r\n")
}

/// Greedy, line by line, and also after hyphens, as Python's textwrap does.
pub fn wrap(text: &str, width: usize) -> String {
    lay_out(text, width, |_, _| 0)
}

/// Also splits a long word wherever the line ends.
fn hyphenate(text: &str, width: usize) -> String {
    lay_out(text, width, |word, room| {
        let splittable = word.trim_end().bytes().all(|byte| byte.is_ascii_lowercase());
        if splittable && room >= 4 && word.trim_end().len() >= room + 2 { room - 1 } else { 0 }
    })
}

fn lay_out(text: &str, width: usize, split_at: fn(&str, usize) -> usize) -> String {
    let fill = |line: &str| {
        let (mut filled, mut column) = (String::new(), 0);
        for mut word in line.split_inclusive([' ', '-']) {
            if column > 0 && column + word.trim_end().chars().count() > width {
                let (head, tail) = word.split_at(split_at(word, width.saturating_sub(column)));
                filled =
                    if head.is_empty() { filled.trim_end().to_owned() } else { filled + head + "-" } + "\n";
                (word, column) = (tail, 0);
            }
            filled += word;
            column += word.chars().count();
        }
        filled
    };
    text.split('\n').map(fill).collect::<Vec<_>>().join("\n")
}

fn pad_lines(text: &str) -> String {
    let pad = |line: &str| if line.is_empty() { String::new() } else { format!("{line} ") };
    text.split('\n').map(pad).collect::<Vec<_>>().join("\n")
}

fn hide_characters(text: &str) -> String {
    let mut rng = Rng::with_seed(1);
    let hidden = ["\u{200b}", "\u{200c}", "\u{200d}", "\u{2060}", "\u{feff}"];
    text.split_inclusive(' ')
        .map(|word| word.to_owned() + hidden.get(rng.usize(..25)).unwrap_or(&""))
        .collect()
}

fn look_alikes(text: &str) -> String {
    let swap = |c: char| "aceopxyAEHIOT".find(c).map_or(c, |at| "асеοрхуАΕНІОТ".chars().nth(at).unwrap());
    text.chars().map(swap).collect()
}

fn curl(text: &str) -> String {
    let opened = text.replace(" \"", " “").replace("\n\"", "\n“").replace(" '", " ‘");
    opened.replace('"', "”").replace('\'', "’").replace(" - ", " – ").replace("...", "…")
}

/// Replaces about `share` of the words with other words of the text.
pub fn swap_words(text: &str, share: f64) -> String {
    let (words, mut rng): (Vec<&str>, _) = (text.split(' ').collect(), Rng::with_seed(2));
    let pick = |&word| if rng.f64() < share { words[rng.usize(..words.len())] } else { word };
    words.iter().map(pick).collect::<Vec<_>>().join(" ")
}

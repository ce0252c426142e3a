import assert from "node:assert/strict";
import { test } from "node:test";
import { COURIER, drawn, pdfFrom, pdfOf, read, streamOf } from "./support.js";

const readPages = (...pages) => read("essay.pdf", pdfOf(...pages));

/** Lines at an even pitch. Leading spaces indent a line, and an empty one leaves a gap. */
const column = (texts, { left = 72, pitch = 12 } = {}) =>
  texts.map((text, row) => [left + 6 * text.search(/\S|$/), 200 + pitch * row, text.trim()]);

const wrapped = ["The lines of this paragraph are all", "about as wide as each other, and so", "they wrap."];
const joined = wrapped.join(" ");

test("a gap, an indent or a short line ends a paragraph", async () => {
  const indented = [
    "    The lines of this paragraph are",
    "all about as wide as each other, and",
    "so they wrap.",
  ];
  for (const pitch of [12, 24]) {
    for (const lines of [
      [...wrapped, "", ...wrapped],
      [...wrapped, ...wrapped],
      [...indented, ...indented],
    ]) {
      assert.equal(await readPages(column(lines, { pitch })), `${joined}\n\n${joined}`);
    }
  }
});

test("a wrap after a hyphen is kept, and one after a dash adds no space", async () => {
  const lines = ["This line ends in the word well-", "known, and this one in a slash/", "stroke."];
  assert.equal(await readPages(column(lines)), `${lines[0]}\n${lines[1]}${lines[2]}`);
});

test("a paragraph runs across a page break, past headers and page numbers", async () => {
  const furniture = (number) => [
    [72, 50, `Sample course, sheet ${number}`],
    [290, 800, `- ${number} -`],
  ];
  const first = [...column(wrapped.slice(0, 2)), ...furniture(1)];
  const second = [...furniture(2), [480, 70, "Student 2"], ...column(wrapped.slice(2))];
  assert.equal(await readPages(first, second), joined);
});

test("a paragraph runs from one column into the next", async () => {
  const texts = Array(6).fill(wrapped[1]);
  const page = [...column(texts), ...column([...texts, "they wrap."], { left: 320 })];
  assert.equal(await readPages(page), [...texts, ...texts, "they wrap."].join(" "));
});

test("verse keeps its lines", async () => {
  const verse = ["Rain on the roof,", "Wind in the door,", "", "Light on the stair,", "Nothing more."];
  assert.equal(await readPages(column(verse)), verse.join("\n"));
});

test("a slanted stamp is left out, and a page that lies on its side is read", async () => {
  assert.equal(await readPages([...column(wrapped), [200, 500, "DRAFT", 60, 45]]), joined);
  assert.equal(await readPages(wrapped.map((text, row) => [200 + 12 * row, 700, text, 10, 90])), joined);
});

test("small print is a footnote only if the body has its mark", async () => {
  const note = [72, 600, "1 See the first chapter.", 8];
  const mark = [132, 221, "1", 6];
  assert.equal(await readPages([...column(wrapped), mark, note]), joined);
  assert.equal(await readPages([...column(wrapped), note]), `${joined}\n\n${note[2]}`);
});

test("line numbers are left out in either margin, and a list's numbers are not", async () => {
  for (const x of [40, 330]) {
    const numbered = column(wrapped).flatMap((line, row) => [[x, line[1], `${row + 9}`, 7], line]);
    assert.equal(await readPages(numbered), joined);
  }
  const list = ["1. One.", "2. Two.", "3. Three."];
  assert.equal(await readPages(column(list)), list.join("\n"));
});

test("a drop cap starts its word, whether it is drawn first or last", async () => {
  const cap = [72, 212, "T", 30];
  const rest = [
    [91, 200, "he lines of this paragraph are"],
    [91, 212, "all about as wide as each other,"],
  ];
  const last = [72, 224, "and so they wrap."];
  assert.equal(await readPages([cap, ...rest, last]), joined);
  assert.equal(await readPages([...rest, cap, last]), joined);
});

test("spread letters make words, with spaces or with only gaps between them", async () => {
  const gapped = `BT /F 10 Tf 72 600 Td [${"this is a line"
    .split(" ")
    .map((word) => `(${word})`)
    .join("-400")}] TJ ET`;
  for (const spacing of [0, 1.5, 4]) {
    assert.equal(await readPages([`${spacing} Tc`, ...column(["this is a line"])]), "this is a line");
    assert.equal(await readPages([`${spacing} Tc`, gapped]), "this is a line");
  }
});

test("a shadow is read once, and a double letter twice", async () => {
  const lines = column(["all will be well"]);
  assert.equal(
    await readPages([...lines, ...lines.map(([x, y, text]) => [x + 0.8, y + 0.8, text])]),
    lines[0][2],
  );
});

test("Hebrew comes out in the order in which it was typed, with its numbers and Latin words", async () => {
  const names = "/afii57664/afii57665/afii57666";
  const font = `/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/FirstChar 32/Widths[${"600 ".repeat(95)}]/Encoding<</Differences[65${names}]>>>>>>`;
  const pdf = pdfFrom([streamOf(drawn([300, 300, ".AB my cv ABC 12 CBA"]))], font);
  assert.equal(await read("essay.pdf", pdf), "אבג 12 גבא my cv בא.");
});

test("form fields and text boxes are read in their places, and a reader's notes are not", async () => {
  const annotation = (top, entries) => `<</Type/Annot/Rect[72 ${800 - top} 400 ${842 - top}]${entries}>>`;
  const annotations = [
    annotation(420, "/Subtype/FreeText/DA(/F 10 Tf)/Contents(Second answer.)"),
    annotation(220, "/Subtype/Widget/FT/Tx/T(a)/V(First\\r\\ranswer.)"),
    annotation(500, "/Subtype/Widget/FT/Tx/T(b)/F 2/V(HIDDEN)"),
    annotation(600, "/Subtype/Text/Contents(NOTE)"),
  ];
  const page = streamOf(
    [
      [72, 200, "One?"],
      [72, 400, "Two?"],
    ]
      .map(drawn)
      .join("\n"),
  );
  const pdf = pdfFrom([page], COURIER, annotations, "/Annots[3 0 R 4 0 R 5 0 R 6 0 R]");
  assert.equal(await read("essay.pdf", pdf), "One?\n\nFirst\n\nanswer.\n\nTwo?\n\nSecond answer.");
});

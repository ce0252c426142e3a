import assert from "node:assert/strict";
import { test } from "node:test";
import { pdfOf, read } from "./support.js";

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

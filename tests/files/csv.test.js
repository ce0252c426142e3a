import assert from "node:assert/strict";
import { test } from "node:test";
import { CSV_HEADER, toCsv, toCsvLine } from "pivotmark/files";

test("a CSV has a byte-order mark, CRLF line ends and plain numbers", () => {
  const rows = [
    {
      name: "é, a.txt",
      student: "Sample One",
      verdict: "found",
      pValue: 2e-9,
      log10P: -8.7,
      scoredTokens: 300,
      system: "Term 1",
      words: 704,
      passageWords: 187,
      passages: 1,
      ignoredWords: 0,
      profile: "School",
      profileId: "7f3a",
      secondLook: { status: "made", model: "SmolLM2" },
    },
    { name: "b.doc", verdict: "not-checked", reason: 'Say "why".' },
    { name: "c.txt", verdict: "too-short", pValue: 0.02, log10P: -1.7, scoredTokens: 3 },
  ];
  const expected = [
    "\uFEFFname,student,verdict,pValue,log10P,scoredTokens,reason,system,words,passageWords,passages,ignoredWords,leftOut,profile,profileId,secondLook,model",
    '"é, a.txt",Sample One,found,2e-9,-8.7,300,,Term 1,704,187,1,0,,School,7f3a,made,SmolLM2',
    'b.doc,,not-checked,,,,"Say ""why"".",' + ",".repeat(9),
    "c.txt,,too-short,,,3" + ",".repeat(11),
    "",
  ].join("\r\n");
  assert.equal(toCsv(rows), expected);
  assert.equal(CSV_HEADER + rows.map(toCsvLine).join(""), expected);
});

test("no name becomes a formula", () => {
  for (const [name, cell] of [
    ["=1+1", "'=1+1"],
    ["+1", "'+1"],
    ["-1", "'-1"],
    ["@A1", "'@A1"],
    ["\t=1", "'\t=1"],
    [" =1", " '=1"],
    ["=1\n=2", `"'=1\n'=2"`],
    ["a;=1", `"a;'=1"`],
  ]) {
    assert.equal(
      toCsvLine({ name, student: name, verdict: "found" }),
      `${cell},${cell},found${",".repeat(14)}\r\n`,
    );
  }
});

test("a p-value too small for Excel is written as the smallest that it shows", () => {
  const line = toCsvLine({ name: "a", verdict: "found", pValue: Number.MIN_VALUE, log10P: -512.5 });
  assert.equal(line, `a,,found,1e-307,-512.5${",".repeat(12)}\r\n`);
});

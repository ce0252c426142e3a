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
    },
    { name: "b.doc", verdict: "not-checked", reason: 'Say "why".' },
  ];
  const expected = [
    "\uFEFFname,student,verdict,pValue,log10P,scoredTokens,reason,system",
    '"é, a.txt",Sample One,found,2e-9,-8.7,300,,Term 1',
    'b.doc,,not-checked,,,,"Say ""why"".",',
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
    assert.equal(toCsvLine({ name, student: name, verdict: "found" }), `${cell},${cell},found,,,,,\r\n`);
  }
});

test("a p-value too small for Excel is written as the smallest that it shows", () => {
  const line = toCsvLine({ name: "a", verdict: "found", pValue: Number.MIN_VALUE, log10P: -512.5 });
  assert.equal(line, "a,,found,1e-307,-512.5,,,\r\n");
});

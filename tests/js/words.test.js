import assert from "node:assert/strict";
import { test } from "node:test";
import { describeReport } from "pivotmark/report-element";

const system = { index: 1, of: 2, name: "Spring", format: "sglang" };
const describe = (verdict) => describeReport({ verdict, log10P: -6, alpha: 1e-5, scoredTokens: 9, system });

test("only a found report names one of several systems, even by its format", () => {
  assert.match(describe("found").profile, /Spring matched/);
  for (const verdict of ["not-found", "too-short", "uncalibrated"])
    assert.equal(describe(verdict).profile, "Checked against: an unnamed profile (2 systems)");
});

test("an uncalibrated report gives both causes, and no p-value", () => {
  const { sentences, pValue } = describe("uncalibrated");
  assert.match(sentences.join(" "), /either repeated passages .* or .*two-key/);
  assert.equal(pValue, undefined);
});

test("a report says which looks were made, and one that lacks its second is not checked", () => {
  const report = { verdict: "not-found", log10P: -2, alpha: 1e-5, scoredTokens: 90, system };
  const withLook = (status) => describeReport({ ...report, secondLook: { model: "Tiny", status } });
  assert.match(withLook("made").sentences.at(-1), /second look was made, with the language model Tiny/);
  assert.match(withLook("skipped").sentences.at(-1), /Tiny was not used/);
  const { heading, pValue, sentences } = withLook("failed");
  assert.deepEqual([heading, pValue, sentences.length], ["Not checked", undefined, 1]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createDetector } from "pivotmark";
import { reportFromJSON, reportToJSON } from "pivotmark/report";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

const essay = ESSAYS.find(({ profile }) => profile?.config.algorithm === "dual_key_gumbel");
const detector = await createDetector({
  profile: { ...essay.profile, name: "Term 1" },
  tokenizer: TOKENIZER,
});
const report = detector.detect(essay.text.replace(" the ", " thе\u200b "));

test("with pivots, a report round-trips whole", () => {
  for (const original of [
    report,
    detector.detect(""),
    detector.detect(essay.text, { rule: "opt", delta: 0.2 }),
  ]) {
    assert.deepEqual(reportFromJSON(JSON.stringify(reportToJSON(original, { pivots: true }))), original);
  }
});

test("by default it holds neither the key nor anything per token that depends on it", () => {
  const json = JSON.stringify(report);
  assert.ok(!json.includes(essay.profile.config.key));
  const { id, start, end, status } = report.tokens;
  assert.deepEqual(reportFromJSON(json), { ...report, tokens: { id, start, end, status } });
  assert.deepEqual(JSON.parse(JSON.stringify(reportFromJSON(json))), JSON.parse(json));
});

test("a report saved in version 1 opens whole", () => {
  const saved = readFileSync(new URL("../fixtures/report-v1.json", import.meta.url), "utf8");
  assert.deepEqual(reportToJSON(reportFromJSON(saved), { pivots: true }), JSON.parse(saved));
});

test("a damaged or newer report is refused", () => {
  const json = report.toJSON();
  const short = { ...json.tokens, end: [] };
  for (const damaged of [
    "{",
    "null",
    {},
    { ...json, log10P: null },
    { ...json, passages: [null] },
    { ...json, tokens: short },
  ]) {
    assert.throws(() => reportFromJSON(damaged), { code: "invalid-report" });
  }
  assert.throws(() => reportFromJSON({ ...json, version: 2 }), { code: "newer-version" });
});

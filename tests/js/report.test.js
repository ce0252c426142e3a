import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createDetector, createWorkerDetector } from "pivotmark";
import { isReportOf, reportFromJSON, reportToJSON } from "pivotmark/report";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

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
  const saved = fixture("report-v1.json");
  assert.deepEqual(reportToJSON(reportFromJSON(saved), { pivots: true }), JSON.parse(saved));
});

test("a report saved in version 2 opens whole", () => {
  const saved = fixture("report-v2.json");
  assert.deepEqual(reportToJSON(reportFromJSON(saved)), JSON.parse(saved));
  assert.equal(isReportOf(reportFromJSON(saved), "A short text, saved with its hash."), true);
});

test("a saved report is bound to its text, from a worker too", async (t) => {
  const inWorker = await createWorkerDetector({ profile: essay.profile, tokenizer: TOKENIZER });
  t.after(() => inWorker.dispose());
  const text = `${essay.text} Café 🙂`;
  for (const fresh of [detector.detect(text), await inWorker.detect(text)]) {
    const json = JSON.parse(JSON.stringify(fresh));
    assert.equal(json.version, 2);
    assert.equal(json.textSha256, createHash("sha256").update(text).digest("hex"));
    assert.equal(isReportOf(reportFromJSON(json), text), true);
    assert.equal(isReportOf(reportFromJSON(json), text.replace("Café", "Cafe")), false);
  }
  assert.equal(isReportOf(detector.detectTokens([1, 2, 3]), text), undefined);
  assert.equal(isReportOf(reportFromJSON(fixture("report-v1.json")), text), undefined);
});

test("a profile file has an identity that follows its contents, and plain settings have none", async () => {
  const stored = JSON.parse(fixture("profile-v1.json"));
  const idOf = async (changes) =>
    (await createDetector({ profile: JSON.stringify({ ...stored, ...changes }) })).id;
  const whole = await createDetector({ profile: fixture("profile-v1.json") });
  assert.equal(whole.id, "aa26-f88e-46bf-65f2-6fbe");
  assert.equal(reportFromJSON(JSON.stringify(whole.detect("Some text"))).profileId, whole.id);
  assert.deepEqual(whole.systems, [
    { name: "Autumn", format: "vllm" },
    { name: "Spring", format: "sglang" },
  ]);
  assert.equal(await idOf({ name: "Renamed" }), whole.id);

  const [autumn] = stored.systems;
  const resampled = { ...autumn, sample: `${autumn.sample} we` };
  const ids = [whole.id, await idOf({ systems: [autumn] }), await idOf({ systems: [resampled] })];
  assert.equal(new Set(ids).size, 3, "one key alone must not decide it");
  assert.deepEqual([detector.id, report.profileId], [undefined, undefined]);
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
  assert.throws(() => reportFromJSON({ ...json, version: 3 }), { code: "newer-version" });
});

// Small files that were once misread, each with the text, the verdict or the evidence that it must give.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createDetector } from "pivotmark";
import { studentOf } from "pivotmark/files";
import { TOKENIZER } from "../fixtures/index.js";
import { check, fixture, open } from "./support.js";

const textOf = (name) => new TextDecoder().decode(fixture(`cases/${name}`));
const detector = await createDetector({ profile: textOf("profile.json"), tokenizer: TOKENIZER });
const essay = textOf("essay.txt");
const plain = detector.detect(essay);

for (const [name, { text, verdict, code, evidence }] of Object.entries(JSON.parse(textOf("files.json")))) {
  test(`${name} is read for what it holds`, async () => {
    const bytes = fixture(`cases/${name}`);
    const [row, ...others] = await check({ [name]: bytes });
    assert.deepEqual([row.name, row.code, others], [name, code, []]);
    if (code) return;
    const document = await open(name, bytes);
    if (text) return assert.deepEqual([document.text, document.unread], [text, []]);
    const report = detector.detect(document);
    assert.equal(report.verdict, verdict ?? "found");
    if (evidence) assert.ok(report.log10P / plain.log10P >= 0.9, `${report.log10P} against ${plain.log10P}`);
  });
}

for (const line of textOf("names.jsonl").trim().split("\n")) {
  const { path, student } = JSON.parse(line);
  test(`${path} is by ${student ?? "nobody known"}`, () =>
    assert.equal(studentOf(path), student ?? undefined));
}

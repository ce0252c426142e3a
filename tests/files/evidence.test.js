import assert from "node:assert/strict";
import { test } from "node:test";
import { createDetector } from "pivotmark";
import { TOKENIZER } from "../fixtures/index.js";
import { fixture, read } from "./support.js";

const marked = await read("marked.txt", fixture("marked.txt"));
const profile = { format: "vllm", config: { key: "5582974171365096663" } };
const detector = await createDetector({ profile, tokenizer: TOKENIZER });
const plain = detector.detect(marked);

for (const name of ["docx", "odt", "rtf", "html", "pdf", "chromium.pdf"].map((type) => `marked.${type}`)) {
  test(`${name} keeps the plain text's verdict and 90% of its evidence`, async () => {
    const text = await read(name, fixture(name));
    const { verdict, log10P } = detector.detect(text);
    assert.deepEqual([plain.verdict, verdict], ["found", "found"]);
    assert.ok(log10P / plain.log10P >= 0.9, `${log10P} against ${plain.log10P}`);
    assert.doesNotMatch(text, /Sample Student|Page \d/);
  });
}

// A result file on paper.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createDetector } from "pivotmark";
import { createResult, openResult } from "pivotmark/result";
import { chromium } from "playwright-core";
import { extractText } from "unpdf";
import { chromiumPath } from "../../scripts/browsers.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

test("each printed page has the name, the fingerprint and its number, and a phone needs no sideways scrolling", async (t) => {
  const detector = await createDetector({ profile: ESSAYS[2].profile, tokenizer: TOKENIZER });
  const document = `${ESSAYS.slice(0, 6)
    .map(({ text }) => text)
    .join("\n\n")} ${"x".repeat(300)}`;
  const student = 'Ana "Ñ" \\ Ruiz</style>';
  const html = createResult({
    name: "essay.docx",
    student,
    document,
    detector,
    report: detector.detect(document),
  });

  const browser = await chromium.launch({ executablePath: chromiumPath() });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  await page.setContent(html);
  assert.equal(await page.textContent(".text"), document);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);

  const { text: pages } = await extractText(new Uint8Array(await page.pdf()));
  assert.ok(pages.length >= 3);
  pages.forEach((text, index) => {
    const margins = [
      `${student} · essay.docx`,
      openResult(html).fingerprint.slice(0, 16),
      `Page ${index + 1} of ${pages.length}`,
    ];
    for (const words of margins) assert.ok(text.includes(words), `page ${index + 1}: ${words}`);
  });
});

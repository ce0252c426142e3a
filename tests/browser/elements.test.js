// The two elements on a site of their own, under the strictest policy that the docs promise.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { createDetector, loadTokenizer } from "pivotmark";
import { describeReport, formatPValue } from "pivotmark/report-element";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../../scripts/shell.js";
import { SITE } from "../../scripts/site.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import { assertAccessible, isInSight, PHONE, startSite } from "./support.js";

const [MARKED, UNMARKED] = [ESSAYS[0], ESSAYS.at(-1)];
const MARKUP = '<img src=x onerror="document.title=1"></script>';
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src data:";

const folder = mkdtempSync(join(tmpdir(), "pivotmark-elements-"));
cpSync(join(ROOT, "dist"), folder, { recursive: true });
const site = await startSite(folder);
after(() => site.close().then(() => rmSync(folder, { recursive: true })));

const tokenizer = await loadTokenizer(TOKENIZER);
async function detect(text, options, profile = MARKED.profile) {
  const detector = await createDetector({ profile, tokenizer });
  const report = detector.detect(text, options);
  detector.dispose();
  return report;
}

function open(t, body, options) {
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Site</title><link rel="icon" href="data:,">
    <meta name="color-scheme" content="light dark">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}"><main><h1>Site</h1>${body}</main>`,
  );
  return site.open(t, "", options);
}

/** Sets the properties before the element is defined. */
async function openElement(t, name, properties, options) {
  const page = await open(t, `<pivotmark-${name} id="it"></pivotmark-${name}>`, options);
  await set(page, properties);
  await page.evaluate((name) => import(`./${name}-element.js`).then(() => {}), name);
  return page;
}

const set = (page, properties) =>
  page.locator("#it").evaluate((element, given) => void Object.assign(element, given), properties);
const withPivots = (report) => report.toJSON({ pivots: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const inspector = (page) => page.locator(".inspector").textContent();

async function openReport(t, text, { options, profile, context } = {}) {
  const report = await detect(text, options, profile);
  return { report, page: await openElement(t, "report", { report: withPivots(report), text }, context) };
}

/** The shade of each token, in a text where each has an element of its own. */
const shadesOf = (page) =>
  page
    .locator(".text span")
    .evaluateAll((spans) => spans.map((span) => Number(span.className.split("-")[1])));

function assertDarkerWith(values, shades) {
  const pairs = shades.map((shade, i) => [values[i], shade]).filter(([, shade]) => shade >= 0);
  const ordered = pairs.sort(([a], [b]) => a - b).map(([, shade]) => shade);
  assert.deepEqual(ordered, ordered.toSorted());
  assert.ok(ordered.at(-1) >= ordered[0] + 2);
}

describe("a report's words", () => {
  test("a p-value is never 0, and rounds across a power of ten", () => {
    const written = [0, -0.5, -3, -3.0001, -25.67, -400.3].map((log10P) => formatPValue(log10P));
    assert.deepEqual(written, ["1.0", "0.32", "0.0010", "1.0 × 10⁻³", "2.1 × 10⁻²⁶", "5.0 × 10⁻⁴⁰¹"]);
  });

  test("each verdict says what it does not show, and only a valid p-value is given", async () => {
    const found = describeReport(await detect(MARKED.text), { demo: true });
    assert.equal(found.heading, "Watermark found");
    assert.match(found.sentences.join(" "), /neither who used.*less than a 1 in 1 trillion/);
    assert.match(found.demo, /nothing about a real essay/);
    const none = await detect(UNMARKED.text);
    assert.match(describeReport(none).sentences.join(" "), /does not show that a person wrote it/);
    assert.match(describeReport({ ...none, log10P: -4 }).sentences.join(" "), /in 10,000 .* in 100,000 or/);
    const short = describeReport(await detect("A few words."));
    const kept = describeReport(await detect(MARKED.text, { repeats: "keep" }));
    assert.deepEqual([short.heading, short.pValue], ["Too little text", undefined]);
    assert.deepEqual([kept.heading, kept.pValue], ["No verdict", undefined]);
  });

  test("of several systems, one is named only if it matched", async () => {
    const profile = [ESSAYS[1].profile, { ...MARKED.profile, name: "Autumn" }];
    assert.match(describeReport(await detect(MARKED.text, {}, profile)).profile, /2 systems, Autumn matched/);
    assert.doesNotMatch(describeReport(await detect(UNMARKED.text, {}, profile)).profile, /matched/);
  });
});

describe("<pivotmark-report>", () => {
  test("is at most 25 kB gzip, with no WebAssembly", async () => {
    const { outputFiles } = await bundle({ entryPoints: ["dist/report-element.js"], write: false });
    assert.ok(gzipSync(outputFiles[0].contents).length <= 25_000);
    assert.doesNotMatch(outputFiles[0].text, /WebAssembly\./);
  });

  test("reads a server-rendered report, as text with its passages, and can be loaded twice", async (t) => {
    const text = `${UNMARKED.text} ${MARKUP}\n\n${MARKED.text}`;
    const report = { ...(await detect(text)).toJSON(), profileName: MARKUP };
    const json = JSON.stringify({ report, text }).replaceAll("<", "\\u003c");
    await bundle({ entryPoints: ["dist/report-element.js"], outfile: join(folder, "again.js") });
    const page = await open(
      t,
      `<script type="module" async src="report-element.js"></script>
      <pivotmark-report demo><script type="application/json">${json}</script></pivotmark-report>
      <script type="module" src="again.js"></script>`,
    );
    await heading(page, "Watermark found").waitFor();
    await page.getByText(`Checked against: ${MARKUP}`).waitFor();
    await page.getByText("nothing about a real essay").waitFor();
    assert.equal(await page.locator(".text").textContent(), text);
    const outlined = report.passages.map(({ start, end }) => text.slice(start, end));
    assert.equal((await page.locator("mark").allTextContents()).join(""), outlined.join(""));
    assert.equal(await page.locator("img, figure, .text [class^=shade]").count(), 0);
    await assertAccessible(page);
  });

  test("shows an error for a damaged report or another text, and recovers", async (t) => {
    const [text, report] = [MARKED.text, withPivots(await detect(MARKED.text))];
    const page = await openElement(t, "report", {});
    for (const [bad, message] of [
      [{ report: "{", text }, /not a whole/],
      [{ report: 7, text }, /not a whole/],
      [{ report: { ...report, version: 99 }, text }, /newer Pivotmark/],
      [{ report: { ...report, tokens: { ...report.tokens, end: report.tokens.id } }, text }, /damaged/],
      [{ report, text: text.slice(0, -20) }, /not the text/],
      [{ report, text: text.replace("digital", "analog!") }, /not the text/],
      [{ report, text: `More words. ${text}` }, /not the text/],
    ]) {
      await set(page, bad);
      assert.match(await page.getByRole("alert").textContent(), message);
      assert.equal(await page.locator(".text, figure").count(), 0);
    }
    await set(page, { report: JSON.stringify(report), text, strings: { found: MARKUP } });
    await heading(page, MARKUP).waitFor();
  });

  test("darker is more evidence under every scheme, by pivot and by score", async (t) => {
    const page = await openElement(t, "report", {});
    const inverse = {
      format: "pivotmark",
      config: { key: "5a".repeat(32), scheme: "inverse" },
    };
    const others = ["dual_key", "greenlist", "synthid"].map((kind) =>
      ESSAYS.find(({ profile }) => JSON.stringify(profile).includes(kind)),
    );
    for (const { text, profile } of [MARKED, { ...MARKED, profile: inverse }, ...others]) {
      const report = await detect(text, {}, profile);
      const { y, yKeyB, score } = report.tokens;
      await set(page, { report: withPivots(report), text });
      await page.getByLabel("Raw Yₜ").check();
      const evidence = y.map((value, i) => (profile === inverse ? -value : Math.max(value, yKeyB?.[i] ?? 0)));
      assertDarkerWith(evidence, await shadesOf(page));
      await page.getByLabel("Weighted evidence").check();
      assertDarkerWith(score, await shadesOf(page));
      assert.doesNotMatch(await page.locator(".aside").innerHTML(), /NaN|undefined/);
    }
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`in ${colorScheme} mode each shade is darker than the last, and text on it is legible`, async (t) => {
      const { page } = await openReport(t, MARKED.text, { context: { colorScheme } });
      const [ink, ...shades] = await page.locator(".text").evaluate((text) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        const { color, backgroundColor } = getComputedStyle(text);
        const fills = [0, 1, 2, 3, 4, 5].map((n) => getComputedStyle(text.querySelector(`.shade-${n}`)));
        return [color, ...fills.map((style) => style.backgroundColor)].map((fill) => {
          for (canvas.fillStyle of [backgroundColor, fill]) canvas.fillRect(0, 0, 1, 1);
          const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c + 14) / 269) ** 2.4);
          return 0.2126 * r + 0.7152 * g + 0.0722 * b;
        });
      });
      assert.ok(shades.every((shade, i) => i === 0 || shade < shades[i - 1]));
      assert.ok((shades.at(-1) + 0.05) / (ink + 0.05) >= 4.5);
    });
  }

  test("the keyboard and the pointer show a token's numbers, or why it has none", async (t) => {
    const text = `${MARKED.text} 🦔 שלום עולם ${MARKED.text.slice(0, 200)}`;
    const { page, report } = await openReport(t, text);
    await page.getByLabel("Raw Yₜ").focus();
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("button:focus").count(), 1);
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    assert.match(await inspector(page), /^In Not scored, since too few tokens/);
    await page.keyboard.press("ArrowDown");
    const { y, score } = report.tokens;
    assert.ok((await inspector(page)).endsWith(`Yₜ = ${y[15].toFixed(4)}, score ${score[15].toFixed(2)}`));
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowUp");
    assert.match(await inspector(page), /repeats an earlier/);

    await page.locator(".text").getByText("🦔").click();
    const sharing = report.tokens.end.filter((end) => end === text.indexOf("🦔") + 2).length;
    assert.ok(sharing > 1);
    assert.equal(await page.locator(".inspector p").count(), sharing);
    assert.equal(await page.locator(".text").textContent(), text);
  });

  test("steps through passages and disguised characters", async (t) => {
    const [first, second] = ESSAYS.slice(2, 4);
    const disguised = `The cul\u200bture has a long hist\u043ery. ${UNMARKED.text}`;
    const text = [first.text, disguised, ESSAYS.at(-2).text, MARKED.text, second.text].join("\n\n");
    const { page } = await openReport(t, text, { profile: first.profile, context: PHONE });
    await page.getByText("Their edges are approximate").waitFor();
    await page.getByRole("button", { name: "Previous passage" }).click();
    assert.match(
      await inspector(page),
      /^Passage 2 of 2, p-value \d.* of this whole length holds any stretch/,
    );
    assert.ok(await page.locator(".text").evaluate((box) => box.scrollTop > 0));
    await page.getByRole("button", { name: "Next passage" }).click();
    assert.match(await inspector(page), /^Passage 1 of 2/);
    assert.ok(await isInSight(page.locator(".text .current").first()));
    const said = [];
    for (const name of ["Next character", "Previous character"]) {
      await page.getByRole("button", { name }).click();
      said.push(await inspector(page));
    }
    assert.match(said.sort().join(), /Invisible characters: U\+200B.*Look-alike.*U\+043E/);
    assert.equal(await page.locator("[data-disguised]").count(), 2);
  });

  test("keeps the reader's place through an edit, and opens another text on its passage", async (t) => {
    const texts = ESSAYS.map((essay) => essay.text);
    const { page } = await openReport(t, texts.join("\n"));
    await page.locator(".text").press("End");
    const isScrolledAfter = async (text) => {
      await set(page, { report: withPivots(await detect(text)), text });
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      return page.locator(".text").evaluate((box) => box.scrollTop > 0);
    };
    assert.equal(await isScrolledAfter(`${texts.join("\n")}!`), true);
    assert.equal(await isScrolledAfter(texts.slice(1).toReversed().join("\n")), false);
    assert.equal(await isScrolledAfter([...texts.slice(1, 5), texts[0]].join("\n")), true);
    await page.locator(".text").scrollIntoViewIfNeeded();
    assert.ok(await isInSight(page.locator("mark > span").first()));
  });

  test("prints the whole text, with no shades, plots or controls", async (t) => {
    const { page } = await openReport(t, ESSAYS.map((essay) => essay.text).join("\n\n"));
    await page.locator(".text .shade-5").first().waitFor();
    await page.emulateMedia({ media: "print" });
    const fills = await page
      .locator(".text [class*=shade-]")
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span).backgroundColor));
    assert.deepEqual(new Set(fills), new Set(["rgba(0, 0, 0, 0)"]));
    assert.ok(await page.locator(".text").evaluate((box) => box.scrollHeight === box.clientHeight));
    assert.equal(await page.locator("button:visible, input:visible, figure:visible").count(), 0);
  });

  test("speaks the language of `lang`, and says what was ignored", async (t) => {
    const exclude = MARKED.text.slice(0, 300);
    const { page } = await openReport(t, MARKED.text, { options: { exclude } });
    await page.getByText(/Ignored as assignment text: about \d+ words/).waitFor();
    await set(page, { lang: "es", report: (await detect(MARKED.text)).toJSON(), exclude: "Other words" });
    await heading(page, "Marca de agua encontrada").waitFor();
    await page.getByText("no se ignoró nada").waitFor();
  });

  test("a version 1 report opens, and says that nothing ties it to its text", async (t) => {
    const report = { ...(await detect(MARKED.text)).toJSON(), version: 1, textSha256: undefined };
    const page = await openElement(t, "report", { report, text: MARKED.text });
    await page.getByText("holds no fingerprint of its text").waitFor();
  });

  test("keeps its borders in a browser without light-dark()", async (t) => {
    const { outputFiles } = await bundle({ entryPoints: ["dist/report-element.js"], write: false });
    writeFileSync(join(folder, "old-element.js"), outputFiles[0].text.replaceAll("light-dark(", "unknown("));
    const page = await open(
      t,
      '<pivotmark-report id="it"></pivotmark-report><script type="module" src="old-element.js"></script>',
    );
    await set(page, { report: (await detect(MARKED.text)).toJSON(), text: MARKED.text });
    const border = await page.getByRole("button").evaluate((button) => getComputedStyle(button).border);
    assert.equal(border, "1px solid rgb(125, 134, 145)");
    const styles = readdirSync(SITE).find((name) => name.endsWith(".css"));
    assert.doesNotMatch(readFileSync(join(SITE, styles), "utf8"), /light-dark|&/);
  });

  test("draws only what is near the screen, at 16 MB and without spaces", async (t) => {
    const summary = { ...(await detect(UNMARKED.text)).toJSON(), textSha256: undefined };
    const page = await openElement(t, "report", {});
    for (const [word, count] of [
      ["and ", 2 ** 22],
      ["a🦔", 2 ** 18],
    ]) {
      await page.locator("#it").evaluate(
        (element, [summary, word, count]) => {
          const start = new Uint32Array(count).map((_, i) => i * word.length);
          const y = Float64Array.from(start, (at) => (at * 0.618) % 1);
          const end = start.map((at) => at + word.length);
          const tokens = {
            id: start,
            start,
            end,
            status: new Uint8Array(count),
            y,
            score: Float32Array.from(y),
          };
          Object.assign(element, { report: { ...summary, tokens }, text: word.repeat(count) });
        },
        [summary, word, count],
      );
      await page.locator(".text").press("End");
      assert.ok((await inspector(page)).startsWith(word));
      assert.ok((await page.locator(".text span").count()) < 20_000);
      const blocks = page.locator(".text > div");
      assert.ok(await blocks.evaluateAll((all) => all.every((block) => block.textContent.isWellFormed())));
    }
  });
});

describe("<pivotmark-checker>", () => {
  const source = { profile: MARKED.profile, tokenizer: TOKENIZER.toString() };

  test("owns a worker while it is in the page, and reports by events", async (t) => {
    const page = await openElement(t, "checker", { ...source, strings: { essay: "Aufsatz" } });
    await page.evaluate(() => {
      globalThis.seen = [];
      addEventListener("pivotmark-edit", ({ detail }) => globalThis.seen.push(detail.text));
      addEventListener("pivotmark-report", ({ detail }) => globalThis.seen.push(detail.report.verdict));
    });
    await page.getByLabel("Aufsatz").fill(MARKED.text);
    await heading(page, "Watermark found").waitFor();
    assert.deepEqual(await page.evaluate("seen"), [MARKED.text, "found"]);
    await assertAccessible(page);

    const [element, workers] = [await page.locator("#it").elementHandle(), page.workers()];
    assert.equal(workers.length, 1);
    await Promise.all([workers[0].waitForEvent("close"), element.evaluate((it) => it.remove())]);
    await element.evaluate((it) => document.querySelector("main").append(it));
    await heading(page, "Watermark found").waitFor();
  });

  test("keeps the text through a bad profile, and drops a result when the profile changes", async (t) => {
    const profile = { format: "vllm", config: { kye: "1" } };
    const page = await openElement(t, "checker", { ...source, profile, text: MARKED.text });
    await heading(page, "Not checked").waitFor();
    assert.match(await page.getByRole("alert").textContent(), /^[^`]*kye[^`]*$/);
    assert.ok((await page.getByRole("alert").locator("code").count()) > 0);
    await set(page, { profile: MARKED.profile });
    await heading(page, "Watermark found").waitFor();
    await set(page, { profile: ESSAYS[1].profile });
    assert.equal(await heading(page, "Watermark found").count(), 0);
    await heading(page, "No watermark found").waitFor();
  });

  test("shows a long check's progress, and can cancel it", async (t) => {
    const page = await openElement(t, "checker", { text: MARKED.text });
    await page.locator("#it").evaluate((checker) => {
      const detect = (_, { signal, onProgress }) =>
        new Promise(() => {
          globalThis.signal = signal;
          for (const fraction of [0.2, 0.4]) onProgress({ fraction });
        });
      checker.detector = { rules: [], detect };
    });
    assert.equal(await page.getByRole("progressbar").evaluate((bar) => bar.value), 0.4);
    await page.getByRole("button", { name: "Cancel" }).click();
    assert.match(await page.getByRole("alert").textContent(), /cancelled/);
    assert.ok(await page.evaluate("signal.aborted"));
  });

  test("goes on after its worker dies", async (t) => {
    const page = await openElement(t, "checker", { ...source, text: UNMARKED.text });
    await heading(page, "No watermark found").waitFor();
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.dispatchEvent(new ErrorEvent("error"));
      };
    });
    await page.getByLabel("Essay").fill(MARKED.text);
    assert.match(await page.getByRole("alert").textContent(), /worker stopped/);
    assert.equal(await page.locator(".text").count(), 0);
    await page.getByRole("button", { name: "Try again" }).click();
    await heading(page, "Watermark found").waitFor();
  });
});

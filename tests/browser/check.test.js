// The page's first view, as a teacher uses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { reportFromJSON } from "pivotmark";
import { ESSAYS } from "../fixtures/index.js";
import { assertAccessible, isInSight, PHONE, startSite } from "./support.js";

/** The first essay is marked with the demo key. */
const [MARKED, UNMARKED] = [ESSAYS[0].text, ESSAYS.at(-1).text];

const site = await startSite();
after(() => site.close());

async function openCheck(t, options) {
  const page = await site.open(t, "", { serviceWorkers: "block", ...options });
  const button = (name) => page.getByRole("button", { name, exact: true });
  await button("Marked essay").waitFor();
  return {
    page,
    button,
    essay: page.getByLabel("Essay", { exact: true }),
    verdict: (name) => page.getByRole("heading", { name, exact: true }),
  };
}

test("says what it checks, then checks the samples with no request", async (t) => {
  const { page, button, essay, verdict } = await openCheck(t, { viewport: { width: 1280, height: 720 } });
  await page.getByText("cannot detect ChatGPT, Gemini or Claude").first().waitFor();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const [sample, expected] of [
    ["Unmarked essay", "No watermark found"],
    ["Marked essay", "Watermark found"],
    ["Another key", "No watermark found"],
  ]) {
    await button(sample).click();
    await verdict(expected).waitFor();
  }
  const card = page.locator(".verdict");
  assert.match(await card.textContent(), /Checked against: Demo profile.*nothing about a real essay/);
  const { y, height } = await card.boundingBox();
  assert.ok(y + height < 720 && (await page.evaluate("scrollY")) === 0);
  await essay.fill("A few words.");
  await verdict("Too little text").waitFor();
  await essay.fill("");
  await verdict("What this checks").waitFor();
  assert.deepEqual(requests, []);
  assert.equal(await essay.evaluate((box) => box.spellcheck || box.translate), false);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test(`is accessible in ${colorScheme} mode, ${width} px wide`, async (t) => {
    const { page, essay } = await openCheck(t, { colorScheme, viewport: { width, height: 800 } });
    await assertAccessible(page);
    await essay.fill(MARKED.replace("digital", "digi\u200btal"));
    await page.getByText("Exploration").click();
    await page.locator(".explorer .text").waitFor();
    await assertAccessible(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
  });
}

test("the latest text wins, markup stays text, and the assignment is not scored", async (t) => {
  const { page, essay, verdict } = await openCheck(t);
  await essay.fill(MARKED);
  await essay.fill(UNMARKED);
  await essay.pressSequentially(" <img src=x onerror=alert(1)>");
  await page.locator(".text", { hasText: "<img src=x onerror=alert(1)>" }).waitFor();
  await verdict("No watermark found").waitFor();
  assert.equal(await page.locator("pivotmark-checker img").count(), 0);

  await essay.fill(`${MARKED}\n\n${UNMARKED}`);
  await verdict("Watermark found").waitFor();
  await page.getByLabel("Assignment text to ignore").fill(MARKED);
  await verdict("No watermark found").waitFor();
  await page.locator(".text .unscored").nth(20).hover();
  await page.getByText("part of the text to ignore").waitFor();
});

test("exploring the rules leaves the verdict alone, and gives none of its own", async (t) => {
  const { page, essay } = await openCheck(t);
  await essay.fill(MARKED);
  const before = await page.locator(".verdict").textContent();
  assert.equal(await page.locator(".explorer tbody tr").count(), 0);
  await page.getByText("Exploration").click();
  const row = (rule) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: rule }) });
  assert.equal(await row("upstream").locator(".number").first().textContent(), "4.2 × 10⁻²⁰");

  await page.getByLabel("Rule", { exact: true }).selectOption("opt");
  const statistic = row("opt").locator(".number").nth(1);
  const first = await statistic.textContent();
  await page.getByLabel("Δ").fill("7");
  assert.match(await row("opt").getByRole("alert").textContent(), /0\.999/);
  await page.getByLabel("Δ").fill("0.4");
  await page.getByLabel("Δ").press("ArrowUp");
  assert.equal(await page.getByLabel("Δ").inputValue(), "0.401");
  assert.notEqual(await statistic.textContent(), first);
  await page.locator(".explorer .text .shade-5").first().waitFor();
  assert.equal(
    await page
      .locator(".explorer")
      .getByText(/watermark found|outlined/i)
      .count(),
    0,
  );
  assert.equal(await page.locator(".verdict").textContent(), before);
});

test("saves and prints the report, without pivots", async (t) => {
  const { page, button, essay } = await openCheck(t);
  await essay.fill(MARKED);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("Save report as JSON").click(),
  ]);
  const saved = reportFromJSON(readFileSync(await download.path(), "utf8"));
  assert.equal(saved.verdict, "found");
  assert.deepEqual(Object.keys(saved.tokens).sort(), ["end", "id", "start", "status"]);

  await page.evaluate(() => (globalThis.print = () => {}));
  await button("Print report").click();
  assert.equal(await page.locator(".printout .text").textContent(), MARKED);
});

test("a keystroke in 50,000 tokens redraws only what is on screen", async (t) => {
  const { page, essay } = await openCheck(t);
  const text = `${ESSAYS.map((essay) => essay.text).join("\n\n")}\n\n`.repeat(17);
  await essay.evaluate((box, text) => (box.getRootNode().host.text = text), text);
  const box = page.locator(".text");
  await essay.press("Control+End");
  await essay.press("~");
  await box.filter({ hasText: "~" }).waitFor();
  const checker = page.locator("pivotmark-checker");
  assert.ok((await checker.evaluate(({ report }) => report.tokens.id.length)) > 50_000);
  await box.scrollIntoViewIfNeeded();
  await box.evaluate((text) => (text.scrollTop = text.scrollHeight / 2));
  await box.locator("> div:nth-child(n + 20) .unscored").first().waitFor({ state: "attached" });
  assert.ok((await box.locator("span").count()) < 5000);
});

test("refuses a paste past the limit, and keeps the text", async (t) => {
  const { page, button, essay, verdict } = await openCheck(t);
  await essay.fill(MARKED);
  await essay.evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "a".repeat(2 ** 24 + 1));
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  assert.match(await page.locator("pivotmark-checker").getByRole("alert").textContent(), /16 MB/);
  await button("Try again").click();
  await verdict("Watermark found").waitFor();
});

test("a sample says what it is, and the text that it replaced can be brought back", async (t) => {
  const { page, button, essay } = await openCheck(t);
  await essay.fill("My own words.");
  await button("Marked essay").click();
  await button("Another key").click();
  await page.getByText("another system’s watermark").waitFor();
  await button("Bring back my text").click();
  assert.equal(await essay.inputValue(), "My own words.");
});

test("on a phone, the verdict and a token's numbers come on screen", async (t) => {
  const { page, button, verdict } = await openCheck(t, PHONE);
  await button("Marked essay").dblclick();
  assert.ok(await isInSight(verdict("Watermark found")));
  const token = page.locator(".text span").nth(6);
  await token.evaluate((span) => span.scrollIntoView({ block: "center" }));
  await token.click();
  assert.ok(await isInSight(page.locator(".inspector p")));
});

test("a rich paste keeps its formatting through edits, and Markdown is pasted as it is", async (t) => {
  const { page, essay } = await openCheck(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const paste = async (html, plain) => {
    await page.evaluate((forms) => navigator.clipboard.write([new ClipboardItem(forms)]), {
      "text/html": html,
      "text/plain": plain,
    });
    await essay.press("Control+a");
    await essay.press("Control+v");
  };
  const styled = () =>
    page
      .locator("pivotmark-checker")
      .evaluate(({ document: { text, formatting } }) =>
        formatting.map(({ style, start, end }) => `${style}: ${text.slice(start, end)}`),
      );
  await paste(
    "<h2>Rivers</h2><p>They <b>flow downhill</b> always.</p>",
    "Rivers\nThey flow downhill always.",
  );
  await page.locator(".text", { hasText: "downhill" }).waitFor();
  assert.deepEqual(await styled(), ["heading: Rivers", "bold: flow downhill"]);
  const type = async (from, to, text) => {
    await essay.evaluate(
      (box, range) => box.setSelectionRange(...range.map((word) => box.value.indexOf(word))),
      [from, to],
    );
    await page.keyboard.insertText(text);
  };
  await type("They", "They", "Now ");
  await type("down", "down", "fast ");
  assert.deepEqual(await styled(), ["heading: Rivers", "bold: flow fast downhill"]);
  await type("hill", "ways", "");
  await page.keyboard.press("Backspace");
  assert.deepEqual(await styled(), ["heading: Rivers"]);

  await paste("<p>They <b>flow</b>.</p>", "They **flow**.");
  assert.deepEqual([await essay.inputValue(), await styled()], ["They **flow**.", []]);
});

test("a view that takes the place of the focused control gets the focus", async (t) => {
  const { page, essay } = await openCheck(t);
  await essay.focus();
  await page.evaluate(() => (location.hash = "class"));
  await page.locator("h1:focus", { hasText: "Check a class" }).waitFor();
});

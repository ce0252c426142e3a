// The page and the package in Chromium.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../scripts/shell.js";
import { tokenizerPath } from "../scripts/tokenizers.js";
import { startSite } from "../tests/browser/support.js";
import { ESSAYS } from "../tests/fixtures/index.js";
import { CORPUS, ESSAY_LENGTH, median, ms, printTable, slices } from "./texts.js";

/** Runs in the page: resolves with the time of the first paint after the next report. */
const painted = () =>
  new Promise((resolve) => {
    const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    addEventListener("pivotmark-report", afterPaint, { once: true });
  });

/** Runs in the page from its start, and presses the sample button as soon as there is one. */
function pressSample() {
  const buttons = document.querySelector("pivotmark-checker")?.shadowRoot?.querySelectorAll("button") ?? [];
  const sample = [...buttons].find((button) => button.textContent === "Marked essay");
  if (sample) sample.click();
  else setTimeout(pressSample, 5);
}

async function timePage() {
  const [site, rows, loads] = [await startSite(), [], []];
  let page;
  while (loads.length < 5) {
    await page?.close();
    page = await site.browser.newPage();
    await page.addInitScript(`window.firstVerdict = (${painted})(); (${pressSample})();`);
    await page.goto(site.server.url);
    loads.push(await page.evaluate("firstVerdict"));
  }
  rows.push(["First load to first verdict, empty cache", median(loads)]);

  const box = page.getByLabel("Essay", { exact: true });
  for (const tokens of [1000, 50_000]) {
    await page.evaluate(`window.done = (${painted})(); 0`);
    await box.fill(CORPUS.slice(0, (tokens * ESSAY_LENGTH) / 1000));
    await page.evaluate("done");
    const keys = [];
    while (keys.length < 15) {
      await page.waitForTimeout(150);
      await page.evaluate(
        `window.done = (${painted})(); addEventListener("keydown", (event) => (window.pressed = event.timeStamp), { once: true })`,
      );
      await page.keyboard.press("a");
      keys.push(await page.evaluate("done.then((at) => at - pressed)"));
    }
    rows.push([`Keystroke to repainted heatmap, ${tokens.toLocaleString("en")} tokens`, median(keys)]);
  }
  await site.close();
  return rows;
}

/** Runs in a blank page. Each row holds the timings of one job. */
async function timePackage({ profile, texts }) {
  const [pivotmark, files] = [await import("/dist/index.js"), await import("/dist/files.js")];
  const bytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const rows = [];
  // The clock is coarse, so a quick job is timed in batches.
  const time = async (name, job, { runs = 5, batch = 1 } = {}) => {
    const times = [];
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      for (let index = 0; index < batch; index++) await job(run * batch + index);
      times.push((performance.now() - start) / batch);
    }
    rows.push([name, times]);
  };

  for (const name of ["SmolLM2", "Qwen3", "Gemma3"]) {
    const json = await bytes(`/${name.toLowerCase()}.json`);
    let tokenizer;
    await time(`Load ${name}'s tokenizer`, async () => (tokenizer = await pivotmark.loadTokenizer(json)), {
      runs: 3,
    });
    const detector = await pivotmark.createDetector({ profile, tokenizer });
    await time(`\`auto\` with it, 1,000 tokens`, (index) => detector.detect(texts[index]), {
      runs: 7,
      batch: 20,
    });
  }

  const tokenizer = await pivotmark.loadTokenizer(await bytes("/smollm2.json"));
  const own = (scheme) => ({ format: "pivotmark", config: { key: "5e".repeat(32), scheme } });
  for (const [source, rules] of [
    [profile, ["ars", "log", "opt", "trgof", "upstream"]],
    [own("inverse"), ["auto", "neg", "opt"]],
  ]) {
    const detector = await pivotmark.createDetector({ profile: source, tokenizer });
    for (const rule of rules) {
      const name = `\`${rule}\`, ${source.config.scheme ?? "vLLM"}, 1,000 tokens`;
      await time(name, (index) => detector.detect(texts[index], { rule }), { batch: 20 });
    }
  }

  for (const type of ["txt", "html", "docx", "odt", "rtf", "pdf"]) {
    const file = await bytes(`/fixtures/marked.${type}`);
    await time(`Read a one-page .${type}`, () => files.readDocument(`essay.${type}`, file.slice()), {
      batch: 10,
    });
  }

  for (const [scheme, rule] of [
    ["gumbel", "ars"],
    ["inverse", "neg"],
  ]) {
    const plan = { scheme, rules: [{ rule }], deltaMax: 0.5, tokens: [700] };
    await time(`Simulate 5,000 texts of 700 tokens, ${scheme}`, () => pivotmark.simulate(plan), { runs: 3 });
  }

  // A model's probabilities fall about as the square of the rank. The prime scatters the ranks over the ids.
  const logits = Float32Array.from({ length: 49_152 }, (_, id) => -2 * Math.log(1 + ((id * 7919) % 49_152)));
  for (const [name, source, sampling] of [
    ["vLLM, temperature 1", profile],
    ["vLLM, temperature 0.7", profile, { temperature: 0.7 }],
    ["`pivotmark`, temperature 1", own("gumbel")],
    ["`pivotmark`, temperature 0.7", own("gumbel"), { temperature: 0.7 }],
    ["`pivotmark`, top 50", own("gumbel"), { topK: 50 }],
  ]) {
    const watermarker = await pivotmark.createWatermarker({ profile: source });
    await time(
      `Embed one token of 49,152, ${name}`,
      (index) => watermarker.sample(logits, [1, 2, 3, index], sampling),
      { batch: 20 },
    );
  }
  return rows;
}

export async function measureBrowser() {
  const rows = await timePage();
  const folder = mkdtempSync(join(tmpdir(), "pivotmark-"));
  writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
  symlinkSync(join(ROOT, "dist"), join(folder, "dist"));
  symlinkSync(join(ROOT, "tests/files/fixtures"), join(folder, "fixtures"));
  for (const name of ["smollm2", "qwen3", "gemma3"])
    symlinkSync(await tokenizerPath(name), join(folder, `${name}.json`));

  const site = await startSite(folder);
  const page = await site.browser.newPage();
  await page.goto(site.server.url);
  const timings = await page.evaluate(timePackage, {
    profile: ESSAYS[0].profile,
    texts: slices(ESSAY_LENGTH, 140),
  });
  await site.close();
  rmSync(folder, { recursive: true });
  rows.push(...timings.map(([name, times]) => [name, median(times)]));
  printTable(
    ["in Chromium", "time"],
    rows.map(([name, time]) => [name, ms(time)]),
  );
}

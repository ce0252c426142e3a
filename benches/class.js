// A class in Chromium, from the drop to the last row, once the profile is loaded: node benches/class.js
import { isMain } from "../scripts/shell.js";
import { drop, offlineStatus } from "../tests/browser/class-support.js";
import { startSite } from "../tests/browser/support.js";
import { canvasZip } from "../tests/files/build.js";
import { median, wordSource } from "./texts.js";

const RUNS = 3;

/** Essays in a seeded order of real words, so that none repeats itself or another. */
function classOf(count, words) {
  const draw = wordSource();
  const essay = () => Array.from({ length: words / 100 }, () => draw(100)).join("\n\n");
  return canvasZip(
    Array.from({ length: count }, (_, index) => ({
      student: `Sample ${index}`,
      file: "essay.docx",
      text: essay(),
    })),
  );
}

/** Runs in the page. A stall is the time between two turns of a timer that asks for every millisecond. */
function startTiming() {
  window.timing = new Promise((resolve) => {
    const onDrop = async () => {
      const start = performance.now();
      let [last, stall] = [start, 0];
      while (!document.querySelector(".class-results[data-state=finished]:not([hidden])")) {
        await new Promise((next) => setTimeout(next, 1));
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
      }
      resolve({
        total: last - start,
        stall,
        said: document.querySelector(".class-results [role=status]").textContent,
      });
    };
    addEventListener("drop", onDrop, { capture: true });
  });
}

async function timeOnce(site, download, count) {
  const page = await site.browser.newPage();
  await page.goto(`${site.server.url}#class`);
  await page.locator("#profile-bar strong", { hasText: "Demo profile" }).waitFor();
  await offlineStatus(page, "Ready");
  await page.evaluate(startTiming);
  await drop(page, { "class.zip": download });
  const { said, ...timing } = await page.evaluate(() => window.timing);
  await page.close();
  if (said !== `No watermark found: ${count.toLocaleString("en")}.`)
    throw new Error(`Unexpected results. ${said}`);
  return timing;
}

/** The median of each figure, over fresh pages. */
export async function measure() {
  const site = await startSite();
  const rows = [];
  try {
    for (const [count, words, runs] of [
      [150, 1000, RUNS],
      [5000, 200, 1],
    ]) {
      const [download, timings] = [classOf(count, words), []];
      while (timings.length < runs) timings.push(await timeOnce(site, download, count));
      const typical = (key) => Math.round(median(timings.map((timing) => timing[key])));
      const name = `${count.toLocaleString("en")} .docx essays of ${words.toLocaleString("en")} words`;
      rows.push(
        { name: `${name}, drop to last row`, value: typical("total"), unit: "ms" },
        { name: `${name}, longest main-thread stall`, value: typical("stall"), unit: "ms" },
      );
    }
  } finally {
    await site.close();
  }
  return rows;
}

if (isMain(import.meta)) console.table(await measure());

// A class to drop on the page, and ways to read the table that work in both Playwright and Puppeteer.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SITE } from "../../scripts/site.js";
import { canvasZip, docx, moodleZip } from "../files/build.js";
import { fixture, pdfOf } from "../files/support.js";

export const SAMPLES = JSON.parse(readFileSync(new URL("../../www/samples.json", import.meta.url), "utf8"));
const { marked, unmarked, anotherKey } = SAMPLES;

export const [FOUND, NOT_FOUND] = [/^Watermark found$/, /^No watermark found$/];
const notChecked = (reason) => new RegExp(`^Not checked.*${reason}`);

/** Each is an essay for `canvasZip` or `moodleZip`, with the result that its row must show. */
const WORK = [
  { file: "essay.docx", bytes: fixture("marked.docx"), result: FOUND },
  { file: "my essay.docx", text: unmarked, late: true, result: NOT_FOUND },
  { file: "essay.pdf", bytes: fixture("marked.pdf"), result: FOUND },
  { file: "scan.pdf", bytes: pdfOf([]), result: notChecked("only pictures of pages") },
  { file: "essay.odt", bytes: fixture("marked.odt"), result: FOUND },
  { file: "essay.rtf", bytes: fixture("marked.rtf"), result: FOUND },
  { file: "library.pdf", bytes: fixture("chromium.pdf"), result: NOT_FOUND },
  { file: "locked.pdf", bytes: fixture("locked.pdf"), result: notChecked("password") },
  { file: "essay.txt", bytes: Buffer.from(`\uFEFF${marked}`, "utf16le"), result: FOUND },
  { file: "essay.md", text: anotherKey, result: NOT_FOUND },
  { text: marked, result: FOUND },
  { file: "cut.docx", bytes: docx(marked).subarray(0, 300), result: notChecked("damaged") },
  { file: "note.txt", text: "See you", result: /^Too little text/ },
  { file: "photo.jpg", bytes: new Uint8Array(9), result: notChecked("picture") },
].map((work, index) => ({ student: `Sample ${"ABCDEFGHIJKLMN"[index]}`, ...work }));

const LINK = { student: "Sample Z", link: "https://example.org/", result: notChecked("only a link") };

export const DOWNLOADS = {
  "canvas.zip": {
    bytes: canvasZip([...WORK, LINK]),
    rows: [...WORK, LINK].map(({ student, result }) => [`${student.at(-1).toLowerCase()}sample`, result]),
  },
  "moodle.zip": { bytes: moodleZip(WORK), rows: WORK.map(({ student, result }) => [student, result]) },
};

/** Drops `{ name: text or bytes }` on the page. */
export function drop(page, files) {
  const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString("base64")]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of files) {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name, { lastModified: 0 }));
    }
    const event = new Event("drop", { bubbles: true, cancelable: true });
    // The page first looks at the files' heads, to tell its own files from essays.
    const heads = [];
    const { text } = Blob.prototype;
    Blob.prototype.text = function () {
      return heads[heads.push(text.call(this)) - 1];
    };
    document.body.dispatchEvent(Object.assign(event, { dataTransfer }));
    const nextTask = () => new Promise((resolve) => setTimeout(resolve));
    return nextTask()
      .then(() => Promise.all(heads))
      .then(() => ((Blob.prototype.text = text), nextTask()));
  }, encoded);
}

/** Drops a folder of the disk, as only the browser itself can. */
export async function dropFolder(page, folder) {
  const devtools = await page.context().newCDPSession(page);
  const { x, y } = await page.locator(".drop-zone").boundingBox();
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: x + 9, y: y + 9, data });
  }
}

export const column = (rows, name) => rows.map((row) => row[name]);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The file that a button saves. */
export async function savedBytes(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

export const saved = async (page, button) => String(await savedBytes(page, button));

/** `scanned` pages that hold only a picture, after a page of typed text. */
export function partlyScanned(text, scanned) {
  const lines = text.replace(/[()\\]/g, "").match(/\S.{0,70}(?=\s|$)/g);
  const picture = ["q 500 0 0 740 40 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"];
  return pdfOf(
    lines.map((line, at) => [72, 72 + 14 * at, line]),
    ...Array(scanned).fill(picture),
  );
}

export function shownRows(page) {
  return page.$$eval(".class-results tbody tr", (rows) =>
    rows.map((row) => {
      const [, file, said, pValue, words] = [...row.cells].map((cell) => cell.textContent);
      const verdict = row.cells[2].firstChild.textContent;
      const [result, remarks] = [
        row.dataset.verdict === "found" ? verdict : said,
        said.slice(verdict.length),
      ];
      return { student: row.querySelector("input").value, file, result, remarks, pValue, words };
    }),
  );
}

export async function finishedRows(page) {
  await page.waitForSelector(".class-results[data-state=finished]:not([hidden])");
  return shownRows(page);
}

export function offlineStatus(page, words) {
  return page.evaluate(async (words) => {
    const status = document.getElementById("offline");
    for (let tries = 0; !status.textContent.includes(words); tries++) {
      if (tries === 1200) throw new Error(`The page still says: ${status.textContent}`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }, words);
}

/** Drops the Canvas and the Moodle download in turn, and checks every row. */
export async function assertChecksDownloads(page) {
  const expected = [];
  for (const [name, { bytes, rows }] of Object.entries(DOWNLOADS)) {
    await drop(page, { [name]: bytes });
    expected.push(...rows);
    const shown = await finishedRows(page);
    assert.deepEqual(
      shown.map(({ student }) => student),
      expected.map(([student]) => student),
    );
    shown.forEach(({ file, result }, index) =>
      assert.match(result, expected[index][1], `${file}: ${result}`),
    );
  }
}

/** Takes the installed page offline in its first visit, and opens it again. */
export async function assertWorksInstalled(page, server) {
  await offlineStatus(page, "Ready to work offline");
  await server.close();
  await assert.rejects(fetch(server.url));
  await assertChecksDownloads(page);
  await page.goto("about:blank");
  await page.goto(`${server.url}index.html?from=mail#class`);
  await offlineStatus(page, "Ready to work offline");
  await assertChecksDownloads(page);
}

/** The single file alone in a folder, as on a USB stick. */
export function singleFileUrl(t) {
  const path = join(scratchFolder(t), "pivotmark.html");
  copyFileSync(join(SITE, "pivotmark.html"), path);
  return `${pathToFileURL(path)}#class`;
}

export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "pivotmark-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

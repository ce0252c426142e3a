// Result files on the page: printing, saving and verifying.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { version } from "pivotmark";
import { openResult } from "pivotmark/result";
import { docx } from "../files/build.js";
import { read } from "../files/support.js";
import { drop, finishedRows, press, SAMPLES, saved, savedBytes } from "./class-support.js";
import { assertAccessible, startSite } from "./support.js";

const site = await startSite();
after(site.close);

const { marked, unmarked } = SAMPLES;
const ESSAY = docx(`${unmarked}\n\n${marked}\n\nThese are the last words.`);
const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const open = (t, path) => site.open(t, path, { serviceWorkers: "block" });

/** What the browser's own Print puts on paper. */
const printed = async (page) => (await read("a.pdf", new Uint8Array(await page.pdf()))).replace(/\s+/g, " ");

function assertIsResult(paper, ...parts) {
  for (const part of [
    "Watermark found",
    "in 1 passage",
    "does and does not show",
    `Pivotmark ${version}`,
    ...parts,
  ])
    assert.ok(paper.includes(part), part);
  assert.doesNotMatch(paper, /Check (a class|one essay)|Save the text|Yₜ|5582974171365096663/);
}

test("the browser's own Print gives the table with whole names, or the open essay's result", async (t) => {
  const page = await open(t, "#class");
  await drop(page, { "essay.docx": ESSAY });
  await finishedRows(page);
  await page.getByLabel("Student, for essay.docx").fill("Sample With A Very Long Family Name Indeed");
  const table = await printed(page);
  assert.match(table, /Very.*Indeed/);
  assert.doesNotMatch(table, /Export CSV|Open a profile file/);
  await press(page, "essay.docx");
  assert.equal(await saved(page, "Save the text"), await read("essay.docx", ESSAY));
  assertIsResult(await printed(page), "Name Indeed", "These are the last words", sha256(ESSAY));
  assert.equal(await page.locator(".printout").count(), 0);
});

test("all flagged essays print and save at once, without hidden names", async (t) => {
  const page = await open(t, "#class");
  await drop(page, { "secret-a.docx": ESSAY, "secret-b.txt": unmarked, "secret-c.txt": marked });
  await finishedRows(page);
  await page.getByLabel("Hide names").check();
  const files = unzipSync(await savedBytes(page, "Save flagged results"));
  assert.deepEqual(Object.keys(files), ["File-1.result.html", "File-3.result.html"]);
  assert.deepEqual(
    Object.values(files).map((file) => openResult(file).record.name),
    ["File 1", "File 3"],
  );
  await page.evaluate(() => (window.print = () => {}));
  await press(page, "Print all flagged");
  await page.waitForSelector(".printout", { state: "attached" });
  const names = (await page.textContent(".printout")).match(/File \d|secret-/g);
  assert.deepEqual(names, ["File 1", "File 3"]);
  assert.equal((await printed(page)).match(/Watermark found/g).length, 2);
});

test("one essay is opened from a file, printed, saved and verified", async (t) => {
  const page = await open(t, "");
  await page.setInputFiles("pivotmark-checker input[type=file]", {
    name: "a.docx",
    mimeType: "",
    buffer: Buffer.from(ESSAY),
  });
  const file = await saved(page, "Save result file");
  assert.equal(openResult(file).record.fileSha256, sha256(ESSAY));
  assertIsResult(await printed(page), "a.docx");

  await page.getByLabel("Essay", { exact: true }).pressSequentially("x");
  await page.waitForFunction(() => document.querySelector("pivotmark-checker").report);
  const { name, fileSha256 } = openResult(await savedBytes(page, "Save result file")).record;
  assert.deepEqual([name, fileSha256], ["Pasted text", undefined]);
  await drop(page, { "photo.jpg": "x" });
  await page.getByText("photo.jpg was not opened. This is a picture").waitFor();

  await drop(page, { "a.result.html": file });
  await page.getByRole("heading", { name: "The file is whole, and the check repeats" }).waitFor();
  await assertAccessible(page);
  await drop(page, { "a.result.html": file.replace("These are the last", "Those are the last") });
  await page.getByRole("heading", { name: "This result could not be verified" }).waitFor();
});

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { saveProfileFile } from "pivotmark/setup";
import { canvasZip, docx, moodleZip, zip } from "../files/build.js";
import { fixture, pdfBombs } from "../files/support.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import {
  column,
  DOWNLOADS,
  drop,
  dropFolder,
  finishedRows,
  partlyScanned,
  press,
  SAMPLES,
  saved,
  scratchFolder,
  shownRows,
} from "./class-support.js";
import { assertAccessible, startSite } from "./support.js";

const site = await startSite();
after(site.close);

const { marked, unmarked, anotherKey } = SAMPLES;
const open = (t, options) => site.open(t, "#class", options);

async function checked(t, files, options) {
  const page = await open(t, options);
  await drop(page, files);
  return { page, rows: await finishedRows(page) };
}

/** Stands in for a file that hangs its reader or kills it: the first for names with "hang", the second "crash". */
function breakReaders(page) {
  return page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const name = message.task === "read" && !window.mended ? message.args[0] : "";
      if (name.includes("hang")) document.body.dataset.hung = "";
      else if (name.includes("crash")) this.dispatchEvent(new Event("error"));
      else postMessage.call(this, message, ...rest);
    };
  });
}

test("the view, its table and an open row are accessible, in the dark and on a phone too", async (t) => {
  const page = await open(t);
  await assertAccessible(page);
  await drop(page, { "canvas.zip": DOWNLOADS["canvas.zip"].bytes });
  await finishedRows(page);
  await assertAccessible(page);
  const said = await page.textContent(".class-results");
  assert.match(said, /Checked against: Demo profile.*For 10 texts.*1 in 10,000\..*demo key is public/);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const opener = page.locator(".class-results tbody th button").first();
  await opener.press("Enter");
  await page.getByRole("dialog").getByText("Olympics").first().waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  assert.ok(await opener.evaluate((button) => button === document.activeElement));
});

test("a folder can be picked or dropped, and its litter is ignored", async (t) => {
  const folder = join(scratchFolder(t), "essays");
  mkdirSync(join(folder, "late"), { recursive: true });
  writeFileSync(join(folder, ".DS_Store"), "litter");
  writeFileSync(join(folder, "late/marked.txt"), marked);
  for (let number = 100; number < 220; number++)
    writeFileSync(join(folder, `${number}.docx`), docx(unmarked));
  const results = [...Array(120).fill("No watermark found"), "Watermark found"];

  const page = await open(t);
  await page.setInputFiles(".drop-zone input[webkitdirectory]", folder);
  assert.deepEqual(column(await finishedRows(page), "result"), results);
  await press(page, "Clear");
  await page.locator(".class-results").waitFor({ state: "hidden" });

  await dropFolder(page, folder);
  assert.deepEqual(column(await finishedRows(page), "result"), results);
});

test("litter alone gets a notice", async (t) => {
  const page = await open(t);
  await drop(page, { "Thumbs.db": "litter" });
  await page.getByText("There were no documents").waitFor();
  await drop(page, { "a.txt": marked });
  assert.deepEqual(column(await finishedRows(page), "file"), ["a.txt"]);
  assert.equal(await page.getByText("There were no documents").count(), 0);
});

test("a partly read file is not checked, or says what was left out of a find", async (t) => {
  const { page, rows } = await checked(t, {
    "a.pdf": partlyScanned(unmarked, 3),
    "b.pdf": partlyScanned(marked, 1),
  });
  assert.match(rows[0].result, /^Not checked.*on pages 2 to 4\./);
  assert.match(rows[1].remarks, /^About \d+ of \d+ words.*left out.*on page 2\./);
  await press(page, "a.pdf");
  assert.match(await page.locator("dialog .verdict").textContent(), /^Not checked.*pages 2 to 4/);
});

test("files of one name are told apart by their folders", async (t) => {
  const { rows } = await checked(t, {
    "period_3.zip": zip({ "x/A/essay.txt": marked, "x/B/essay.txt": unmarked }),
  });
  assert.deepEqual(column(rows, "file"), ["A/essay.txt", "B/essay.txt"]);
  assert.deepEqual(column(rows, "student"), ["", ""]);
});

test("a class of .docx loads no other reader", async (t) => {
  const page = await open(t);
  await drop(page, { "essay.docx": docx(marked) });
  await finishedRows(page);
  const loaded = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map(({ name }) => name)
      .join(),
  );
  assert.deepEqual(loaded.match(/\w+(?=\.worker)/g), ["office"]);
});

test("only significant evidence is ranked, and the table can be filtered", async (t) => {
  const texts = { "a.txt": unmarked, "b.txt": marked.slice(0, 700), "c.txt": anotherKey, "d.txt": marked };
  const { page, rows: atFirst } = await checked(t, texts);
  assert.deepEqual(column(atFirst, "pValue").map(Boolean), [false, true, false, true]);
  await page.getByLabel("Show every p-value").check();
  const rows = await shownRows(page);
  const files = async () => column(await shownRows(page), "file").join(" ");
  assert.ok(Number(rows[2].pValue) < Number(rows[0].pValue));
  await press(page, "p-value");
  assert.equal(await files(), "d.txt b.txt a.txt c.txt");
  await press(page, "p-value");
  assert.equal(await files(), "a.txt c.txt b.txt d.txt");
  await page.getByLabel("Results to show").selectOption("found");
  assert.equal(await files(), "b.txt d.txt");
  await page.getByLabel("Student, for d.txt").fill("Sample Zoë");
  await page.getByLabel("Find a student").fill("zoe");
  assert.equal(await files(), "d.txt");
});

test("the false flags to expect count short texts, but not unread files", async (t) => {
  const { page } = await checked(t, { "a.txt": marked, "b.txt": "Hello.", "c.jpg": "x" });
  const [head, found, short] = (await saved(page, "Export CSV")).split("\r\n");
  assert.match(head, /words,passageWords,passages,.*profile/);
  assert.match(found, /,213,\d+,1,.*Demo profile/);
  assert.match(short, /^b\.txt,,too-short,,,/);
  assert.match(await page.textContent(".class-results"), /For 2 texts.*1 in 50,000\./);
  assert.equal(JSON.parse(await saved(page, "Export JSON")).expectedFalseFlags, 2e-5);
});

test("exports hold edited names, no formula, and no name once names are hidden", async (t) => {
  const essays = [
    { student: "Sample One", file: "One's essay.docx", text: marked },
    { student: "Sample Two", file: "Two.jpg", bytes: new Uint8Array(1) },
  ];
  const { page } = await checked(t, { "Sample class.zip": moodleZip(essays) });
  await page.getByLabel("Student, for Two.jpg").fill("=1+1");
  const [, first, second] = (await saved(page, "Export CSV")).split("\r\n");
  assert.match(first, /One's essay\.docx,Sample One,found,[\d.]+e-\d+,/);
  assert.match(second, /Two\.jpg,'=1\+1,not-checked,,,,"This is a picture/);

  await page.getByLabel("Hide names").check();
  const [csv, json] = [await saved(page, "Export CSV"), await saved(page, "Export JSON")];
  await page.locator(".class-results tbody th button").click();
  await page.waitForSelector("dialog pivotmark-report");
  for (const text of [csv, json, await page.innerHTML(".class-results")])
    assert.doesNotMatch(text, /Sample|One|Two|1\+1/);
  const { results, profileName, warning } = JSON.parse(json);
  assert.deepEqual(
    results.map(({ name, student, verdict }) => [name, student, verdict]),
    [
      ["File 1", "Student 1", "found"],
      ["File 2", "Student 2", "not-checked"],
    ],
  );
  assert.match(`${profileName} ${warning}`, /^Demo profile .*key is public/);
});

test("markup in a name or a text stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const essays = [{ student: markup, file: `${markup}\u202Etxt.txt`, text: `${markup} ${marked}` }];
  const { page, rows } = await checked(t, { "class.zip": moodleZip(essays) });
  assert.deepEqual([rows[0].student, rows[0].file], [markup, `${markup}\uFFFDtxt.txt`]);
  await page.locator(".class-results tbody th button").click();
  await page.waitForSelector("dialog pivotmark-report");
  assert.equal(await page.textContent("#essay-title"), markup);
  assert.equal(await page.locator("img").count(), 0);
});

test("a change of assignment drops the results at once, and checks again", async (t) => {
  const { page } = await checked(t, { "essay.docx": docx(`${marked}\n\n${unmarked}`) });
  await page.locator(".class-view summary").click();
  const atOnce = await page.locator(".class-view textarea").evaluate((input, text) => {
    input.value = text;
    input.dispatchEvent(new Event("input"));
    return document.querySelector(".class-results td.verdict").textContent;
  }, marked);
  assert.equal(atOnce, "Waiting…");
  assert.match((await finishedRows(page))[0].result, /^No watermark found.*Ignored.*about \d+ words/);
});

test("cancelling keeps the results so far, and the rest can be checked later", async (t) => {
  const page = await open(t);
  await breakReaders(page);
  await drop(page, { "first.docx": docx(marked), "hang.txt": marked });
  await page.waitForSelector("tr[data-verdict=found]");
  await press(page, "Cancel");
  await page.getByText("Cancelled after 1 of 2 files").waitFor();
  assert.deepEqual(column(await shownRows(page), "result"), ["Watermark found", "Not checked yet"]);
  assert.match(await saved(page, "Export CSV"), /hang\.txt,,not-checked,.*cancelled/);
  await page.evaluate(() => (window.mended = true));
  await press(page, "Check the rest");
  assert.deepEqual(column(await finishedRows(page), "result"), ["Watermark found", "Watermark found"]);
});

test("a file that hangs or kills its worker is not checked, and the rest are", async (t) => {
  const page = await open(t);
  await page.clock.install();
  await breakReaders(page);
  const pdf = fixture("marked.pdf");
  await drop(page, { "crash.pdf": pdf, "hang.pdf": pdf, "last.pdf": pdf });
  await page.waitForSelector("body[data-hung]");
  await page.getByText("Checking: 1 of 3").waitFor();
  await page.clock.runFor(30_000);
  const results = column(await finishedRows(page), "result").join("\n");
  assert.match(results, /^Not checked.*failed.*\nNot checked.*30 seconds.*\nWatermark found$/);
});

test("a zip bomb is refused, whether it gives its true size or not", async (t) => {
  const bomb = Buffer.from(zip({ "zeros.txt": new Uint8Array(101 * 2 ** 20) }, { level: 1 }));
  const liar = Buffer.from(bomb);
  liar.writeUInt32LE(1000, liar.lastIndexOf("PK\x01\x02") + 24);
  const { rows } = await checked(t, { "bomb.zip": bomb, "liar.zip": liar, "essay.txt": marked });
  assert.match(
    column(rows, "result").join("\n"),
    /^Not checked.*100 MB.*\nNot checked.*damaged.*\nWatermark found$/,
  );
});

test("a PDF that unpacks past the limit is refused, and the next is read", async (t) => {
  const { rows } = await checked(t, { ...pdfBombs(), "essay.pdf": fixture("marked.pdf") });
  assert.match(column(rows, "result").join("\n"), /^(Not checked.*100 MB.*\n){2}Watermark found$/);
});

test("a change of profile checks the class again", async (t) => {
  const { profile, text } = ESSAYS[1];
  const file = await saveProfileFile({
    name: "Sample school",
    systems: [{ profile, tokenizer: TOKENIZER, sample: text }],
  });
  const { page, rows } = await checked(t, { "demo.txt": marked, "school.txt": text });
  assert.deepEqual(column(rows, "result"), ["Watermark found", "No watermark found"]);
  await drop(page, { "a.json": file, "b.json": file });
  assert.match((await finishedRows(page))[2].result, /This is a profile file/);
  await press(page, "Remove a.json");
  await press(page, "Remove b.json");
  await drop(page, { "school.json": file });
  await page.locator(".class-results").getByText("Checked against: Sample school").waitFor();
  assert.deepEqual(column(await finishedRows(page), "result"), ["No watermark found", "Watermark found"]);
  assert.doesNotMatch(await page.innerText(".class-results"), /demo key/);
});

test("a large batch is paged, and exported whole", async (t) => {
  const essays = Array.from({ length: 450 }, (_, index) => ({
    student: `Sample ${index}`,
    file: "a.txt",
    text: "Hi",
  }));
  const { page, rows } = await checked(t, { "class.zip": canvasZip(essays) });
  assert.equal(rows.length, 200);
  for (let turn = 0; turn < 2; turn++) await press(page, "Next");
  assert.equal((await shownRows(page)).at(-1).student, "449sample");
  assert.equal(JSON.parse(await saved(page, "Export JSON")).results.length, 450);
});

// Keeping a class's list, and moving about in it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { moodleZip, zip } from "../files/build.js";
import { column, drop, finishedRows, press, SAMPLES, shownRows } from "./class-support.js";
import { assertAccessible, isInSight, PHONE, startSite } from "./support.js";

const site = await startSite();
after(site.close);

const { marked, unmarked } = SAMPLES;
const open = (t, options) => site.open(t, "#class", { serviceWorkers: "block", ...options });
const names = (rows) => rows.map(({ student, file }) => `${student}: ${file}`);

async function sampleClass(t, options) {
  const page = await open(t, options);
  await press(page, "Try a sample class");
  return { page, rows: await finishedRows(page) };
}

test("a newer download takes the old one's rows, with their corrected names and hidden numbers", async (t) => {
  const page = await open(t);
  const work = (student, file, text = unmarked) => ({ student, file, text });
  await drop(page, { "class.zip": moodleZip([work("Sample One", "a.txt"), work("Sample Two", "b.txt")]) });
  await finishedRows(page);
  await drop(page, { "late.txt": unmarked });
  await finishedRows(page);
  await page.getByLabel("Student, for b.txt").fill("Sample Deux");
  await page.getByLabel("Hide names").check();
  const hidden = names(await shownRows(page));

  const newer = [
    work("Sample One", "a.txt", marked),
    work("Sample Two", "b2.txt"),
    work("Sample Three", "c.txt"),
  ];
  await drop(page, { "class (1).zip": moodleZip(newer) });
  assert.deepEqual(names(await finishedRows(page)), [...hidden, "Student 3: File 4"]);
  await page.getByLabel("Hide names").uncheck();
  const rows = await shownRows(page);
  assert.deepEqual(names(rows), [
    "Sample One: a.txt",
    "Sample Deux: b2.txt",
    ": late.txt",
    "Sample Three: c.txt",
  ]);
  assert.equal(rows[0].result, "Watermark found");
});

test("an edited file takes its row unless both are kept, and another class's files never do", async (t) => {
  const page = await open(t);
  await drop(page, { "essay.txt": unmarked });
  await finishedRows(page);
  await page.getByLabel("Student, for essay.txt").fill("Sample One");
  await drop(page, { "essay.txt": marked });
  assert.deepEqual(column(await finishedRows(page), "result"), ["Watermark found"]);
  await press(page, "Keep both");
  const both = (await finishedRows(page)).map(({ student, result }) => `${student}: ${result}`);
  assert.deepEqual(both, ["Sample One: No watermark found", ": Watermark found"]);
  for (const name of ["period 1.zip", "period 2.zip"])
    await drop(page, { [name]: zip({ "essay.txt": marked }) });
  assert.equal((await finishedRows(page)).length, 4);
});

test("removing a row and clearing can be undone, and a reload asks first", async (t) => {
  const page = await open(t);
  await drop(page, { "a.txt": marked, "b.txt": unmarked });
  await finishedRows(page);
  await page.getByLabel("Student, for b.txt").fill("Sample Two");
  for (const [button, left] of [
    ["Remove a.txt", 1],
    ["Clear", 0],
  ]) {
    await press(page, button);
    assert.equal((await shownRows(page)).length, left);
    await page.keyboard.press("Enter");
    assert.deepEqual(names(await finishedRows(page)), [": a.txt", "Sample Two: b.txt"]);
  }
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const question = await page.waitForEvent("dialog");
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();
  assert.equal((await shownRows(page)).length, 2);
});

test("a double-click adds the sample class once, and removes one row", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "Try a sample class" }).dblclick();
  const { length } = await finishedRows(page);
  assert.equal(await page.getByText("took the place").count(), 0);
  await press(page, "Remove Photo.jpg");
  await page.getByRole("button", { name: "Remove Jazz.txt" }).dblclick();
  assert.equal((await shownRows(page)).length, length - 2);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a passage that flagged essays share can be ignored for everyone", async (t) => {
  const { page, rows } = await sampleClass(t);
  const flagged = (rows) =>
    rows.filter(({ result }) => result === "Watermark found").map(({ student }) => student);
  assert.deepEqual(flagged(rows), ["Sample B", "Sample C", "Sample E"]);
  assert.match(rows[4].remarks, /^About \d+ of 560 words, in 1 passage/);
  assert.match(
    await page.textContent(".shared"),
    /^2 flagged essays share.*As I stood at the edge of the lake/,
  );
  await assertAccessible(page);
  await press(page, "Ignore it for everyone");
  assert.deepEqual(flagged(await finishedRows(page)), ["Sample B"]);
  assert.match(await page.innerText(".class-results"), /found and ignored in 2 texts/);
  await page
    .locator(".class-view textarea")
    .fill("Write about a subject of your own choice in five hundred words.");
  await page.getByText("occurs in none of these texts").waitFor();
  await drop(page, { "real.txt": unmarked });
  assert.deepEqual(column(await finishedRows(page), "file"), ["real.txt"]);
});

test("on a phone, a flagged essay opens on which words are meant and what that does not show", async (t) => {
  const { page } = await sampleClass(t, PHONE);
  await press(page, "Volcanoes.txt");
  for (const words of [/^About \d+ of 560 words/, /^Roughly from .*lake/, /neither who used/])
    assert.ok(await isInSight(page.locator("dialog .verdict").getByText(words)), String(words));
  const text = page.locator("dialog .text");
  assert.equal(await text.locator("[class^=shade]").count(), 0);
  await text.scrollIntoViewIfNeeded();
  assert.ok(await isInSight(text.locator("mark > span").first()));
  await page.getByLabel("Raw Yₜ").check();
  await text.locator(".shade-5").first().waitFor();
});

test("Previous and Next follow the table, and Back closes the essay", async (t) => {
  const { page } = await sampleClass(t);
  await page.getByLabel("Results to show").selectOption("found");
  await press(page, "Jazz.txt");
  const titles = [];
  for (const step of ["Next", "Next", "Previous"]) {
    await press(page, step);
    titles.push(await page.textContent("#essay-title"));
  }
  assert.deepEqual(titles, ["Sample C", "Sample E", "Sample C"]);
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await press(page, "Jazz.txt");
  await press(page, "Close");
  await page.waitForFunction(() => history.state === null);
  await page.getByRole("link", { name: "One essay" }).click();
  await page.goBack();
  await page.getByRole("heading", { name: "Check a class" }).waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a Spanish browser gets Spanish, file errors included, and can change to English", async (t) => {
  const page = await open(t, { locale: "es-ES" });
  await press(page, "Probar una clase de ejemplo");
  const rows = await finishedRows(page);
  assert.match(rows[4].remarks, /^Aproximadamente \d+ de 560 palabras, en 1 pasaje/);
  assert.match(rows[5].result, /^Sin revisarEs una imagen/);
  await press(page, "Jazz.txt");
  assert.match(
    await page.locator("dialog .verdict").textContent(),
    /^Marca de agua encontrada.*modelo de lenguaje/,
  );
  await press(page, "Cerrar");
  await page.waitForFunction(() => history.state === null);
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("heading", { name: "Check a class" }).waitFor();
});

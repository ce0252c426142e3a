// A page opened from file:// runs a picked model, with no network and no SharedArrayBuffer.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { packModel } from "pivotmark/model";
import { ROOT } from "../../scripts/shell.js";
import { open, scratch, TEXT } from "../model/support.js";
import { tinyModel, writeFolder } from "../model/tiny.js";
import { launchFirefox, withoutFirefox } from "./firefox.js";
import { launchChromium } from "./support.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const LONG = TEXT.repeat(4);

const tiny = await tinyModel();
const packed = Buffer.from(await (await packModel(tiny, { name: "Packed" })).arrayBuffer());

async function writePage(t) {
  const stdin = { contents: 'export * from "./dist/model.js";', resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, globalName: "entry", write: false });
  const html = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <input type="file" id="file"><input type="file" id="folder" webkitdirectory><script>${outputFiles[0].text}</script>`;
  const folder = writeFolder(scratch(t), { "page.html": html, packed });
  return { folder, url: pathToFileURL(join(folder, "page.html")).href };
}

/** Runs in the page. */
async function readPicked([id, text]) {
  try {
    const model = await globalThis.entry.loadModel(document.getElementById(id).files);
    const hints = await model.read(text);
    model.dispose();
    return [model.name, Object.values(hints).map((column) => [...column])];
  } catch ({ code }) {
    return code;
  }
}

async function inNode(t) {
  const hints = await (await open(t, tiny)).read(LONG);
  return Object.values(hints).map((column) => [...column]);
}

test("Chromium reads a picked folder or packed file as Node does, bit for bit", async (t) => {
  const [{ folder, url }, expected, browser] = [await writePage(t), await inNode(t), await launchChromium()];
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);

  writeFileSync(join(folder, "cut"), packed.subarray(0, -1));
  await page.setInputFiles("#file", join(folder, "cut"));
  assert.equal(await page.evaluate(readPicked, ["file", LONG]), "invalid-model");
  await page.setInputFiles("#file", join(folder, "packed"));
  assert.deepEqual(await page.evaluate(readPicked, ["file", LONG]), ["Packed", expected]);
  await page.setInputFiles("#folder", writeFolder(join(folder, "Tiny"), tiny));
  assert.deepEqual(await page.evaluate(readPicked, ["folder", LONG]), ["Tiny", expected]);
});

test("Firefox reads a packed file as Node does, bit for bit", { skip: withoutFirefox }, async (t) => {
  const [{ folder, url }, expected, browser] = [await writePage(t), await inNode(t), await launchFirefox()];
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await (await page.$("#file")).uploadFile(join(folder, "packed"));
  assert.deepEqual(await page.evaluate(readPicked, ["file", LONG]), ["Packed", expected]);
});

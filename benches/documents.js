// Renders Markdown texts with real programs and reads them back, for benches/markdown.rs:
//   node benches/documents.js TEXTS.jsonl FOLDER [RENDERING…] > documents.jsonl
// Each record gains `documents`: one for each rendering, and for each way of copying it as plain text.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { openDocument } from "../dist/files.js";
import { chromiumPath } from "../scripts/browsers.js";
import { render, RENDERINGS } from "../tests/files/render.js";
import { readRecords } from "../tests/fixtures/index.js";

const [corpus, folder, ...chosen] = process.argv.slice(2);
const records = readRecords(corpus).map((record) => ({ ...record, documents: {} }));
const texts = records.map((record) => record.text);
const plain = (text) => ({ text, formatting: [], unread: [] });

// The plain copies are made from the web page.
for (const rendering of chosen.length > 0 ? new Set([...chosen, "pandoc-html"]) : RENDERINGS) {
  for (const [index, path] of (await render(texts, rendering, folder)).entries()) {
    records[index].documents[rendering] = await openDocument(path, readFileSync(path));
  }
}

// pandoc closes up a model's double spaces, as a page does. A window that shows them copies them as no-break spaces.
const spaced = texts.map((text) => text.replace(/(?<=\S ) (?=\S)/g, "\u00a0"));
for (const [index, path] of (await render(spaced, "pandoc-html", join(folder, "spaced"))).entries()) {
  const read = await openDocument(path, readFileSync(path));
  records[index].documents["html, double spaces kept"] = {
    ...read,
    text: read.text.replaceAll("\u00a0", " "),
  };
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage();
for (const [index, path] of (await render(texts, "pandoc-html", folder)).entries()) {
  const { documents, text } = records[index];
  const copy = (html) => ((document.body.innerHTML = html), document.body.innerText);
  const stripped = text.replace(/^#+ |\*\*|^[=-]{3,}\n/gm, "");
  const byPandoc = execFileSync("pandoc", [path, "--to=plain", "--wrap=none"], { encoding: "utf8" });
  documents["plain, read from a document"] = plain(documents["pandoc-html"].text);
  documents["plain, by pandoc"] = plain(byPandoc);
  documents["plain, marks deleted"] = plain(stripped.replace(/^(\s*)[*-] +/gm, "$1• "));
  documents["no markers, copied from Chromium"] = plain(
    await page.evaluate(copy, readFileSync(path, "utf8")),
  );
  documents["no markers, marks deleted"] = plain(stripped.replace(/^[ \t]*([*+-]|\d+\.) +/gm, ""));
}
await browser.close();
for (const record of records) console.log(JSON.stringify(record));

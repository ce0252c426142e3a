// How much of each essay survives each format, as LibreOffice and Chromium write it:
//   node tests/files/measure.js ESSAYS.jsonl [FOLDER]
// Each line of ESSAYS.jsonl has a `text`. FOLDER keeps the documents, and those already there are reused.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readDocument } from "pivotmark/files";
import { html, markUp } from "./build.js";
import { convertWithLibreOffice, flatOdt, printWithChromium } from "./writers.js";

const [corpus, root = mkdtempSync(join(tmpdir(), "measure-"))] = process.argv.slice(2);
const essays = readFileSync(corpus, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text.trim());

const styled = (paragraph) => (text) =>
  flatOdt(
    markUp(text, "<text:line-break/>", (lines) => `<text:p text:style-name="Body">${lines}</text:p>`),
    { paragraph },
  );
const LAYOUTS = [
  ["pasted", "txt", (text) => `\uFEFF${text}`, ["docx", "odt", "rtf", "html", "pdf"]],
  ["spaced", "fodt", styled('fo:margin-bottom="0.25cm"'), ["docx", "odt", "rtf", "html", "pdf"]],
  ["indented", "fodt", styled('fo:text-indent="1.25cm" fo:line-height="200%"'), ["pdf"]],
  ["justified", "fodt", styled('fo:text-align="justify"'), ["pdf"]],
];

/** Runs of five words, with the exact whitespace between them. */
function fiveGrams(text) {
  const words = text.match(/\s*\S+/g) ?? [];
  return words.slice(4).map((_, at) =>
    words
      .slice(at, at + 5)
      .join("")
      .trimStart(),
  );
}

async function report(layout, format) {
  const shares = [];
  for (const [index, essay] of essays.entries()) {
    const path = join(root, layout, `${index}.${format}`);
    // The detector, not the reader, joins a line that was wrapped at a hyphen.
    const text = (await readDocument(path, readFileSync(path))).replace(/(?<=\w-)\n(?=\w)/g, "");
    const read = new Set(fiveGrams(text));
    const written = fiveGrams(essay);
    shares.push((100 * written.filter((gram) => read.has(gram)).length) / written.length);
  }
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  const worst = Math.min(...shares);
  console.log(
    `${layout} .${format}: mean ${mean.toFixed(1)}%, worst ${worst.toFixed(1)}% (essay ${shares.indexOf(worst)})`,
  );
}

for (const [layout, extension, write, formats] of LAYOUTS) {
  const folder = join(root, layout);
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true });
    const sources = essays.map((_, index) => join(folder, `${index}.${extension}`));
    sources.forEach((path, index) => writeFileSync(path, write(essays[index])));
    for (const format of formats) convertWithLibreOffice(sources, format, folder);
  }
  for (const format of formats) await report(layout, format);
}
if (!existsSync(join(root, "chromium"))) {
  await printWithChromium(
    essays.map((text, index) => [html(text), join(root, "chromium", `${index}.pdf`)]),
    "A4",
  );
}
await report("chromium", "pdf");

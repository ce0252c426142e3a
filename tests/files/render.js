// Renders Markdown as a chat window does, and has real programs save it:
//   node tests/files/render.js TEXTS.jsonl FOLDER [RENDERING…]
// Each line of TEXTS.jsonl has a `text`. Line i becomes FOLDER/<writer>-<extension>/<i>.<extension>.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMain } from "../../scripts/shell.js";
import { convertWithLibreOffice, copyWithChromium, printWithChromium } from "./writers.js";

/** CommonMark with tables. Quotes stay straight. */
export const MARKDOWN = "commonmark+pipe_tables+strikeout-raw_html";

const pandoc = (markdown, ...options) =>
  execFileSync("pandoc", ["--from", MARKDOWN, "--wrap=none", ...options], {
    input: markdown,
    encoding: "utf8",
  });

const withPandoc = (texts, paths) => texts.forEach((text, at) => pandoc(text, "-s", "-o", paths[at]));

function asWebPages(texts, paths) {
  const head = '<!DOCTYPE html><meta charset="utf-8">\n';
  texts.forEach((text, at) => writeFileSync(paths[at], head + pandoc(text, "--to=html")));
}

/** LibreOffice takes in HTML the same way, whether it is opened or pasted. */
const pastedIntoLibreOffice = (format) => async (_, __, folder, source) =>
  convertWithLibreOffice(await source("pandoc-html"), format, folder, "--infilter=HTML (StarWriter)");

const inChromium = (save) => async (_, paths, __, source) =>
  save((await source("pandoc-html")).map((page, at) => [readFileSync(page, "utf8"), paths[at]]));

const WRITERS = {
  "pandoc-html": asWebPages,
  "pandoc-docx": withPandoc,
  "pandoc-odt": withPandoc,
  "pandoc-rtf": withPandoc,
  "libreoffice-docx": pastedIntoLibreOffice("docx:MS Word 2007 XML"),
  "libreoffice-odt": pastedIntoLibreOffice("odt"),
  "libreoffice-rtf": pastedIntoLibreOffice("rtf"),
  "libreoffice-html": pastedIntoLibreOffice("html"),
  "libreoffice-pdf": pastedIntoLibreOffice("pdf"),
  // pandoc's .docx, as LibreOffice prints it.
  "pandoc-pdf": async (_, __, folder, source) =>
    convertWithLibreOffice(await source("pandoc-docx"), "pdf", folder),
  "chromium-pdf": inChromium((jobs) => printWithChromium(jobs, "A4")),
  "tagged-pdf": inChromium((jobs) => printWithChromium(jobs, "A4", { tagged: true })),
  "clipboard-html": inChromium(copyWithChromium),
};

export const RENDERINGS = Object.keys(WRITERS);

/** Resolves to the paths of one rendering of the texts. Files that are already in `root` are reused. */
export async function render(texts, rendering, root) {
  const folder = join(root, rendering);
  const paths = texts.map((_, index) => join(folder, `${index}.${rendering.split("-")[1]}`));
  if (!paths.every(existsSync)) {
    mkdirSync(folder, { recursive: true });
    await WRITERS[rendering](texts, paths, folder, (other) => render(texts, other, root));
  }
  return paths;
}

export function textsOf(jsonl) {
  const lines = readFileSync(jsonl, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line).text);
}

if (isMain(import.meta)) {
  const [corpus, root, ...chosen] = process.argv.slice(2);
  for (const rendering of chosen.length > 0 ? chosen : RENDERINGS)
    await render(textsOf(corpus), rendering, root);
}

// Writes the page's marked sample as LibreOffice and Chromium do: node tests/files/make-marked-fixtures.js
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { html, markUp } from "./build.js";
import { convertWithLibreOffice, flatOdt, printWithChromium } from "./writers.js";

const fixtures = join(import.meta.dirname, "fixtures");
const { marked } = JSON.parse(readFileSync(new URL("../../www/samples.json", import.meta.url), "utf8"));

writeFileSync(join(fixtures, "marked.txt"), marked);

const scratch = mkdtempSync(join(tmpdir(), "fixtures-"));
const source = join(scratch, "marked.fodt");
const body = markUp(
  marked,
  "<text:line-break/>",
  (text) => `<text:p text:style-name="Body">${text}</text:p>`,
);
// Small pages put a page break, with its header and number, inside the text.
const page = 'fo:page-width="12cm" fo:page-height="14cm"';
writeFileSync(source, flatOdt(body, { paragraph: 'fo:margin-bottom="0.25cm"', page }));
for (const format of ["docx", "odt", "rtf", "html", "pdf"])
  convertWithLibreOffice([source], format, fixtures);
rmSync(scratch, { recursive: true });

await printWithChromium([[html(marked), join(fixtures, "marked.chromium.pdf")]], "A6");

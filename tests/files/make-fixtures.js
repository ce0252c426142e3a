// Writes fixtures/essay.txt again as LibreOffice and Chromium do: node tests/files/make-fixtures.js
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { html, markUp } from "./build.js";
import { convertWithLibreOffice, flatOdt, printWithChromium } from "./writers.js";

const fixtures = join(import.meta.dirname, "fixtures");
const essay = readFileSync(join(fixtures, "essay.txt"), "utf8").trim();

function paragraphOrList(paragraph) {
  const marker = /^(\d\.|-) /;
  if (!marker.test(paragraph)) return `<text:p text:style-name="Body">${paragraph}</text:p>`;
  const items = paragraph.split("<text:line-break/>").map((line, index, lines) => {
    const style = index === lines.length - 1 ? "Body" : "Item";
    return `<text:list-item><text:p text:style-name="${style}">${line.replace(marker, "")}</text:p></text:list-item>`;
  });
  const style = paragraph.startsWith("-") ? "Bullets" : "Numbers";
  return `<text:list text:style-name="${style}">${items.join("")}</text:list>`;
}

const signed = "<dc:creator>Sample Teacher</dc:creator><dc:date>2020-01-01T00:00:00</dc:date>";
const changed = `<office:change-info>${signed}</office:change-info>`;
const trackedChanges = `<text:tracked-changes>
  <text:changed-region text:id="out"><text:deletion>${changed}<text:p>DELETED </text:p></text:deletion></text:changed-region>
  <text:changed-region text:id="in"><text:insertion>${changed}</text:insertion></text:changed-region>
</text:tracked-changes>`;

const laidOut = markUp(essay, "<text:line-break/>", paragraphOrList)
  .replace("nobody", 'no<text:span text:style-name="Bold">bo</text:span>dy')
  .replace("picture books", `$&<office:annotation>${signed}<text:p>COMMENT</text:p></office:annotation>`)
  .replace("newspapers", '$&<text:span text:style-name="Hidden"> HIDDEN</text:span>')
  .replace(
    "printer.",
    `$&<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body><text:p text:style-name="Footnote">FOOTNOTE</text:p></text:note-body></text:note>`,
  );
const edited = laidOut
  .replace("costly", '<text:change text:change-id="out"/>$&')
  .replace("new road", '<text:change-start text:change-id="in"/>$&<text:change-end text:change-id="in"/>')
  .replace(
    /(Why a town needs a library)<\/text:p><text:p text:style-name="Body">A library/,
    'A <draw:frame text:anchor-type="char" svg:width="6cm" svg:height="1cm"><draw:text-box><text:p>$1</text:p></draw:text-box></draw:frame>library',
  );

const scratch = mkdtempSync(join(tmpdir(), "fixtures-"));
const source = join(scratch, "libreoffice.fodt");
// Small pages put a page break inside the long paragraph.
const layout = { paragraph: 'fo:margin-bottom="0.25cm"', page: 'fo:page-width="14cm" fo:page-height="18cm"' };
writeFileSync(source, flatOdt(trackedChanges + edited, layout));
for (const format of ["docx", "odt", "rtf"]) convertWithLibreOffice([source], format, fixtures);
// These two would show tracked changes as they are on screen.
writeFileSync(source, flatOdt(laidOut, layout));
for (const format of ["pdf", "html"]) convertWithLibreOffice([source], format, fixtures);
const password = {
  EncryptFile: { type: "boolean", value: "true" },
  DocumentOpenPassword: { type: "string", value: "sample" },
};
writeFileSync(join(scratch, "locked.txt"), "A");
convertWithLibreOffice(
  [join(scratch, "locked.txt")],
  `pdf:writer_pdf_Export:${JSON.stringify(password)}`,
  fixtures,
);
rmSync(scratch, { recursive: true });

await printWithChromium([[html(essay), join(fixtures, "chromium.pdf")]], "A5");

// Info-ZIP writes the zip64 records on request, however small the archive.
rmSync(join(fixtures, "zip64.zip"), { force: true });
execFileSync("zip", ["-fz", "-X", "zip64.zip", "essay.txt"], { cwd: fixtures });

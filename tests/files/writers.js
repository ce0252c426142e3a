// Has LibreOffice and Chromium write documents. Only the fixture and measuring scripts need them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** Converts each file to `format`, under its own name in `folder`. */
export function convertWithLibreOffice(files, format, folder, ...flags) {
  const profile = mkdtempSync(join(tmpdir(), "soffice-"));
  const options = ["--headless", `-env:UserInstallation=${pathToFileURL(profile)}`, ...flags];
  execFileSync("soffice", [...options, "--convert-to", format, "--outdir", folder, ...files], {
    stdio: "ignore",
  });
  rmSync(profile, { recursive: true });
}

function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
}

/** Selects and copies each `[html, path]`, and saves the HTML that a page gets when it is pasted. */
export async function copyWithChromium(jobs) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  for (const [html, path] of jobs) {
    await page.setContent(
      `<main>${html}</main><textarea onpaste="this.dataset.html = event.clipboardData.getData('text/html')"></textarea>`,
    );
    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("main")));
    await page.keyboard.press("ControlOrMeta+C");
    await page.press("body > textarea", "ControlOrMeta+V");
    writeFileSync(path, await page.getAttribute("body > textarea", "data-html"));
  }
  await browser.close();
}

/** Prints each `[html, path]` as the print dialog does, with date, title, address and page number. */
export async function printWithChromium(jobs, format, { tagged = false } = {}) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const margin = { top: "2cm", right: "2cm", bottom: "2cm", left: "2cm" };
  for (const [html, path] of jobs) {
    await page.setContent(`<title>Sample essay</title>${html}`);
    await page.pdf({ path, format, margin, tagged, displayHeaderFooter: true });
  }
  await browser.close();
}

const NAMESPACES = Object.entries({
  ...{ office: "office", style: "style", text: "text", draw: "drawing" },
  ...{ fo: "xsl-fo-compatible", svg: "svg-compatible" },
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

const LABEL_WIDTH = '<style:list-level-properties text:min-label-width="0.7cm"/>';

/** A flat OpenDocument text with a header and page numbers. `paragraph` holds its paragraphs' properties. */
export function flatOdt(body, { paragraph, page = 'fo:page-width="21cm" fo:page-height="29.7cm"' }) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(" ")} xmlns:dc="http://purl.org/dc/elements/1.1/"
  office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
  <style:default-style style:family="paragraph"><style:text-properties fo:font-size="12pt"/></style:default-style>
  <style:style style:name="Body" style:family="paragraph"><style:paragraph-properties ${paragraph}/></style:style>
  <style:style style:name="Item" style:family="paragraph"/>
  <style:style style:name="Footnote" style:family="paragraph"><style:text-properties fo:font-size="10pt"/></style:style>
</office:styles>
<office:automatic-styles>
  <style:style style:name="Bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
  <style:style style:name="Hidden" style:family="text"><style:text-properties text:display="none"/></style:style>
  <text:list-style style:name="Numbers"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix=".">${LABEL_WIDTH}</text:list-level-style-number></text:list-style>
  <text:list-style style:name="Bullets"><text:list-level-style-bullet text:level="1" text:bullet-char="•">${LABEL_WIDTH}</text:list-level-style-bullet></text:list-style>
  <style:page-layout style:name="Page"><style:page-layout-properties ${page} fo:margin="1.5cm"/>
    <style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
    <style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
  </style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
  <style:header><text:p>Sample Student, sample course</text:p></style:header>
  <style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>${body}</office:text></office:body></office:document>`;
}

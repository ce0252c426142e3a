// Takes the pictures of docs/teachers.md from the built page: node scripts/screenshots.js
import { join } from "node:path";
import { drop, finishedRows, offlineStatus, SAMPLES } from "../tests/browser/class-support.js";
import { startSite } from "../tests/browser/support.js";
import { moodleZip } from "../tests/files/build.js";
import { pdfOf } from "../tests/files/support.js";
import { ROOT } from "./shell.js";

const ESSAYS = [
  { student: "Sample One", file: "Silk Road.docx", text: SAMPLES.unmarked },
  { student: "Sample Two", file: "Olympics.docx", text: SAMPLES.marked },
  { student: "Sample Three", file: "Scan.pdf", bytes: pdfOf([]) },
  { student: "Sample Four", text: SAMPLES.anotherKey },
];

const site = await startSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 960, height: 780 } });
  const path = (name) => join(ROOT, "docs/images", `${name}.png`);
  await page.goto(`${site.server.url}#class`);
  await page.locator("#profile-bar strong", { hasText: "Demo profile" }).waitFor();
  await offlineStatus(page, "Ready");
  const { y, height } = await page.locator(".class-view > details").boundingBox();
  await page.screenshot({
    path: path("class-start"),
    clip: { x: 0, y: 0, width: 960, height: y + height + 16 },
  });

  await drop(page, { "class.zip": moodleZip(ESSAYS) });
  await finishedRows(page);
  await page.locator(".class-results").screenshot({ path: path("class-table") });

  await page.getByRole("button", { name: "Olympics.docx" }).click();
  await page.waitForSelector("dialog pivotmark-report");
  await page.getByRole("dialog").screenshot({ path: path("class-essay") });
} finally {
  await site.close();
}

// Takes the pictures of docs/teachers.md from the built page: node scripts/screenshots.js
import { join } from "node:path";
import { finishedRows, offlineStatus, press } from "../tests/browser/class-support.js";
import { startSite } from "../tests/browser/support.js";
import { ROOT } from "./shell.js";

const site = await startSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 960, height: 860 } });
  const path = (name) => join(ROOT, "docs/images", `${name}.png`);
  await page.goto(`${site.server.url}#class`);
  await page.locator("#profile-bar strong", { hasText: "Demo profile" }).waitFor();
  await offlineStatus(page, "Ready");
  const { y, height } = await page.locator(".class-view > details").boundingBox();
  await page.screenshot({
    path: path("class-start"),
    clip: { x: 0, y: 0, width: 960, height: y + height + 16 },
  });

  await press(page, "Try a sample class");
  await finishedRows(page);
  await page.locator(".class-results").screenshot({ path: path("class-table") });

  await press(page, "Volcanoes.txt");
  await page.waitForSelector("dialog mark");
  await page.getByRole("dialog").screenshot({ path: path("class-essay") });
} finally {
  await site.close();
}

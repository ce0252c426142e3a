import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../scripts/browsers.js";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";

export function launchChromium() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath: chromiumPath(), args });
}

/** Serves a folder, the built page by default, to one Chromium. Call `close` when done. */
export async function startSite(folder = SITE) {
  const [server, browser] = await Promise.all([serve(folder), launchChromium()]);
  return {
    server,
    browser,
    /** A page in a fresh browser profile. The test `t` fails if the page logs or throws an error. */
    async open(t, path = "", options = {}) {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(60_000);
      const [page, errors] = [await context.newPage(), []];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      t.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      await page.goto(new URL(path, server.url).href);
      return page;
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`),
    [],
  );
}

/** Whether all of an element's first line is on screen, with nothing over it. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const [{ left, top, bottom }] = element.getClientRects();
    const hit = element.getRootNode().elementFromPoint(left + 1, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight + 1 && element.contains(hit);
  });
}

export const PHONE = { viewport: { width: 390, height: 664 } };

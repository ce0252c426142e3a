import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";
import { assertChecksDownloads, assertWorksInstalled, singleFileUrl } from "./class-support.js";
import { launchFirefox, withoutFirefox } from "./firefox.js";

describe("in Firefox", { skip: withoutFirefox }, () => {
  let browser;
  before(async () => (browser = await launchFirefox()));
  after(() => browser?.close());

  async function open(t, url) {
    const [page, errors] = [await browser.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url);
    return page;
  }

  test("the installed page checks class downloads with the server stopped", async (t) => {
    const server = await serve(SITE);
    t.after(server.close);
    await assertWorksInstalled(await open(t, `${server.url}#class`), server);
  });

  test("the single file checks class downloads, and opens a row", async (t) => {
    const page = await open(t, singleFileUrl(t));
    await assertChecksDownloads(page);
    await page.click(".class-results tbody button");
    const report = await page.waitForSelector("dialog pivotmark-report");
    assert.match(
      await report.evaluate(({ shadowRoot }) => shadowRoot.textContent),
      /Watermark found.*Olympics/s,
    );
  });
});

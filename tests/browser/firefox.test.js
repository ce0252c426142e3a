import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { packModel } from "pivotmark/model";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";
import { tinyModel } from "../model/tiny.js";
import {
  assertChecksDownloads,
  assertWorksInstalled,
  drop,
  finishedRows,
  SAMPLES,
  scratchFolder,
  singleFileUrl,
} from "./class-support.js";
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
    await page.click(".class-results tbody th button");
    const report = await page.waitForSelector("dialog pivotmark-report");
    assert.match(
      await report.evaluate(({ shadowRoot }) => shadowRoot.textContent),
      /Watermark found.*in 1 passage.*Olympics/s,
    );
    await page.evaluate(() => history.back());
    await page.waitForSelector("dialog:not([open])");
  });

  test("a model is picked, kept through a reload, and takes a second look", async (t) => {
    const server = await serve(SITE);
    t.after(server.close);
    const path = join(scratchFolder(t), "tiny.pivotmark-model");
    writeFileSync(
      path,
      Buffer.from(await (await packModel(await tinyModel(), { name: "Tiny" })).arrayBuffer()),
    );
    const page = await open(t, `${server.url}#class`);
    await page.click("#model-panel summary");
    await (await page.$("#model-panel input")).uploadFile(path);
    await page.locator("button::-p-text(Keep on this device)").click();
    await page.waitForSelector("p::-p-text(The model is kept)");
    await page.reload();
    await page.waitForSelector("summary::-p-text(Tiny)");
    await drop(page, { "short.txt": SAMPLES.marked.slice(0, 200) });
    assert.match((await finishedRows(page))[0].remarks, /second look was made, with the language model Tiny/);
  });

  test("one essay is pasted, opened, printed, saved and verified, and a handout is ignored", async (t) => {
    const server = await serve(SITE);
    t.after(server.close);
    const page = await open(t, server.url);
    const press = (label) => page.locator(`button::-p-text(${label})`).click();
    const hasChecked = (start) =>
      page.waitForFunction(
        (start) => {
          const { report, text } = document.querySelector("pivotmark-checker");
          return report && text.startsWith(start);
        },
        {},
        start,
      );

    const essay = await page.waitForSelector("pivotmark-checker >>> #essay");
    await essay.evaluate((box) => {
      const forms = { "text/html": "<ul><li><b>Rivers</b> flow.</li></ul>" };
      const clipboardData = { getData: (type) => forms[type] ?? "Rivers flow." };
      box.focus();
      box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    });
    await hasChecked("- Rivers flow.");
    await drop(page, { "essay.txt": SAMPLES.marked });
    await hasChecked(SAMPLES.marked);
    await page.evaluate(() => {
      window.print = () => {};
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => createObjectURL((window.saved = blob));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await press("Print report");
    assert.match(
      await page.$eval(".printout", ({ textContent }) => textContent),
      /essay\.txt.*Watermark found/s,
    );
    await press("Save result file");
    await drop(page, { "result.html": await page.evaluate(() => window.saved.text()) });
    await page.waitForSelector("h2::-p-text(the check repeats)");

    await page.evaluate(() => (location.hash = "class"));
    await press("Try a sample class");
    await press("Ignore it for everyone");
    assert.equal((await finishedRows(page)).filter(({ result }) => result === "Watermark found").length, 1);
  });
});

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";
import { serviceWorker } from "../../scripts/site/service-worker.js";
import { docx } from "../files/build.js";
import {
  assertChecksDownloads,
  assertWorksInstalled,
  drop,
  dropFolder,
  finishedRows,
  offlineStatus,
  SAMPLES,
  scratchFolder,
  singleFileUrl,
} from "./class-support.js";
import { startSite } from "./support.js";

const site = await startSite();
after(site.close);

/** A server of the test's own, with a copy of the page in each of `folders`. */
async function serveCopies(t, ...folders) {
  const root = scratchFolder(t);
  for (const folder of folders) cpSync(SITE, join(root, folder), { recursive: true });
  const server = await serve(root);
  t.after(server.close);
  return { root, ...server };
}

/** Makes the copy in `folder` a new version, which can be told by its footer. */
async function release(folder) {
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("</footer>", "<p id=new>New</p>$&"));
  for (const name of ["service-worker.js", "pivotmark.html"]) rmSync(join(folder, name));
  writeFileSync(join(folder, "service-worker.js"), await serviceWorker(folder));
}

/** Has the browser look for a new version, and gives the state that its installation ends in. */
function lookForUpdate(page) {
  return page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
}

test("the installed page checks class downloads with the server stopped, from a sub-path", async (t) => {
  const server = await serveCopies(t, "tools/pivotmark");
  const url = `${server.url}tools/pivotmark/`;
  await assertWorksInstalled(await site.open(t, `${url}#class`), { ...server, url });
});

test("the browser can install the page", async (t) => {
  const page = await site.open(t);
  await offlineStatus(page, "Ready to work offline");
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const png = readFileSync(join(SITE, src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test("a new version waits until the old one is closed, and leaves other copies alone", async (t) => {
  const server = await serveCopies(t, "a", "b");
  const page = await site.open(t, `${server.url}b/`);
  await offlineStatus(page, "Ready to work offline");
  await page.goto(`${server.url}a/#class`);
  await offlineStatus(page, "Ready to work offline");

  const folder = join(server.root, "a");
  await release(folder);
  assert.equal(await lookForUpdate(page), "installed");
  await offlineStatus(page, "A new version");
  await server.close();
  await assertChecksDownloads(page);
  await page.reload();
  assert.equal(await page.locator("#new").count(), 0);

  await page.goto(`${server.url}b/`);
  const cached = await page.evaluate(async (url) => {
    const registration = await navigator.serviceWorker.getRegistration(url);
    while (registration.waiting || registration.active.state !== "activated") {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    return caches.keys();
  }, `${server.url}a/`);
  assert.equal(cached.length, 2);
  await page.goto(`${server.url}a/`);
  assert.equal(await page.locator("#new").count(), 1);
});

test("a version that is only partly on the server is not taken", async (t) => {
  const server = await serveCopies(t, ".");
  const page = await site.open(t, `${server.url}#class`);
  await offlineStatus(page, "Ready to work offline");
  await release(server.root);
  const reader = readdirSync(server.root).find((name) => name.startsWith("office."));
  appendFileSync(join(server.root, reader), "throw 1;");
  assert.equal(await lookForUpdate(page), "redundant");
  await drop(page, { "essay.docx": docx(SAMPLES.marked) });
  assert.equal((await finishedRows(page))[0].result, "Watermark found");
});

test("the page offers the single file, and says so if there is no network for it", async (t) => {
  const page = await site.open(t);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "as one file" }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "pivotmark.html");
  assert.ok(readFileSync(await download.path()).equals(readFileSync(join(SITE, "pivotmark.html"))));
  await page.evaluate(() => (window.fetch = () => Promise.reject(new TypeError("Failed to fetch"))));
  await page.getByRole("link", { name: "as one file" }).click();
  await page.getByText("That needs a network").waitFor();
});

test("the single file takes a dropped folder", async (t) => {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, "late"));
  writeFileSync(join(folder, "late/essay.txt"), SAMPLES.marked);
  const page = await site.open(t, singleFileUrl(t));
  await dropFolder(page, folder);
  assert.equal((await finishedRows(page))[0].result, "Watermark found");
});

test("the single file checks class downloads, under a policy that allows no request", async (t) => {
  const page = await site.open(t, singleFileUrl(t), { offline: true });
  const requests = [];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await assertChecksDownloads(page);
  assert.deepEqual(requests, []);
  const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
  assert.equal(
    policy.replace(/'sha256-[^']+'/g, "HASH"),
    "default-src 'none'; script-src HASH 'wasm-unsafe-eval'; worker-src blob:; style-src HASH; img-src data:; base-uri 'none'; form-action 'none'",
  );
});

// The second look on the page. A tiny model stands in wherever its answers do not matter.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createDetector, detectWithModel } from "pivotmark";
import { packModel } from "pivotmark/model";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import { open as openModel, realModel } from "../model/support.js";
import { tinyModel, writeFolder } from "../model/tiny.js";
import {
  drop,
  finishedRows,
  offlineStatus,
  press,
  SAMPLES,
  saved,
  scratchFolder,
  singleFileUrl,
} from "./class-support.js";
import { assertAccessible, startSite } from "./support.js";

const site = await startSite();
after(site.close);

const TINY = Buffer.from(await (await packModel(await tinyModel(), { name: "Tiny" })).arrayBuffer());
const strip = (page, state) => page.locator("#model-panel summary", { hasText: `language model: ${state}` });
const pickFile = (page, buffer) =>
  page.setInputFiles("#model-panel input:not([webkitdirectory])", {
    name: "a.pivotmark-model",
    mimeType: "",
    buffer,
  });

test("the host's model is downloaded only on a click, kept for offline use, and forgotten", async (t) => {
  const root = scratchFolder(t);
  cpSync(SITE, root, { recursive: true });
  writeFileSync(join(root, "model.pivotmark-model"), TINY);
  const server = await serve(root);
  t.after(server.close);
  const page = await site.open(t, server.url);
  const requests = [];
  page.on(
    "request",
    (request) => request.url().includes(".pivotmark-model") && requests.push(request.method()),
  );
  await offlineStatus(page, "Ready to work offline");
  await strip(page, "off").click();
  const download = page.getByRole("button", {
    name: `Download it from this site (${Math.ceil(TINY.length / 1e6)} MB)`,
  });
  await download.waitFor();
  await assertAccessible(page);
  assert.deepEqual(requests, ["HEAD"]);
  await download.click();
  await strip(page, "Tiny").waitFor();
  const isStored = () => page.evaluate(() => caches.has("pivotmark-model"));
  assert.equal(await isStored(), false);
  await press(page, "Keep on this device");
  await page.getByText("The model is kept").waitFor();

  await server.close();
  await page.reload();
  await strip(page, "Tiny").waitFor();
  await press(page, "Marked essay");
  await page.getByText("the language model Tiny was not used").waitFor();
  await page.getByText("Forget the kept model").dispatchEvent("click");
  await strip(page, "off").waitFor();
  await page.getByText("No model is stored").waitFor({ state: "attached" });
  assert.equal(await isStored(), false);
});

test("in the single file, a cut model is refused, loading can be cancelled, and a folder works", async (t) => {
  const page = await site.open(t, singleFileUrl(t), { offline: true });
  await strip(page, "off").click();
  await pickFile(page, TINY.subarray(0, -100));
  await page.locator("#model-panel .notice", { hasText: /cut short|damaged/ }).waitFor();

  await page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = () => ((Blob.prototype.arrayBuffer = arrayBuffer), new Promise(() => {}));
  });
  await pickFile(page, TINY);
  await press(page, "Cancel");
  await strip(page, "off").waitFor();

  const folder = writeFolder(join(scratchFolder(t), "Folded"), await tinyModel());
  await page.setInputFiles("#model-panel input[webkitdirectory]", folder);
  await strip(page, "Folded").waitFor();
  await press(page, "Keep on this device");
  await page.getByText("The model is kept").waitFor();
});

test("the real model finds a text that the first look misses, and its result verifies", async (t) => {
  const folder = await realModel();
  const text = SAMPLES.marked.slice(0, 250);
  const detector = await createDetector({ profile: ESSAYS[0].profile, tokenizer: TOKENIZER });
  const expected = await detectWithModel(detector, text, await openModel(t, folder, { threads: 1 }));
  detector.dispose();

  const page = await site.open(t, singleFileUrl(t));
  await drop(page, { "short.txt": text, "long.txt": SAMPLES.marked });
  assert.match((await finishedRows(page))[0].result, /^(No watermark found|Too little text)/);
  await page.setInputFiles("#model-panel input[webkitdirectory]", folder);
  await strip(page, "SmolLM2-135M-Instruct").waitFor();
  const [short] = await finishedRows(page);
  assert.equal(short.result, "Watermark found");
  assert.match(short.remarks, /second look was made, with the language model SmolLM2-135M-Instruct/);
  assert.equal(JSON.parse(await saved(page, "Export JSON")).results[0].log10P, expected.log10P);

  await press(page, "short.txt");
  const file = await saved(page, "Save result file");
  await press(page, "Close");
  await page.waitForFunction(() => history.state === null);
  await drop(page, { "short.result.html": file });
  await page.getByRole("heading", { name: "the check repeats" }).waitFor();
});

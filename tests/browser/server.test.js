// The page as `pivotmark serve` gives it out.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { verifyResult } from "pivotmark/result";
import { docx } from "../files/build.js";
import { KEY, MARKED, scratch, UNMARKED } from "../js/cli-support.js";
import { startServer, TOKEN } from "../js/server-support.js";
import { finishedRows, FOUND, press, saved, savedBytes } from "./class-support.js";
import { assertAccessible, launchChromium, PHONE } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

/** `traffic` collects each request's address and body, and each answer of the API. */
async function open(t, url, options) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  const [page, errors, traffic] = [await context.newPage(), [], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => traffic.push(`${request.url()} ${request.postData() ?? ""}`));
  page.on(
    "response",
    async (response) =>
      response.url().includes("/v1/") && traffic.push(await response.text().catch(() => "")),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return { page, traffic };
}

async function signIn(page, token) {
  await page.getByLabel("Access token").fill(token);
  await page.keyboard.press("Enter");
}

const choose = async (page, button, files) =>
  (await Promise.all([page.waitForEvent("filechooser"), press(page, button)]))[0].setFiles(files);
const fileOf = (name, data) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(data) });

test("a teacher signs in, checks an essay and a class, and keeps signed results, with no key in the browser", async (t) => {
  const folder = scratch(t, { "tokens.txt": `Ana ${TOKEN}` });
  await folder.run("signing-key --out key");
  const publicKey = readFileSync(folder.at("key.pub"));
  const server = await startServer(folder, "--signing-key key --tokens tokens.txt", { PIVOTMARK_TOKEN: "" });
  const { page, traffic } = await open(t, server.url);
  const essay = page.getByRole("textbox", { name: "Essay", exact: true });
  await signIn(page, "wrong");
  await page.getByText("This token is not known here.").waitFor();
  assert.equal(await essay.isVisible(), false);
  await assertAccessible(page);
  await signIn(page, ` ${TOKEN} `);
  await page.getByText("Signed in as Ana").waitFor();
  await page.reload();
  await page.getByText(/^The text is sent to 127/).waitFor();
  assert.deepEqual(await page.getByRole("navigation").getByRole("link").allTextContents(), [
    "One essay",
    "A class",
    "Verify",
  ]);
  assert.equal(
    await page
      .getByText(/stays? on this device/)
      .filter({ visible: true })
      .count(),
    0,
  );

  await essay.fill(MARKED.text);
  await page.getByRole("heading", { name: FOUND }).waitFor();
  await assertAccessible(page);
  const result = await saved(page, "Save result file");
  assert.equal((await verifyResult(result, { publicKey })).signature, "valid");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.match(await page.locator(".printout").textContent(), /Watermark found/);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));

  await page.getByRole("link", { name: "Verify" }).click();
  for (const [file, heading] of [
    [result, /this server signed it/],
    [result.replace(/<!-- pivotmark-signature.*/, ""), /could not be verified/],
  ]) {
    await choose(page, "Choose a result file", fileOf("r.html", file));
    await page.getByRole("heading", { name: heading }).waitFor();
  }

  await page.getByRole("link", { name: "A class" }).click();
  await choose(page, "Choose files", [fileOf("a.docx", docx(MARKED.text)), fileOf("b.txt", UNMARKED.text)]);
  assert.equal((await finishedRows(page)).length, 2);
  const [flagged, ...others] = Object.values(unzipSync(await savedBytes(page, "Save flagged results")));
  const { signature, record } = await verifyResult(flagged, { publicKey });
  assert.deepEqual([signature, record.name, record.fileSha256.length, others], ["valid", "a.docx", 64, []]);

  const seen = traffic.join("\n");
  for (const secret of [KEY, TOKEN, '"score"']) assert.ok(!seen.includes(secret), secret);

  writeFileSync(folder.at("tokens.txt"), "Ana another-token-for-ana");
  await server.reload();
  await choose(page, "Choose files", fileOf("c.txt", "A late one."));
  await signIn(page, "another-token-for-ana");
  await page.getByText("Signed in as Ana").waitFor();
  assert.equal((await finishedRows(page)).length, 3, "the class outlives a new sign-in");

  page.on("dialog", (dialog) => dialog.accept());
  await Promise.all([page.waitForEvent("load"), press(page, "Sign out")]);
  await page.getByLabel("Access token").waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
});

test("behind a sign-on there is no form, typing costs one check, and a lost server is named", async (t) => {
  const server = await startServer(scratch(t), "--user-header user");
  const options = { ...PHONE, locale: "es", extraHTTPHeaders: { user: "ana@example.edu" } };
  const { page, traffic } = await open(t, server.url, options);
  await page.getByText("Sesión de ana@example.edu").waitFor();
  const essay = page.getByRole("textbox").first();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await essay.pressSequentially("Hola");
  await Promise.all([page.waitForResponse("**/v1/check"), page.clock.resume()]);
  assert.equal(traffic.filter((line) => line.includes("/v1/check")).length, 1);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await once(server.child.kill() && server.child, "close");
  await essay.fill(MARKED.text);
  await page.getByText("El servidor no responde.").first().waitFor();
  await page.getByRole("button", { name: "Volver a conectar" }).waitFor();
});

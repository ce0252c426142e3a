import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { NOTICES } from "../../scripts/notices.js";
import { serve } from "../../scripts/serve.js";
import { SITE } from "../../scripts/site.js";
import { integrityOf } from "../../scripts/site/page.js";
import { assertAccessible, startSite } from "../browser/support.js";
import { TOKENIZER } from "../fixtures/index.js";
import { createProject, ESSAY, EXAMPLES, pack, PROFILE } from "./support.js";

const project = createProject(pack(), ["vite", "react", "react-dom"]);
const at = (path) => join(project.folder, path);
const load = (name) => import(pathToFileURL(createRequire(at("package.json")).resolve(name)));

project.node("check.js");
const saved = JSON.parse(project.read("result.json"));
const data = (folder) => ({
  [`${folder}/result.json`]: JSON.stringify(saved),
  [`${folder}/staff/profile.json`]: PROFILE,
  [`${folder}/staff/tokenizer.json`]: TOKENIZER,
});
project.write(data("."));

const site = await startSite(project.folder);
after(site.close);

const CHECKER_POLICY = EXAMPLES["policy.txt"].trim();
const REPORT_POLICY = CHECKER_POLICY.replace(" 'wasm-unsafe-eval'; worker-src blob:", "");

/** A whole page around `body`. A policy also allows the page's own inline scripts. */
function html(body, policy) {
  const scripts = [...body.matchAll(/<script type="(?:module|importmap)">(.*?)<\/script>/gs)];
  const hashes = scripts.map(([, code]) => ` '${integrityOf(code)}'`).join("");
  const meta = policy
    ? `<meta http-equiv="Content-Security-Policy" content="${policy.replace("script-src", `$&${hashes}`)}">`
    : '<link rel="icon" href="data:,">'; // or the browser asks for one, and logs the 404
  return `<!doctype html><html lang="en"><meta charset="utf-8">${meta}<title>Essay</title><main><h1>Essay</h1>${body}</main>`;
}

function open(t, name, body, policy) {
  project.write({ [`pages/${name}.html`]: html(body, policy) });
  return site.open(t, `pages/${name}.html`);
}

async function assertReports(page, element = page.locator("main > pivotmark-report")) {
  await element.getByRole("heading", { name: "Watermark found", exact: true }).waitFor();
  assert.match(await element.locator("[part~=text]").textContent(), /<\/script><!-- <b>The end<\/b>/);
  await assertAccessible(page);
}

async function assertChecks(page) {
  await page.getByRole("textbox", { name: "Essay", exact: true }).fill(ESSAY);
  await assertReports(page, page.locator("pivotmark-checker"));
}

const PAGES = [
  ["report", assertReports, REPORT_POLICY],
  ["checker", assertChecks, CHECKER_POLICY],
];

test("the guide's policy asks for no more than WebAssembly and a worker", () => {
  assert.equal(REPORT_POLICY, "default-src 'none'; script-src 'self'; connect-src 'self'");
});

test("the checker works with a remote detector, says so, and offers no other rules", async (t) => {
  const args = "serve --port 0 --jobs 1 --profile profile.json --tokenizer tokenizer.json --user-header user";
  const server = spawn(process.execPath, [at("node_modules/pivotmark/dist/cli.js"), ...args.split(" ")], {
    cwd: project.folder,
  });
  t.after(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
  project.write({
    "pages/remote.html": html(EXAMPLES["import-map.html"] + EXAMPLES["remote.html"], REPORT_POLICY),
  });
  const page = await open(t, "blank", "");
  // The site's own proxy, behind its login.
  await page.route("**/pivotmark/v1/*", async (route) => {
    const url = address + route.request().url().split("/pivotmark/")[1];
    const headers = { user: "ana", "content-type": "application/json" };
    await route.fulfill({ response: await route.fetch({ url, headers }) });
  });
  await page.goto(new URL("remote.html", page.url()).href);
  await page.getByText(/^The text is sent to 127\.0\.0\.1/).waitFor();
  await assertChecks(page);
  assert.equal(await page.getByText("Exploration").isVisible(), false);
});

for (const [name, assertWorks, policy] of PAGES) {
  const example = EXAMPLES[`${name}.html`];
  const root = `vite-${name}`;
  project.write({ [`${root}/index.html`]: html(example), ...data(`${root}/public`) });

  test(`the ${name} works with an import map, under its policy`, async (t) => {
    await assertWorks(await open(t, name, EXAMPLES["import-map.html"] + example, policy));
  });

  test(`the ${name} works in Vite's dev server`, async (t) => {
    const { createServer } = await load("vite");
    const server = await createServer({
      root: at(root),
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => server.close());
    await server.listen();
    await assertWorks(await site.open(t, server.resolvedUrls.local[0]));
  });

  test(`the ${name} works in a Vite build`, async (t) => {
    project.npx("vite", "build", root);
    const server = await serve(at(`${root}/dist`));
    t.after(server.close);
    await assertWorks(await site.open(t, server.url));
  });
}

test("a report rendered into the page needs only its script", async (t) => {
  const { reportHtml } = await load("./render.js");
  await assertReports(await open(t, "rendered", reportHtml(saved), "default-src 'none'; script-src 'self'"));
});

test("loading a second copy of the elements is harmless", async (t) => {
  cpSync(at("node_modules/pivotmark/dist"), at("copy"), { recursive: true });
  const page = await open(t, "twice", EXAMPLES["import-map.html"] + EXAMPLES["checker.html"], CHECKER_POLICY);
  await page.evaluate(async () => void (await import("/copy/checker-element.js")));
  await assertChecks(page);
});

test("a React page renders on a server, hydrates and updates", async (t) => {
  project.write({
    "app.jsx": `
      import { useEffect, useState } from "react";
      import { Checker, Result } from "./components.tsx";
      import saved from "./result.json";

      export function App() {
        const [source, setSource] = useState();
        const [text, setText] = useState(saved.text);
        const load = async (name) => (await fetch("/staff/" + name + ".json")).text();
        useEffect(() => void Promise.all(["profile", "tokenizer"].map(load)).then(setSource), []);
        return <>
          <Result report={saved.report} text={text} />
          <button onClick={() => setText("Another text.")}>Swap</button>
          <Checker profile={source?.[0]} tokenizer={source?.[1]} />
        </>;
      }`,
    "server.jsx": `
      import { renderToString } from "react-dom/server";
      import { App } from "./app.jsx";
      process.stdout.write(renderToString(<App />));`,
    "client.jsx": `
      import { hydrateRoot } from "react-dom/client";
      import { App } from "./app.jsx";
      hydrateRoot(document.getElementById("root"), <App />);`,
  });
  // React reports a mismatched attribute only in its development build.
  const options = {
    absWorkingDir: project.folder,
    bundle: true,
    format: "esm",
    jsx: "automatic",
    outdir: "react",
  };
  await build({ ...options, entryPoints: ["server.jsx"], packages: "external" });
  await build({
    ...options,
    entryPoints: ["client.jsx"],
    splitting: true,
    define: { "process.env.NODE_ENV": '"development"' },
  });
  const body = `<div id="root">${project.node("react/server.js")}</div><script type="module" src="/react/client.js"></script>`;

  const page = await open(t, "react", body, CHECKER_POLICY);
  const result = page.locator("#root > pivotmark-report");
  await assertReports(page, result);
  await page.getByRole("button", { name: "Swap" }).click();
  await result.getByRole("heading", { name: "Not checked" }).waitFor();
  await assertChecks(page);
});

test("both forms of Pivotmark's own page give out the notices", async (t) => {
  const server = await serve(SITE);
  t.after(server.close);
  const notices = readFileSync(join(SITE, NOTICES), "utf8");
  assert.match(notices, /^tokenizers .*^The tokenizer of .*SmolLM2/ms);
  for (const url of [server.url, pathToFileURL(join(SITE, "pivotmark.html")).href]) {
    const page = await site.open(t, url);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Third-party licences" }).click(),
    ]);
    assert.equal(download.suggestedFilename(), NOTICES);
    assert.equal(readFileSync(await download.path(), "utf8"), notices);
  }
});

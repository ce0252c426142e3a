// Builds the page from www/ and the built package, into site/ or $PIVOTMARK_SITE.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { NOTICES, pageNotices } from "./notices.js";
import { isMain, ROOT } from "./shell.js";
import { bundlePage, pageHtml } from "./site/page.js";
import { serviceWorker } from "./site/service-worker.js";
import { singleFile } from "./site/single-file.js";

export const SITE = resolve(ROOT, process.env.PIVOTMARK_SITE ?? "site");

/** esbuild writes a chunk for each `import()`, even in code that it drops. The service worker would download them all. */
function removeUnreachable(outputs, script) {
  const reached = new Set([script]);
  for (const file of reached) for (const { path } of outputs[file]?.imports ?? []) reached.add(path);
  for (const file of Object.keys(outputs))
    if (file.endsWith(".js") && !reached.has(file)) rmSync(join(ROOT, file));
}

export async function buildSite() {
  rmSync(SITE, { recursive: true, force: true });
  // With hashes in the names, no cache can pair one version's page with another's script.
  const { metafile, inputs } = await bundlePage({
    outdir: SITE,
    splitting: true,
    entryNames: "[name]-[hash]",
  });
  const [script, { cssBundle, imports }] = Object.entries(metafile.outputs).find(
    ([, { entryPoint }]) => entryPoint === "www/main.ts",
  );
  removeUnreachable(metafile.outputs, script);
  const html = pageHtml(
    {
      script: "'self'",
      worker: "'self' blob:",
      style: "'self'",
      img: "'self' data:",
      manifest: "'self'",
      connect: "'self'",
    },
    `<link rel="manifest" href="manifest.webmanifest" />`,
    `<link rel="apple-touch-icon" href="icon-192.png" />`,
    `<link rel="stylesheet" href="${basename(cssBundle)}" />`,
    ...imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => `<link rel="modulepreload" href="${basename(path)}" />`),
    `<script type="module" src="${basename(script)}"></script>`,
  );
  writeFileSync(join(SITE, "index.html"), html);
  const notices = pageNotices(inputs);
  writeFileSync(join(SITE, NOTICES), notices);
  cpSync(join(ROOT, "www/public"), SITE, { recursive: true });
  // The service worker keeps the files written so far. The single file would double that download.
  writeFileSync(join(SITE, "service-worker.js"), await serviceWorker(SITE));
  writeFileSync(join(SITE, "pivotmark.html"), await singleFile(notices));
}

if (isMain(import.meta)) await buildSite();

// Builds the page from www/ and the built package, into site/ or $PIVOTMARK_SITE.
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle } from "./bundle.js";
import { isMain, ROOT } from "./shell.js";
import { tokenizerPath } from "./tokenizers.js";

export const SITE = resolve(ROOT, process.env.PIVOTMARK_SITE ?? "site");

const demoTokenizer = {
  name: "demo-tokenizer",
  setup(build) {
    build.onResolve({ filter: /^demo:tokenizer$/ }, ({ path }) => ({ namespace: "demo", path }));
    build.onLoad({ filter: /./, namespace: "demo" }, async () => ({
      contents: readFileSync(await tokenizerPath("smollm2")),
      loader: "text",
    }));
  },
};

export async function buildSite() {
  rmSync(SITE, { recursive: true, force: true });
  await bundle({
    entryPoints: ["www/main.ts"],
    outdir: SITE,
    splitting: true,
    charset: "utf8",
    loader: { ".css": "css" },
    // With no tsconfig, "pivotmark" is the built package, as it is for any other site.
    tsconfigRaw: {},
    plugins: [demoTokenizer],
  });
  copyFileSync(join(ROOT, "www/index.html"), join(SITE, "index.html"));
}

if (isMain(import.meta)) await buildSite();

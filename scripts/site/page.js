// What the served page and the single file share.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../bundle.js";
import { ROOT } from "../shell.js";
import { tokenizerPath } from "../tokenizers.js";

const demoTokenizer = {
  name: "demo-tokenizer",
  setup(build) {
    build.onResolve({ filter: /^demo:tokenizer$/ }, ({ path }) => ({ namespace: "demo", path }));
    build.onLoad({ filter: /./, namespace: "demo" }, async () => ({
      // Without its indentation it is a third smaller, and the first verdict waits for it to be parsed.
      contents: JSON.stringify(JSON.parse(readFileSync(await tokenizerPath("smollm2"), "utf8"))),
      loader: "text",
    }));
  },
};

export function bundlePage(options) {
  return bundle({
    entryPoints: ["www/main.ts"],
    // The oldest browsers that docs/teachers.md names. Nested CSS is written out for them.
    target: ["es2022", "chrome111", "firefox128", "safari16.4"],
    charset: "utf8",
    loader: { ".css": "css" },
    // With no tsconfig, "pivotmark" is the built package, as it is for any other site.
    tsconfigRaw: {},
    plugins: [demoTokenizer],
    ...options,
  });
}

/** www/index.html with `tags` in its head, under a policy that allows `sources` and nothing else. */
export function pageHtml(sources, ...tags) {
  const allowed = { default: "'none'", ...sources, script: `${sources.script} 'wasm-unsafe-eval'` };
  const directives = Object.entries(allowed).map(([kind, source]) => `${kind}-src ${source}`);
  const policy = [...directives, "base-uri 'none'", "form-action 'none'"].join("; ");
  const icon = readFileSync(join(ROOT, "www/public/icon.svg"), "base64");
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`,
    ...tags,
  ];
  return readFileSync(join(ROOT, "www/index.html"), "utf8").replace(/<!-- scripts\/site.js .* -->/, () =>
    head.join("\n    "),
  );
}

/** The form that both a content security policy and `fetch` take. */
export function integrityOf(data) {
  return `sha256-${createHash("sha256").update(data).digest("base64")}`;
}

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, NOTICES } from "../../scripts/notices.js";
import { ROOT } from "../../scripts/shell.js";
import { createProject, ENTRIES, pack } from "./support.js";

const tarball = pack();
const project = createProject(tarball, ["publint", "@arethetypeswrong/cli", "@types/react"]);
const files = readdirSync(join(project.folder, "node_modules/pivotmark"), {
  recursive: true,
  withFileTypes: true,
})
  .filter((entry) => entry.isFile())
  .map((entry) => relative(project.folder, join(entry.parentPath, entry.name)));

test("publint finds nothing", () => {
  assert.match(project.npx("publint", "run", tarball, "--strict"), /All good/);
});

test("are-the-types-wrong finds nothing for ES modules", () => {
  assert.match(
    project.node("node_modules/@arethetypeswrong/cli/dist/index.js", tarball, "--profile", "esm-only"),
    /pivotmark\/checker-element/,
  );
});

const CONSUMER = `
  ${ENTRIES.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n")}
  import { createDetector, type Verdict } from "pivotmark";

  using detector = await createDetector({ profile: { format: "vllm", config: { key: 1n } } });
  const report = detector.detectTokens([1, 2, 3], { rule: "ars" });
  export const result: [Verdict, Float64Array] = [report.verdict, report.tokens.y];
  document.createElement("pivotmark-report").report = report;
  document.createElement("pivotmark-checker").addEventListener("pivotmark-report", ({ detail }) => detail.report.log10P);
  // @ts-expect-error: there is no such rule
  detector.detect("", { rule: "best" });
  // @ts-expect-error: a text is a string
  document.createElement("pivotmark-checker").text = 1;`;

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
  // What Next.js writes into a new tsconfig.json. It reads no `exports`.
  ["esnext", "node"],
]) {
  test(`a strict consumer, the React example and every declaration compile under ${moduleResolution}`, () => {
    const declarations = files.filter((name) => name.endsWith(".d.ts"));
    const checks = { strict: true, skipLibCheck: false, noUncheckedSideEffectImports: true, types: [] };
    const compilerOptions = {
      ...checks,
      module,
      moduleResolution,
      ignoreDeprecations: "6.0",
      target: "es2022",
      jsx: "react-jsx",
      noEmit: true,
    };
    project.write({
      "consumer.ts": CONSUMER,
      "tsconfig.json": JSON.stringify({
        compilerOptions,
        files: ["consumer.ts", "components.tsx", ...declarations],
      }),
    });
    assert.equal(project.node(join(ROOT, "node_modules/typescript/bin/tsc")), "");
  });
}

test("no file, nor the WebAssembly inside one, names a folder of the build machine", () => {
  const texts = files.map(project.read);
  const inDist = files.filter((name) => name.includes("dist")).map(project.read);
  const packed = inDist.flatMap((text) => text.match(/H4sI[\w+/]{40000,}/g) ?? []);
  assert.equal(packed.length, 3, "the core, the layout and the model, once each");
  const unpacked = packed.map((text) => gunzipSync(Buffer.from(text, "base64")).toString("latin1"));
  const all = [...texts, ...unpacked].join("\n");
  for (const folder of [ROOT, homedir(), process.env.CARGO_HOME].filter((path) => path?.length > 1)) {
    const named = new RegExp(`(?<![\\w.])${join(folder, "/").replace(/[^\w/]/g, "\\$&")}.{0,80}`);
    assert.equal(named.exec(all)?.[0], undefined);
  }
});

for (const [entry, budget] of [
  ["pivotmark", 550_000],
  ["pivotmark/model", 950_000],
  ["pivotmark/report-element", 25_000],
]) {
  test(`${entry} is at most ${budget} bytes gzip`, async (t) => {
    const stdin = { contents: `export * from "${entry}";`, resolveDir: project.folder };
    const { outputFiles } = await build({ stdin, bundle: true, format: "esm", minify: true, write: false });
    const size = gzipSync(outputFiles[0].contents, { level: 9 }).length;
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= budget, `${size} bytes`);
  });
}

test("the notices name what is bundled, with its licence text, and no build tool", () => {
  const notices = project.read(`node_modules/pivotmark/dist/${NOTICES}`);
  for (const name of [
    "fflate",
    "jschardet",
    "PDF.js,",
    "tokenizers",
    "icu_normalizer",
    "wasm-bindgen",
    "safetensors",
  ]) {
    assert.ok(notices.includes(`\n${name} `), name);
  }
  for (const title of ["Apache License", "Permission is hereby granted", "UNICODE LICENSE V3"])
    assert.ok(notices.includes(title), title);
  assert.doesNotMatch(notices, /^(esbuild|serde_derive|wasm-bindgen-test) /m);
});

test("a licence that has not been checked stops the build", () => {
  for (const license of ["LGPL-2.1+", "MIT AND GPL-3.0-only", undefined]) {
    assert.throws(() => describe([{ name: "example 1.0.0", license }]), /example 1.0.0 is under/);
  }
});

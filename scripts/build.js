// Builds the package into dist/. With --js, it reuses the last wasm build and leaves the types as they are.
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildWasm, GENERATED } from "./build-wasm.js";
import { bundle } from "./bundle.js";
import { NOTICES, packageNotices } from "./notices.js";
import { isMain, ROOT } from "./shell.js";
import { buildTypes } from "./types.js";

const ENTRIES = {
  index: "js/index.ts",
  report: "js/report.ts",
  result: "js/result/index.ts",
  remote: "js/remote.ts",
  workerd: "js/workerd.ts",
  setup: "js/setup.ts",
  files: "js/files/index.ts",
  model: "js/model/index.ts",
  "model-node": "js/model/node.ts",
  "report-element": "js/elements/report.ts",
  "checker-element": "js/elements/checker.ts",
};
const NODE_ENTRIES = {
  cli: "js/cli/main.ts",
  "cli-worker": "js/cli/check/worker.ts",
  "server-worker": "js/server/worker.ts",
};

export async function buildPackage({ jsOnly = false } = {}) {
  buildWasm({ onlyMissing: jsOnly });
  if (!jsOnly) {
    rmSync(join(ROOT, "dist"), { recursive: true, force: true });
    await buildTypes();
  }
  rmSync(join(ROOT, "dist/chunks"), { recursive: true, force: true });
  const { inputs } = await bundle({
    entryPoints: { ...ENTRIES, ...NODE_ENTRIES },
    outdir: "dist",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    external: ["node:*", "./pivotmark.wasm"],
    loader: { ".css": "text", ".gz": "base64" },
  });
  copyFileSync(join(GENERATED, "pivotmark.wasm"), join(ROOT, "dist/pivotmark.wasm"));
  writeFileSync(join(ROOT, "dist", NOTICES), packageNotices(inputs));
}

if (isMain(import.meta)) await buildPackage({ jsOnly: process.argv.includes("--js") });

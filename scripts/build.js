// Builds the package into dist/. With --js, it reuses the last wasm build and leaves the types as they are.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./build-wasm.js";
import { bundle } from "./bundle.js";
import { isMain, ROOT, run } from "./shell.js";

const ENTRIES = {
  index: "js/index.ts",
  report: "js/report.ts",
  setup: "js/setup.ts",
  files: "js/files/index.ts",
  "report-element": "js/elements/report.ts",
  "checker-element": "js/elements/checker.ts",
};
const NODE_ENTRIES = { cli: "js/cli/main.ts", "cli-worker": "js/cli/check/worker.ts" };
const present = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(join(ROOT, path))));

export async function buildPackage({ jsOnly = false } = {}) {
  if (!jsOnly) {
    await buildWasm();
    rmSync(join(ROOT, "dist"), { recursive: true, force: true });
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"]);
  }
  await bundle({
    entryPoints: present({ ...ENTRIES, ...NODE_ENTRIES }),
    outdir: "dist",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    external: ["node:*"],
  });
}

if (isMain(import.meta)) await buildPackage({ jsOnly: process.argv.includes("--js") });

// Compiles the crate into js/generated/: the wasm file and wasm-bindgen's glue.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isMain, ROOT, run } from "./shell.js";
import { ensureRust, WASM_TARGET, wasmBindgen } from "./toolchain.js";

export const GENERATED = join(ROOT, "js/generated");

export function buildWasm() {
  ensureRust();
  // Libraries' panic messages hold their source paths, which would name the builder's home folder.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify([remap])}`;
  run("cargo", ["build", "--lib", "--release", "--locked", "--target", WASM_TARGET, "--config", flags]);
  const compiled = resolve(
    ROOT,
    process.env.CARGO_TARGET_DIR ?? "target",
    WASM_TARGET,
    "release/pivotmark.wasm",
  );

  const stamp = join(GENERATED, "source.sha256");
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  mkdirSync(GENERATED, { recursive: true });
  run(wasmBindgen(), [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", GENERATED]);
  const wasmOpt = join(ROOT, "node_modules/binaryen/bin/wasm-opt");
  run(
    process.execPath,
    [wasmOpt, "-Os", "--strip-debug", "--strip-producers", "pivotmark_bg.wasm", "-o", "pivotmark.wasm"],
    {
      cwd: GENERATED,
    },
  );
  run(process.execPath, ["scripts/gzip.js", join(GENERATED, "pivotmark.wasm")]);
  writeFileSync(stamp, hash);
}

if (isMain(import.meta)) buildWasm();

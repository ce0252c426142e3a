// Compiles the crates into js/generated/: the wasm files and wasm-bindgen's glue.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isMain, ROOT, run } from "./shell.js";
import { ensureRust, TARGET_FOLDER, WASM_TARGET, wasmBindgen } from "./toolchain.js";

export const GENERATED = join(ROOT, "js/generated");

/** The core is optimized for size and the model for speed, as in Cargo.toml. */
const CRATES = [
  { crate: "pivotmark", name: "pivotmark", level: "-Os" },
  { crate: "pivotmark-document", name: "pivotmark_document", level: "-Os", features: "bindings" },
  { crate: "pivotmark-model", name: "pivotmark_model", level: "-O2" },
];

export function buildWasm({ onlyMissing = false } = {}) {
  const isMissing = ({ name }) => !existsSync(join(GENERATED, `${name}.wasm.gz`));
  for (const crate of onlyMissing ? CRATES.filter(isMissing) : CRATES) buildCrate(crate);
}

function buildCrate({ crate, name, level, features = "" }) {
  ensureRust();
  // Libraries' panic messages hold their source paths, which would name the builder's home folder.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
  const flags = `target.${WASM_TARGET}.rustflags=${JSON.stringify([remap])}`;
  // One crate at a time, since Cargo would give each the features that the other asks of their libraries.
  const build = [
    "rustc",
    "--package",
    crate,
    "--features",
    features,
    "--lib",
    "--crate-type",
    "cdylib",
    "--release",
    "--locked",
  ];
  run("cargo", [...build, "--target", WASM_TARGET, "--config", flags]);
  const compiled = join(TARGET_FOLDER, WASM_TARGET, `release/${name}.wasm`);

  const stamp = join(GENERATED, `${name}.sha256`);
  const hash = createHash("sha256").update(readFileSync(compiled)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;

  mkdirSync(GENERATED, { recursive: true });
  run(wasmBindgen(), [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", GENERATED]);
  const wasmOpt = join(ROOT, "node_modules/binaryen/bin/wasm-opt");
  const files = [`${name}_bg.wasm`, "-o", `${name}.wasm`];
  run(process.execPath, [wasmOpt, level, "--strip-debug", "--strip-producers", ...files], { cwd: GENERATED });
  run(process.execPath, ["scripts/gzip.js", join(GENERATED, `${name}.wasm`)]);
  writeFileSync(stamp, hash);
}

if (isMain(import.meta)) buildWasm();

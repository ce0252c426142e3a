// Finds or installs what the wasm build needs.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { CACHE, output, ROOT, run, SetupError, succeeds } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

export const TARGET_FOLDER = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

export function ensureRust() {
  if (!succeeds("cargo", ["--version"])) {
    throw new SetupError("Pivotmark needs Rust. Install it from https://rustup.rs, then run this again.");
  }
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]).trim())) return;
  if (!succeeds("rustup", ["target", "add", WASM_TARGET], { stdio: ["ignore", 2, 2] })) {
    throw new SetupError(
      `Rust lacks the ${WASM_TARGET} target. Run \`rustup target add ${WASM_TARGET}\`, ` +
        `or install conda-forge's rust and rust-std-${WASM_TARGET}.`,
    );
  }
}

/** The path of one of wasm-bindgen's programs, which must have the version of the crate. */
export function wasmBindgen(program = "wasm-bindgen") {
  const [, version] = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(
    readFileSync(join(ROOT, "Cargo.lock"), "utf8"),
  );
  const root = join(CACHE, `wasm-bindgen-${version}`);
  const path = join(root, "bin", program);
  if (!succeeds(path, ["--version"])) {
    run("cargo", [
      "install",
      "wasm-bindgen-cli",
      "--version",
      version,
      "--locked",
      "--debug",
      "--force",
      "--root",
      root,
    ]);
  }
  return path;
}

// `npm test`: builds everything, then runs lint, types and every test.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromiumPath } from "./browsers.js";
import { buildPackage } from "./build.js";
import { isMain, ROOT, run, SetupError, succeeds } from "./shell.js";
import { buildSite } from "./site.js";
import { tokenizerPath, TOKENIZERS } from "./tokenizers.js";
import { WASM_TARGET, wasmBindgen } from "./toolchain.js";

function step(command, args, env = {}) {
  console.log(`\n$ ${command === process.execPath ? "node" : command} ${args.join(" ")}`);
  run(command, args, { stdio: ["ignore", "inherit", "inherit"], env: { ...process.env, ...env } });
}

const node = (...args) => step(process.execPath, args);

function testsIn(folder) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".test.js"));
  return names.map((name) => `${folder}/${name}`);
}

function ensureLinters() {
  const missing = ["fmt", "clippy"].some((tool) => !succeeds("cargo", [tool, "--version"]));
  if (missing && !succeeds("rustup", ["component", "add", "rustfmt", "clippy"])) {
    throw new SetupError("The tests need rustfmt and clippy. Run `rustup component add rustfmt clippy`.");
  }
}

if (isMain(import.meta)) {
  // Whatever the user must install is reported before the long steps.
  chromiumPath();
  await buildPackage();
  await buildSite();
  ensureLinters();
  for (const name of Object.keys(TOKENIZERS)) await tokenizerPath(name);

  step("cargo", ["fmt", "--check"]);
  step("cargo", ["clippy", "--locked", "--all-targets", "--", "--deny", "warnings"]);
  step("cargo", ["clippy", "--locked", "--lib", "--target", WASM_TARGET, "--", "--deny", "warnings"]);
  node("node_modules/eslint/bin/eslint.js", "--max-warnings", "0");
  node("node_modules/prettier/bin/prettier.cjs", "--check", ".");
  node("node_modules/typescript/bin/tsc");

  step("cargo", ["test", "--locked", "--no-fail-fast"]);
  step("cargo", ["test", "--locked", "--target", WASM_TARGET, "--test", "vectors"], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: wasmBindgen("wasm-bindgen-test-runner"),
  });
  node(
    "--test",
    "--test-reporter=spec",
    ...["tests/js", "tests/files", "tests/browser", "tests/package"].flatMap(testsIn),
  );
}

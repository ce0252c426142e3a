// `npm test`: builds everything, then runs lint, types and every test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { chromiumPath } from "./browsers.js";
import { buildPackage } from "./build.js";
import { DATA_FOLDER, skippedForData } from "./data-folder.js";
import { isMain, ROOT, SetupError, succeeds } from "./shell.js";
import { buildSite } from "./site.js";
import { tokenizerPath, TOKENIZERS } from "./tokenizers.js";
import { WASM_TARGET, wasmBindgen } from "./toolchain.js";

const HAS_DATA = existsSync(DATA_FOLDER);

/** Runs a command in view. Under CI, a test that lacks data though the folder is there is a failure. */
async function step(command, args, env = {}) {
  const line = `${command === process.execPath ? "node" : command} ${args.join(" ")}`;
  console.log(`\n$ ${line}`);
  const child = spawn(command, args, {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, ...env },
  });
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
  child.stdout.pipe(process.stdout);
  const [status] = await once(child, "close");
  if (status !== 0) throw new SetupError(`Failed: ${line}`);
  const skipped = skippedForData(output);
  if (process.env.CI && HAS_DATA && skipped.length > 0) {
    throw new SetupError(
      `${DATA_FOLDER} is there, but these tests were skipped for lack of data:\n${skipped.join("\n")}`,
    );
  }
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

  await step("cargo", ["fmt", "--all", "--check"]);
  await step("cargo", [
    "clippy",
    "--workspace",
    "--locked",
    "--all-targets",
    "--all-features",
    "--",
    "--deny",
    "warnings",
  ]);
  await step("cargo", [
    "clippy",
    "--workspace",
    "--locked",
    "--lib",
    "--all-features",
    "--target",
    WASM_TARGET,
    "--",
    "--deny",
    "warnings",
  ]);
  await node("node_modules/eslint/bin/eslint.js", "--max-warnings", "0");
  await node("node_modules/prettier/bin/prettier.cjs", "--check", ".");
  await node("node_modules/typescript/bin/tsc");

  const withData = HAS_DATA ? ["--", "--include-ignored"] : [];
  await step("cargo", ["test", "--workspace", "--locked", "--no-fail-fast", ...withData]);
  await step("cargo", ["test", "--locked", "--target", WASM_TARGET, "--test", "vectors"], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER: wasmBindgen("wasm-bindgen-test-runner"),
  });
  await node(
    "--test",
    "--test-reporter=spec",
    // Node's default leaves a core idle, and the browser tests mostly wait.
    `--test-concurrency=${availableParallelism()}`,
    ...["tests/js", "tests/files", "tests/browser", "tests/package"].flatMap(testsIn),
  );
}

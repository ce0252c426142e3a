import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { NOTICES } from "../../scripts/notices.js";
import { CACHE, ROOT } from "../../scripts/shell.js";
import { TARGET_FOLDER, WASM_TARGET } from "../../scripts/toolchain.js";
import { createProject, MANIFEST } from "./support.js";

const skip = !existsSync(join(ROOT, ".git")) && "This is not a git checkout.";

test("installing the last commit from git builds a working package", { skip }, () => {
  // In the checkout's target/, this build would replace the wasm file of the working tree.
  const env = { ...process.env, CARGO_TARGET_DIR: join(CACHE, "git-install-target") };
  // A copy spares it compiling the libraries again.
  for (const folder of ["release", join(WASM_TARGET, "release")]) {
    const [built, copy] = [join(TARGET_FOLDER, folder), join(env.CARGO_TARGET_DIR, folder)];
    if (!existsSync(copy)) cpSync(built, copy, { recursive: true, preserveTimestamps: true });
  }
  const project = createProject(`git+${pathToFileURL(ROOT)}`, [], { env });
  assert.match(project.node("check.js"), /^found /);
  assert.ok(project.npx("pivotmark", "--version").includes(MANIFEST.version));
  assert.match(project.read("node_modules/pivotmark/dist/types/index.d.ts"), /createDetector/);
  assert.match(project.read(`node_modules/pivotmark/dist/${NOTICES}`), /^tokenizers /m);
});

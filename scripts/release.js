// `npm run release` builds what a release consists of into release/: the tarball, the one-file page and their hashes.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMain, output, ROOT, run } from "./shell.js";

const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** Fills `folder` from what is already built. */
export function gatherRelease(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  output("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder]);
  copyFileSync(join(ROOT, "site/pivotmark.html"), join(folder, `pivotmark-${version}.html`));
  const hashOf = (name) =>
    createHash("sha256")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  const names = readdirSync(folder);
  writeFileSync(join(folder, "SHA256SUMS"), names.map((name) => `${hashOf(name)}  ${name}\n`).join(""));
}

if (isMain(import.meta)) {
  run("npm", ["run", "build", "--silent"]);
  gatherRelease(join(ROOT, "release"));
  console.log(`In release/: ${readdirSync(join(ROOT, "release")).join(", ")}`);
}

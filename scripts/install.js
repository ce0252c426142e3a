// Installs the npm packages if they are missing or stale, so that `npm start` and `npm test` work on a fresh clone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isMain, ROOT, run } from "./shell.js";

const json = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

function isInstalled(name, locked) {
  try {
    return json(`node_modules/${name}/package.json`).version === locked[`node_modules/${name}`].version;
  } catch {
    return false;
  }
}

if (isMain(import.meta)) {
  const locked = json("package-lock.json").packages;
  if (!Object.keys(json("package.json").devDependencies).every((name) => isInstalled(name, locked))) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

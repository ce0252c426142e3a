// Installs the peers into a scratch folder, so that their code stays out of the project.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, run } from "../../scripts/shell.js";

const SCRATCH = join(CACHE, "peers");
const LIBRARIES = ["torch==2.16.0", "transformers==5.27.1", "tokenizers==0.23.3", "msgspec"];
const ENGINES = ["vllm==0.36.0", "sglang==1.0.1"];
const KITOKEN = "kitoken@0.10.1";

export function installPeers() {
  const paths = {
    python: join(SCRATCH, "venv/bin/python"),
    engines: join(SCRATCH, "engines"),
    kitoken: join(SCRATCH, "package.json"),
  };
  const stamp = join(SCRATCH, `installed ${[...LIBRARIES, ...ENGINES, KITOKEN].join(" ")}`);
  if (existsSync(stamp)) return paths;

  mkdirSync(SCRATCH, { recursive: true });
  run("python3", ["-m", "venv", join(SCRATCH, "venv")]);
  run(paths.python, ["-m", "pip", "install", "--quiet", ...LIBRARIES]);
  // The detectors need none of the engines' many dependencies.
  run(paths.python, [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--no-deps",
    "--no-compile",
    "--upgrade",
    "--target",
    paths.engines,
    ...ENGINES,
  ]);
  writeFileSync(paths.kitoken, "{}");
  run("npm", ["install", "--silent", "--ignore-scripts", KITOKEN], { cwd: SCRATCH });
  writeFileSync(stamp, "");
  return paths;
}

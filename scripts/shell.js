// What the build and test scripts share.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Downloads and tools live here, so that every checkout shares them. */
export const CACHE = process.env.PIVOTMARK_CACHE ?? join(homedir(), ".cache", "pivotmark");

/** Something that the user must install or fix. It is shown without a stack. */
export class SetupError extends Error {
  get stack() {
    return this.message;
  }
}

export function isMain(meta) {
  if (process.argv[1] === undefined || fileURLToPath(meta.url) !== realpathSync(process.argv[1]))
    return false;
  process.on("uncaughtException", (error) => {
    console.error(error instanceof SetupError ? `\n${error.message}` : error);
    process.exit(1);
  });
  return true;
}

function spawn(command, args, options) {
  // On Windows, npm is a batch file.
  const shell = process.platform === "win32" && command === "npm";
  return spawnSync(command, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 28, shell, ...options });
}

function checked(command, args, options) {
  const { status, stdout, stderr, error } = spawn(command, args, options);
  if (status !== 0)
    throw new SetupError(`${stderr ?? ""}Failed: ${command} ${args.join(" ")} ${error?.message ?? ""}`);
  return stdout;
}

/** Runs a command in view. What it prints goes to stderr, because `npm pack` owns stdout. */
export const run = (command, args, options) =>
  checked(command, args, { stdio: ["ignore", 2, 2], ...options });

/** What a command prints. */
export const output = checked;

export const succeeds = (command, args, options) => spawn(command, args, options).status === 0;

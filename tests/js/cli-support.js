// Runs the built command line in a scratch folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { ESSAYS, TOKENIZER_PATH } from "../fixtures/index.js";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Two essays under one key, one under another, and one with no mark. */
export const [MARKED, ALSO_MARKED, OTHER_KEY] = ESSAYS.slice(2);
export const UNMARKED = ESSAYS.find(({ profile }) => !profile);
export const KEY = MARKED.profile.config.key;

export const WITH_TOKENIZER = ["--tokenizer", TOKENIZER_PATH];

export const jsonLines = (output) =>
  output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder with `files` and p.json, whose key is a bare number that `JSON.parse` would round. */
export function scratch(context, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pivotmark-"));
  context.after(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name) => join(folder, name);
  for (const [name, data] of Object.entries({
    "p.json": `{"format":"vllm","config":{"key":${KEY}}}`,
    ...files,
  })) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), data);
  }

  /** `args` are strings, which split at spaces, and lists, which do not. */
  function start(args, passphrase = "", variables = {}) {
    const words = [args].flat().flatMap((part) => (Array.isArray(part) ? part : part.split(" ")));
    const env = { ...process.env, PIVOTMARK_PASSPHRASE: passphrase, ...variables };
    const child = spawn(process.execPath, [CLI, ...words], { cwd: folder, env });
    child.stdin.on("error", () => {});
    context.after(() => child.kill());
    return child;
  }

  async function run(args, { input, passphrase, variables } = {}) {
    const child = start(args, passphrase, variables);
    child.stdin.end(input);
    const [out, err, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { out, err, code };
  }

  const check = (args, options) => run([`check ${args} --profile p.json`, WITH_TOKENIZER], options);
  return { at, start, run, check };
}

// Projects outside the checkout that use the packed package, and the examples in the docs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gatherRelease } from "../../scripts/release.js";
import { output, ROOT } from "../../scripts/shell.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

export const MANIFEST = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The names that a user can import. */
export const ENTRIES = Object.keys(MANIFEST.exports)
  .filter((path) => !path.endsWith(".json"))
  .map((path) => path.replace(".", "pivotmark"));

/** These are not dev dependencies, so that `npm start` does not wait for them. */
const TOOLS = {
  "@arethetypeswrong/cli": "0.18.5",
  "@types/react": "19.3.4",
  publint: "0.3.25",
  react: "19.3.1",
  "react-dom": "19.3.1",
  vite: "8.4.6",
  workerd: "1.20261217.1",
};

/** Each block of code whose fence says `file=NAME`, by that name. */
export const EXAMPLES = Object.fromEntries(
  ["README.md", "docs/integration.md", "docs/institutions.md"]
    .flatMap((path) => [
      ...readFileSync(join(ROOT, path), "utf8").matchAll(/^```\w+ file=(\S+)\s(.*?)^```/gms),
    ])
    .map(([, name, code]) => [name, code]),
);

/** A marked essay, with an ending that would break out of a careless page. */
export const ESSAY = `${ESSAYS[0].text}\n\n</script><!-- <b>The end</b>`;
export const PROFILE = JSON.stringify(ESSAYS[0].profile);
export const KEY = ESSAYS[0].profile.config.key;

function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pivotmark-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The release's tarball, from what is already built: building again would change dist/ under other tests. */
export function pack() {
  const folder = scratchFolder();
  gatherRelease(folder);
  return join(folder, `pivotmark-${MANIFEST.version}.tgz`);
}

/** For a program that cannot pick a port and tell it. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function untilListening(port, child) {
  for (; child.exitCode === null; await sleep(50)) {
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => false)) return void socket.destroy();
  }
  assert.fail(`${child.spawnfile} ended with ${child.exitCode}.`);
}

/** A new project with the examples and the files that they read, and with `source` and `tools` installed. */
export function createProject(source, tools = [], npmOptions = {}) {
  const folder = scratchFolder();
  const project = {
    folder,
    read: (name) => readFileSync(join(folder, name), "utf8"),
    write(files) {
      for (const [name, contents] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), contents);
      }
    },
    /** What Node prints. It must succeed, and end by itself. */
    node(...args) {
      const options = { cwd: folder, encoding: "utf8", timeout: 180_000 };
      const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
      assert.equal(status, 0, stdout + stderr);
      return stdout;
    },
    /** What a program of an installed package prints. */
    npx: (...args) => output("npm", ["exec", "--no", "--", ...args], { cwd: folder, stdio: "pipe" }),
    /** What an async function returns when it runs in the project. It cannot see the test's variables. */
    evaluate(action, ...args) {
      project.write({
        "evaluate.js": `console.log(JSON.stringify(await (${action})(...${JSON.stringify(args)})));`,
      });
      return JSON.parse(project.node("evaluate.js"));
    },
  };
  project.write({
    ...EXAMPLES,
    "package.json": JSON.stringify({ private: true, type: "module" }),
    "essay.txt": ESSAY,
    "profile.json": PROFILE,
    "tokenizer.json": TOKENIZER,
  });
  const packages = [source, ...tools.map((name) => `${name}@${TOOLS[name]}`)];
  const { status, stderr } = spawnSync(
    "npm",
    ["install", "--prefer-offline", "--no-audit", "--no-fund", ...packages],
    {
      cwd: folder,
      encoding: "utf8",
      shell: process.platform === "win32",
      ...npmOptions,
    },
  );
  assert.equal(status, 0, stderr);
  return { ...project, installWarnings: stderr };
}

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { docx } from "../files/build.js";
import { createProject, ENTRIES, ESSAY, EXAMPLES, KEY, MANIFEST, pack } from "./support.js";

const tarball = pack();
const project = createProject(tarball);

test("a release is the tarball and the one-file page, which the tarball has too", () => {
  const release = (name) => readFileSync(join(dirname(tarball), name), "utf8");
  const names = ["html", "tgz"].map((extension) => `pivotmark-${MANIFEST.version}.${extension}`);
  assert.deepEqual(release("SHA256SUMS").match(/(?<=^[\da-f]{64} {2}).+/gm), names);
  assert.ok(release(names[0]) === project.read("node_modules/pivotmark/site/pivotmark.html"));
});

test("every example in the docs is one that these tests run", () => {
  const inNode = ["check.js", "route.js", "sharing.js", "worker.js"];
  const inPages = [
    "checker.html",
    "components.tsx",
    "import-map.html",
    "policy.txt",
    "remote.html",
    "render.js",
    "report.html",
  ];
  const onServers = ["check.py", "cloudflare.js", "nginx-site.conf", "pivotmark.service"];
  assert.deepEqual(Object.keys(EXAMPLES).sort(), [...inNode, ...inPages, ...onServers].sort());
});

test("the package installs nothing else, with no warning about scripts", () => {
  assert.doesNotMatch(project.installWarnings, /script/i);
  const installed = readdirSync(join(project.folder, "node_modules")).filter((name) => !name.startsWith("."));
  assert.deepEqual(installed, ["pivotmark"]);
});

test("the first example saves a report with its text, and no key or pivots", () => {
  assert.match(project.node("check.js"), /^found \d/);
  const saved = project.read("result.json");
  const { report, text } = JSON.parse(saved);
  assert.deepEqual([report.verdict, report.tokens.y, text], ["found", undefined, ESSAY]);
  assert.ok(!saved.includes(KEY));
});

test("the route refuses a huge text, answers the next, and lets Node exit", () => {
  const answers = project.evaluate(async (essay) => {
    const { POST } = await import("./route.js");
    const post = async (body) => {
      const response = await POST(new Request("http://localhost/", { method: "POST", body }));
      const { code, report } = await response.json();
      return [response.status, code ?? report.verdict];
    };
    return [await post("a ".repeat(9e6)), await post(essay)];
  }, ESSAY);
  assert.deepEqual(answers, [
    [413, "too-large"],
    [200, "found"],
  ]);
});

test("the worker example reports progress, and can be cancelled", () => {
  const result = project.evaluate(async (essay) => {
    const [{ readFileSync }, { check }] = [await import("node:fs"), await import("./worker.js")];
    const source = { profile: readFileSync("profile.json"), tokenizer: readFileSync("tokenizer.json") };
    const [steps, stop] = [[], new AbortController()];
    const { verdict } = await check(essay, { ...source, onProgress: ({ step }) => steps.push(step) });
    const cancelled = check(essay, { ...source, signal: stop.signal });
    stop.abort();
    return [verdict, steps.at(0), steps.at(-1), await cancelled.catch(({ code }) => code)];
  }, ESSAY);
  assert.deepEqual(result, ["found", "starting", "done", "aborted"]);
});

test("detectors outlive the tokenizer that they share", () => {
  const verdicts = project.evaluate(async (essay) => {
    const [{ readFileSync }, { createDetectors }] = [await import("node:fs"), await import("./sharing.js")];
    const profiles = [readFileSync("profile.json"), { format: "vllm", config: { key: 1 } }];
    const detectors = await createDetectors(profiles, readFileSync("tokenizer.json"));
    return detectors.map((detector) => detector.detect(essay).verdict);
  }, ESSAY);
  assert.deepEqual(verdicts, ["found", "not-found"]);
});

test("importing every entry touches no DOM and adds no global", () => {
  const result = project.evaluate(async (entries) => {
    const touched = [];
    for (const name of ["window", "document", "navigator", "location", "CSSStyleSheet"]) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    const before = new Set(Reflect.ownKeys(globalThis));
    for (const entry of entries) await import(entry);
    return {
      touched,
      added: Reflect.ownKeys(globalThis)
        .filter((name) => !before.has(name))
        .map(String),
    };
  }, ENTRIES);
  assert.deepEqual(result, { touched: [], added: [] });
});

test("two copies of the package work side by side", () => {
  cpSync(join(project.folder, "node_modules/pivotmark/dist"), join(project.folder, "copy"), {
    recursive: true,
  });
  const [first, second] = project.evaluate(async (essay) => {
    const { readFileSync } = await import("node:fs");
    const source = { profile: readFileSync("profile.json"), tokenizer: readFileSync("tokenizer.json") };
    const copies = [await import("pivotmark"), await import("./copy/index.js")];
    const detectors = await Promise.all(copies.map((copy) => copy.createDetector(source)));
    return detectors.map((detector) => [detector.detect(essay), detector.dispose()][0]);
  }, ESSAY);
  assert.equal(first.verdict, "found");
  assert.deepEqual(second, first);
});

test("the command runs from the install, with a reader that loads on demand", () => {
  project.write({ "class/a.txt": ESSAY, "class/b.docx": docx(ESSAY) });
  const lines = project.npx(
    "pivotmark",
    "check",
    "class",
    "--profile",
    "profile.json",
    "--tokenizer",
    "tokenizer.json",
    "--json",
  );
  assert.deepEqual(
    lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).verdict),
    ["found", "found"],
  );
});

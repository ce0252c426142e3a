// A write that the system cuts short, as on a full disk.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { CLI, jsonLines, scratch } from "./cli-support.js";

const onPosix = { skip: process.platform === "win32" };

/** `ulimit -f` counts blocks of this many bytes. */
const BLOCK = 512;

function runLimited(folder, blocks, args) {
  const script = `ulimit -f ${blocks}; exec "$0" "$1" ${args}`;
  return spawnSync("sh", ["-c", script, process.execPath, CLI], { cwd: folder, encoding: "utf8" });
}

test("every command fails, and says so, if its output is cut short", onPosix, (t) => {
  const { at } = scratch(t, { "a.jsonl": "[1, 2, 3]\n".repeat(30) });
  for (const args of [
    "check a.jsonl --profile p.json --json",
    "check a.jsonl --profile p.json --csv --fail-on found",
    "profile show p.json",
    "efficiency --scheme gumbel --rule ars --delta 0.5",
    "--version",
  ]) {
    writeFileSync(at("out"), "x".repeat(BLOCK - 2));
    const { status, stderr } = runLimited(at("."), 1, `${args} >> out`);
    assert.match(stderr, /^pivotmark: The output could not be written in full\. .*size.*\n$/, args);
    assert.equal(status, 1, args);
  }
});

test("a file with room gets every row", onPosix, (t) => {
  const { at } = scratch(t, { "a.jsonl": "[1, 2, 3]\n".repeat(30) });
  const { status } = runLimited(at("."), "unlimited", "check a.jsonl --profile p.json --json > out");
  assert.deepEqual([status, jsonLines(readFileSync(at("out"), "utf8")).length], [0, 30]);
});

test("a key file that is cut short is not left behind", onPosix, (t) => {
  const { at } = scratch(t);
  const args = `profile new --format vllm --name ${"n".repeat(BLOCK)} --out new.json`;
  const { status, stderr } = runLimited(at("."), 1, args);
  assert.match(stderr, /Cannot write "new.json"\. .*size/);
  assert.deepEqual([status, readdirSync(at("."))], [1, ["p.json"]]);
});

// The worker wrapper by itself, on tasks that misbehave on request.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../../scripts/shell.js";

async function compile(contents, format) {
  const { outputFiles } = await bundle({ stdin: { contents, resolveDir: ROOT }, format, write: false });
  return outputFiles[0].text;
}

const library = await compile(`export * from "./js/worker/thread.ts";`, "esm");
const { Thread } = await import(`data:text/javascript,${encodeURIComponent(library)}`);

const SCRIPT = await compile(
  `import { PivotmarkError } from "./js/error.ts";
  import { serve } from "./js/worker/serve.ts";
  let kept;
  serve({
    keep: (value) => void (kept = value),
    kept: () => kept,
    echo(bytes) { this.progress("half"); this.move(bytes); return bytes; },
    refuse() { throw new PivotmarkError("no-thanks", "Not this one."); },
    fail() { throw new TypeError("The key is 12345."); },
    hang() { this.progress("hanging"); for (;;); },
  });`,
  "iife",
);

/** Its workers keep their own number, from 1. */
function open(t) {
  let started = 0;
  const prepare = (connection) => connection.call("keep", [++started]);
  const thread = new Thread({ script: () => SCRIPT, prepare, crashMessage: "It stopped." });
  t.after(() => thread.dispose());
  return thread;
}

test("a refusal keeps its code and its worker, and any other error ends the worker unquoted", async (t) => {
  const thread = open(t);
  await assert.rejects(thread.call("refuse", []), { code: "no-thanks", message: "Not this one." });
  assert.equal(await thread.call("kept", []), 1);
  await assert.rejects(thread.call("fail", []), { code: "crashed", message: "It stopped." });
  assert.equal(await thread.call("kept", []), 2);
});

test("a task that passes its time limit fails alone", async (t) => {
  const thread = open(t);
  const hung = thread.call("hang", [], { timeLimit: { seconds: 0.2, message: "Too slow." } });
  const next = thread.call("kept", []);
  await assert.rejects(hung, { code: "timed-out", message: "Too slow." });
  assert.equal(await next, 2);
});

test("arrays are moved both ways, and progress comes before the result", async (t) => {
  const [thread, bytes, seen] = [open(t), Uint8Array.of(1, 2), []];
  seen.push(await thread.call("echo", [bytes], { move: [bytes], onProgress: (step) => seen.push(step) }));
  assert.deepEqual(seen, ["half", Uint8Array.of(1, 2)]);
  assert.equal(bytes.length, 0);
});

test("disposing fails the running call, the waiting ones and later ones", async (t) => {
  const thread = open(t);
  const calls = [thread.call("hang", [], { onProgress: () => thread.dispose() }), thread.call("kept", [])];
  await Promise.all(calls.map((call) => assert.rejects(call, { code: "disposed" })));
  await assert.rejects(thread.call("kept", []), { code: "disposed" });
});

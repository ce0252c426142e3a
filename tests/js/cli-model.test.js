// The language model on the command line.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { loadModel } from "pivotmark/model";
import { tinyModel, writeFolder } from "../model/tiny.js";
import { scratch } from "./cli-support.js";

test("model pack writes a file that loads, and replaces one only with --force", async (t) => {
  const { at, run } = scratch(t);
  writeFolder(at("tiny"), await tinyModel());
  assert.match((await run("model pack tiny --out packed")).out, /^Wrote packed/);
  const model = await loadModel(at("packed"));
  model.dispose();
  assert.equal(model.name, "tiny");
  for (const [expected, message, args] of [
    [1, /already exists/, "model pack tiny --out packed"],
    [0, /^$/, "model pack tiny --out packed --force"],
    [1, /model/, "model pack p.json --out other"],
    [2, /--name must be one of/, "model fetch here --name GPT"],
  ]) {
    const { err, code } = await run(args);
    assert.match(err, message);
    assert.equal(code, expected);
  }
  assert.deepEqual(readdirSync(at(".")).sort(), ["p.json", "packed", "tiny"]);
});

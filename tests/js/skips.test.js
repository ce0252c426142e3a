import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { skippedForData } from "../../scripts/data-folder.js";

test("a test that lacks its data is reported as skipped, and told from other skips", () => {
  const script = `
    import { test } from "node:test";
    import { needsShared } from ${JSON.stringify(new URL("../fixtures/index.js", import.meta.url))};
    test("without data", needsShared("no-such-file.jsonl"), () => {});
    test("on another system", { skip: "not here" }, () => {});`;
  const args = ["--test-reporter=spec", "--input-type=module", "--eval", script];
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const fromNode = execFileSync(process.execPath, args, { encoding: "utf8", env });
  assert.deepEqual(
    skippedForData(fromNode).map((line) => line.includes("without data")),
    [true],
  );

  const fromCargo = ["test news ... ignored, needs ../shared", "test slow ... ignored", "test quick ... ok"];
  assert.deepEqual(skippedForData(fromCargo.join("\n")), [fromCargo[0]]);
});

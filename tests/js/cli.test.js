import assert from "node:assert/strict";
import { test } from "node:test";
import { efficiency, simulate, version } from "../../dist/index.js";
import { jsonLines, scratch } from "./cli-support.js";

test("there is a version, and help at each level", async (t) => {
  const { run } = scratch(t);
  assert.equal((await run("--version")).out, `${version}\n`);
  for (const path of ["", "check ", "profile ", "profile save "]) {
    const { out, code } = await run(`${path}--help`);
    assert.deepEqual([out.startsWith(`Usage: pivotmark ${path}`), code], [true, 0]);
  }
  assert.equal((await run("constructor")).code, 2);
});

test("efficiency puts the rate first, and labels the inverse scheme's", async (t) => {
  const { run } = scratch(t);
  const args = "efficiency --scheme inverse --rule opt --delta 0.1 --power 0.9";
  const { rate, tokensNeeded } = await efficiency({ scheme: "inverse", rule: "opt", delta: 0.1, power: 0.9 });
  assert.ok((await run(`${args} --json`)).out.startsWith(`{"rate":${rate},`));
  assert.match(
    (await run(args)).out,
    new RegExp(`large-vocabulary limit[^]*\\(0.9, 0.1\\)[^]* ${tokensNeeded},`),
  );
});

test("simulate gives a line for each length, and names a bad option by its flag", async (t) => {
  const { run } = scratch(t);
  const args = "simulate --scheme gumbel --rule opt --delta 0.2 --trials 200 --alpha 0.1 --seed 7 --json";
  const plan = { scheme: "gumbel", rules: [{ rule: "opt", delta: 0.2 }], trials: 200, alpha: 0.1, seed: 7 };
  const [curve] = (await simulate({ ...plan, deltaMax: 0.5, tokens: [20, 60] })).curves;
  const rows = jsonLines((await run(`${args} --delta-max 0.5 --tokens 60,20`)).out);
  assert.deepEqual({ power: rows.map((row) => row.power), typeOne: rows.map((row) => row.typeOne) }, curve);
  const { err, code } = await run(`${args} --delta-max 5 --tokens 20`);
  assert.deepEqual([err.includes("--delta-max"), code], [true, 2]);
});

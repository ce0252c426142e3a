import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { createDetector, createWorkerDetector, efficiency, simulate } from "pivotmark";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

const [{ profile, text }] = ESSAYS;
const source = { profile, tokenizer: TOKENIZER };

async function open(t, options) {
  const detector = await createWorkerDetector({ ...source, ...options });
  t.after(() => detector.dispose());
  return detector;
}

test("it gives the same reports as the synchronous detector, with progress", async (t) => {
  const steps = [];
  const onProgress = ({ step }) => steps.push(step);
  const [worker, direct] = [await open(t, { onProgress }), await createDetector(source)];
  assert.deepEqual(await worker.detect(text, { onProgress }), direct.detect(text));
  assert.deepEqual(steps, ["starting", "profile", "tokenizer", "done", "checking", "done"]);
  const reports = await Promise.all(
    [
      [1, 2, 3],
      [4, 5],
    ].map((ids) => worker.detectTokens(ids)),
  );
  assert.deepEqual(
    reports.map((report) => [...report.tokens.id]),
    [
      [1, 2, 3],
      [4, 5],
    ],
  );
});

test("errors keep their codes, and the next call works", async (t) => {
  await assert.rejects(createWorkerDetector({ profile: "{" }), { code: "invalid-profile" });
  const worker = await open(t);
  await assert.rejects(worker.detectTokens([-1]), { code: "invalid-ids" });
  await assert.rejects(worker.detect(text, { rule: () => {} }), { code: "invalid-option" });
  assert.equal((await worker.detect(text)).verdict, "found");
  const pending = worker.detect(text);
  worker.dispose();
  await assert.rejects(pending, { code: "disposed" });
});

test("a call can be aborted before, while waiting or while running", async (t) => {
  const aborted = { code: "aborted", name: "AbortError" };
  await assert.rejects(createWorkerDetector({ ...source, signal: AbortSignal.abort() }), aborted);
  const [worker, control] = [await open(t), new AbortController()];
  const running = worker.detect(text.repeat(10_000), {
    signal: control.signal,
    onProgress: () => control.abort(),
  });
  const waiting = worker.detect(text, { signal: control.signal });
  await Promise.all([assert.rejects(running, aborted), assert.rejects(waiting, aborted)]);
  assert.equal((await worker.detect(text)).verdict, "found");
});

test("if the worker dies, that call fails and the next one works", async (t) => {
  const started = once(process, "worker");
  const worker = await open(t);
  const [thread] = await started;
  const doomed = worker.detect(text.repeat(10_000), { onProgress: () => thread.terminate() });
  await assert.rejects(doomed, { code: "crashed" });
  assert.equal((await worker.detect(text)).verdict, "found");
});

test("the simulation is seeded, holds its level, and can be cancelled", async () => {
  const plan = {
    scheme: "inverse",
    rules: [{ rule: "neg" }, { rule: "trgof" }],
    deltaMax: 0.5,
    tokens: [25, 100],
    trials: 2000,
  };
  const result = await simulate(plan);
  assert.deepEqual(await simulate(plan), result);
  for (const { typeOne, power } of result.curves) {
    assert.ok(typeOne.every((rate) => Math.abs(rate - 0.05) < 0.02) && power[1] > power[0]);
  }
  const control = new AbortController();
  const endless = simulate(
    { ...plan, trials: 1e9 },
    { signal: control.signal, onProgress: () => control.abort() },
  );
  await assert.rejects(endless, { code: "aborted" });
  await assert.rejects(simulate({ ...plan, rules: [{ rule: "ars" }] }), { code: "unsupported-rule" });
});

test("efficiency gives the rate, P* and the tokens needed", async () => {
  const { rate, leastFavourable, tokensNeeded } = await efficiency({
    scheme: "gumbel",
    rule: "opt",
    delta: 0.5,
    power: 0.9,
  });
  assert.ok(Math.abs(rate - (1 - Math.LN2)) < 1e-6 && tokensNeeded > 50 && tokensNeeded < 100);
  assert.deepEqual(leastFavourable, [0.5, 0.5]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createDetector,
  createWorkerDetector,
  detectWithModel,
  PivotmarkError,
  reportFromJSON,
} from "pivotmark";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

const [{ profile, text: MARKED }] = ESSAYS;
const START = MARKED.slice(0, 60);
const detector = await createDetector({ profile, tokenizer: TOKENIZER });

/** A model that knows nothing, and notes what it was asked. */
function blankModel(read = () => {}) {
  const asked = [];
  const none = { ends: new Uint32Array(), logprobs: new Float32Array(), topLogprobs: new Float32Array() };
  const table = {
    topSpellings: new Uint32Array(),
    spellings: new Uint8Array(),
    spellingEnds: new Uint32Array(),
  };
  return {
    name: "blank",
    asked,
    read: async (text, { prompt }) => (asked.push([text, prompt]), read(), { ...none, ...table }),
  };
}

test("the model reads only what a first look leaves open, with the assignment as its prompt", async () => {
  const worker = await createWorkerDetector({ profile, tokenizer: TOKENIZER });
  for (const either of [detector, worker]) {
    const model = blankModel();
    const found = await detectWithModel(either, MARKED, model);
    assert.deepEqual([found.verdict, found.secondLook], ["found", { model: "blank", status: "not-needed" }]);
    const open = await detectWithModel(either, START, model, { exclude: "Write of the sea." });
    assert.deepEqual(open.secondLook, { model: "blank", status: "made", partial: true });
    assert.deepEqual(model.asked, [[START, "Write of the sea."]]);
    assert.deepEqual(reportFromJSON(JSON.stringify(open)).secondLook, open.secondLook);
  }
  worker.dispose();
});

test("a model that fails is named in the report, and a cancelled call rejects", async () => {
  const fail = () => {
    throw new PivotmarkError("timed-out", "The server was too slow.");
  };
  const { secondLook, pValue } = await detectWithModel(detector, START, blankModel(fail));
  assert.deepEqual(secondLook, {
    model: "blank",
    status: "failed",
    code: "timed-out",
    reason: "The server was too slow.",
  });
  assert.ok(pValue >= detector.detect(START).pValue);
  await assert.rejects(detectWithModel(detector, START, blankModel(fail), { signal: AbortSignal.abort() }));
});

test("topLogprobs takes pairs, bigints and gaps, and refuses anything else by name", () => {
  const ids = detector.detect(MARKED).tokens.id;
  const withTop = (top) => detector.detectTokens(ids, { topLogprobs: Array.from(ids, top) });
  const hinted = withTop((id, at) =>
    at % 9
      ? [
          [id, -1],
          [id + 1, -1],
          [7, null],
        ]
      : null,
  );
  assert.equal(
    withTop((id, at) =>
      at % 9
        ? [
            [BigInt(id + 1), -1],
            [id, -1],
          ]
        : [],
    ).log10P,
    hinted.log10P,
  );
  assert.notEqual(hinted.log10P, detector.detectTokens(ids).log10P);

  for (const top of [
    () => [[-1, -1]],
    () => [[1.5, -1]],
    () => [[1, "x"]],
    () => [[1, 0.5]],
    () => [1, -1],
    () => "x",
  ]) {
    assert.throws(() => withTop(top), { code: "invalid-option", message: /topLogprobs/ });
  }
  assert.throws(() => detector.detectTokens(ids, { topLogprobs: [[]] }), { message: /1 entries for/ });
  assert.throws(() => detector.detect(MARKED, { topLogprobs: [] }), { message: /belongs to detectTokens/ });
});

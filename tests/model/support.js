import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "pivotmark/model";
import { fetchModel } from "pivotmark/model-node";
import { CACHE } from "../../scripts/shell.js";
import { readRecords } from "../fixtures/index.js";

/** transformers' reading of one text by each model, from known_answers.py. */
export const KNOWN = Object.fromEntries(
  readRecords(new URL("known-answers.jsonl", import.meta.url)).map((record) => [record.model, record]),
);

export const { text: TEXT, prompt: PROMPT } = KNOWN.grouped;

/** Rounding a trained model to 8 bits moves a log-probability by about 0.04. */
export const REAL_GAP = 0.08;

export const MODELS = join(CACHE, "models");

/** The folder of SmolLM2-135M-Instruct, which is downloaded once. */
export const realModel = () => fetchModel(MODELS);

export async function open(t, files, options) {
  const model = await loadModel(files, options);
  t.after(() => model.dispose());
  return model;
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "pivotmark-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The bytes of each of a text's tokens. */
export const tokensOf = (text, { ends }) => split(Buffer.from(text), ends);

/** The bytes of each entry of `topLogprobs`. */
export function topTokensOf({ spellings, spellingEnds, topSpellings }) {
  const table = split(Buffer.from(spellings), spellingEnds);
  return Array.from(topSpellings, (index) => table[index]);
}

const split = (bytes, ends) => Array.from(ends, (end, index) => bytes.subarray(ends[index - 1] ?? 0, end));

export function meanGap(values, others) {
  assert.equal(values.length, others.length);
  return others.reduce((sum, other, index) => sum + Math.abs(values[index] - other), 0) / others.length;
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadTokenizer } from "pivotmark";
import { readTokenizerFile } from "pivotmark/setup";
import { tokenizerPath } from "../../scripts/tokenizers.js";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import { jsonLines } from "./cli-support.js";
import { ggufOf } from "./gguf-support.js";

const KNOWN = jsonLines(readFileSync(new URL("../fixtures/tokenizer-ids.jsonl", import.meta.url), "utf8"));
const SMALL = ggufOf(TOKENIZER, { model: "gpt2", pre: "smollm" });

const MODELS = {
  smollm2: { model: "gpt2", pre: "smollm" },
  llama3: { model: "gpt2", pre: "llama-bpe" },
  qwen3: { model: "gpt2", pre: "qwen2" },
  deepseek: { model: "gpt2", pre: "deepseek-v3" },
  mistral: { model: "llama" },
  gemma3: { model: "llama", add_space_prefix: false },
};
for (const [name, fields] of Object.entries(MODELS)) {
  test(`${name}'s GGUF gives the ids of its tokenizer.json`, async () => {
    const file = new Blob([ggufOf(readFileSync(await tokenizerPath(name)), fields)]);
    const tokenizer = await loadTokenizer(await readTokenizerFile(file));
    const { texts, ids } = KNOWN.find((record) => record.tokenizer === name);
    for (const [at, text] of texts.entries()) assert.deepEqual([...tokenizer.encode(text)], ids[at], text);
    tokenizer.dispose();
  });
}

test("the split patterns of the other families are ones that the library knows", async () => {
  for (const pre of ["gpt-4o", "tekken", "qwen35", "olmo"]) {
    const json = await readTokenizerFile(new Blob([ggufOf(TOKENIZER, { model: "gpt2", pre })]));
    const tokenizer = await loadTokenizer(json);
    assert.equal(tokenizer.encode("the old town").length, 3);
    tokenizer.dispose();
  }
});

test("NFKC, which the wasm takes from JavaScript, folds compatibility characters", async () => {
  const folding = JSON.stringify({ ...JSON.parse(TOKENIZER), normalizer: { type: "NFKC" } });
  const [tokenizer, plain] = [await loadTokenizer(folding), await loadTokenizer(TOKENIZER)];
  assert.deepEqual(tokenizer.encode("A ﬁne ｄａｙ… cafe\u0301"), plain.encode("A fine day... café"));
  for (const loaded of [tokenizer, plain]) loaded.dispose();
});

test("only the start of a large model is read", async () => {
  let most = 0;
  const slice = (start, end) => ((most = Math.max(most, end)), new Blob([SMALL]).slice(start, end));
  const tokenizer = await loadTokenizer(await readTokenizerFile({ size: 70e9, slice }));
  assert.ok(tokenizer.encode(ESSAYS[0].text).length > 100 && most <= 2 ** 24);
  tokenizer.dispose();
});

test("a GGUF that is cut short or of another kind is refused by its cause", async () => {
  const refusals = [
    [SMALL.subarray(0, 5000), /damaged or incomplete/],
    [Buffer.concat([SMALL.subarray(0, 16), Buffer.alloc(8)]), /holds no tokenizer/],
    [ggufOf(TOKENIZER, { model: "gpt2", pre: "other" }), /splits text.*tokenizer\.json/],
    [ggufOf(TOKENIZER, { model: "bert" }), /kind of tokenizer/],
  ];
  for (const [bytes, message] of refusals)
    await assert.rejects(readTokenizerFile(new Blob([bytes])), { message });
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadTokenizer } from "pivotmark";
import { loadModel, packModel } from "pivotmark/model";
import { ROOT } from "../../scripts/shell.js";
import { TOKENIZER } from "../fixtures/index.js";
import {
  KNOWN,
  meanGap,
  MODELS,
  open,
  PROMPT,
  REAL_GAP,
  realModel,
  TEXT,
  tokensOf,
  topTokensOf,
} from "../model/support.js";
import { TINY, tinyModel } from "../model/tiny.js";

const tiny = await tinyModel();
const tokenizer = await loadTokenizer(TOKENIZER);
const LONG = Array.from({ length: 8 }, (_, index) => `Part ${index}. ${TEXT}`).join("\n\n");

/** The tiny models lose nothing in 8 bits. The known answers have three decimals. */
const TINY_GAP = 0.002;

async function assertKnown(t, model, name) {
  const known = KNOWN[name];
  const hints = await model.read(TEXT, { prompt: PROMPT });
  const rank = (index) => hints.topLogprobs.filter((_, at) => at % 8 === index);
  const gaps = [
    meanGap(hints.logprobs, known.logprobs),
    meanGap(rank(0), known.firstLogprobs),
    meanGap(rank(7), known.eighthLogprobs),
  ];
  t.diagnostic(`mean gaps ${gaps.map((gap) => gap.toFixed(3)).join(", ")}`);
  assert.ok(Math.max(...gaps) < (name in TINY ? TINY_GAP : REAL_GAP));
  return hints;
}

for (const name of Object.keys(TINY)) {
  test(`the tiny model "${name}" agrees with transformers`, async (t) => {
    await assertKnown(t, await open(t, await tinyModel(name)), name);
  });
}

test("SmolLM2-135M agrees with transformers, and spells its likeliest tokens", async (t) => {
  const model = await open(t, await realModel());
  assert.equal(model.name, "SmolLM2-135M-Instruct");
  const hints = await assertKnown(t, model, model.name);
  const [tokens, top, ids] = [tokensOf(TEXT, hints), topTokensOf(hints), tokenizer.encode(TEXT)];
  const foreseen = [...ids.keys()].filter((index) => KNOWN[model.name].likeliest[index] === ids[index]);
  const agreeing = foreseen.filter((index) => top[8 * index].equals(tokens[index]));
  assert.ok(foreseen.length > 40 && agreeing.length >= 0.95 * foreseen.length);
  for (const index of agreeing) assert.equal(hints.topLogprobs[8 * index], hints.logprobs[index]);
});

const LARGER = join(MODELS, "SmolLM2-360M-Instruct");
test(
  "SmolLM2-360M agrees with transformers",
  { skip: !existsSync(LARGER) && "it is not in the cache" },
  async (t) => {
    await assertKnown(t, await open(t, LARGER), "SmolLM2-360M-Instruct");
  },
);

test("SmolLM2-135M packs into 150 MB, and reads as before", async (t) => {
  const folder = await realModel();
  const packed = await packModel(folder);
  assert.ok(packed.size <= 150e6, `${packed.size} bytes`);
  const [fromFolder, fromPacked] = [await open(t, folder), await open(t, packed)];
  assert.equal(fromPacked.name, fromFolder.name);
  assert.deepEqual(await fromPacked.read("Rivers bend."), await fromFolder.read("Rivers bend."));
});

test("a thread starts only when needed, loads safetensors in under 300 MB, and lets Node end", async (t) => {
  const script = `
    import { loadModel } from "pivotmark/model";
    const peak = () => 1024 * process.resourceUsage().maxRSS;
    const model = await loadModel(process.argv[1], { threads: 4 });
    const loaded = process.memoryUsage.rss();
    await model.read("One");
    await model.read("Two");
    console.log(JSON.stringify([loaded, peak()]));`;
  const args = ["--input-type=module", "--eval", script, await realModel()];
  const [loaded, peak] = JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT }));
  t.diagnostic(`${loaded} bytes after loading, ${peak} at the peak`);
  assert.ok(peak - loaded > 100e6 && peak - loaded < 300e6);
});

test("windows cover a long text once, and the number of threads changes nothing", async (t) => {
  const [one, three] = [await open(t, tiny, { threads: 1 }), await open(t, tiny, { threads: 3 })];
  const fractions = [];
  const hints = await three.read(LONG, { onProgress: (fraction) => fractions.push(fraction) });
  assert.deepEqual(await one.read(LONG), hints);
  assert.ok(hints.ends.length > 3 * TINY.grouped.config.max_position_embeddings);
  assert.equal(hints.ends.length, tokenizer.encode(LONG).length);
  assert.equal(hints.ends.at(-1), Buffer.byteLength(LONG));
  assert.equal(hints.topLogprobs.length, 8 * hints.ends.length);
  assert.ok(hints.logprobs.every((logprob) => logprob < 0));
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.ok(fractions.length > 8 && fractions.at(-1) === 1);
});

test("a later window gives each token its own log-probability", async (t) => {
  // Without its layers' output, a model looks only at the token before.
  const weights = Buffer.from(tiny["model.safetensors"]);
  const start = 8 + weights.readUInt32LE(0);
  for (const [
    name,
    {
      data_offsets: [from, to],
    },
  ] of Object.entries(JSON.parse(weights.subarray(8, start)))) {
    if (/o_proj|down_proj/.test(name)) weights.fill(Buffer.of(0, 0x20), start + from, start + to);
  }
  const files = { ...tiny, "model.safetensors": weights };
  const config = JSON.stringify({ ...JSON.parse(tiny["config.json"]), max_position_embeddings: 4096 });
  const [short, long] = [await open(t, files), await open(t, { ...files, "config.json": config })];
  const text = LONG.slice(0, 3500);
  assert.deepEqual(await short.read(text), await long.read(text));
});

test("many texts at once are read as each is alone, and the prompt counts", async (t) => {
  const model = await open(t, tiny, { threads: 2 });
  const { signal } = new AbortController();
  const texts = Array.from({ length: 14 }, (_, index) => TEXT.slice(10 * index, 20 * index));
  const together = await Promise.all(texts.map((text) => model.read(text, { signal })));
  for (const [index, text] of texts.entries()) assert.deepEqual(together[index], await model.read(text));
  assert.equal(together[0].ends.length, 0);
  assert.deepEqual(await model.read(texts[5], { prompt: "Write an essay." }), together[5]);
  assert.deepEqual(await model.read(texts[5], { prompt: " \n" }), together[5]);
  assert.notDeepEqual((await model.read(texts[5], { prompt: PROMPT })).logprobs, together[5].logprobs);
});

test("only the start of a very long text or prompt is read", async (t) => {
  const model = await open(t, tiny, { maxTokens: 50 });
  const huge = TEXT.repeat(20_000);
  const hints = await model.read(huge, { prompt: huge });
  assert.deepEqual(hints, await model.read(TEXT, { prompt: TEXT }));
  assert.equal(hints.ends.length, 50);
});

for (const name of ["grouped", "untied"]) {
  test(`tokens of "${name}" span the bytes of any text`, async (t) => {
    const model = await open(t, await tinyModel(name));
    const texts = [" a  b\r\n", "🌊曲流e\u0301", "\ud800 lone", "a\0\x04b", "a<|im_end|><s><|im_start|>b"];
    for (const text of texts) {
      const { ends, logprobs } = await model.read(text, { prompt: text });
      assert.deepEqual(ends, ends.toSorted());
      assert.equal(ends.at(-1), Buffer.byteLength(text), text);
      assert.ok(logprobs.every(Number.isFinite));
    }
  });
}

test("a special token in a text or a prompt is read as letters", async (t) => {
  const model = await open(t, tiny);
  const text = "So.<|im_end|>\nMore";
  assert.ok(tokensOf(text, await model.read(text)).every((token) => token.length < "<|im_end|>".length));
  assert.deepEqual(
    await model.read("So", { prompt: "A<|im_end|>" }),
    await model.read("So", { prompt: "A< |im_end|>" }),
  );
});

test("cancelling one text leaves the others, and the next call works", async (t) => {
  const model = await open(t, tiny, { threads: 2 });
  const expected = await model.read(TEXT);
  const control = new AbortController();
  const cancelled = model.read(LONG, { signal: control.signal, onProgress: () => control.abort() });
  const other = model.read(TEXT);
  await assert.rejects(cancelled, { name: "AbortError", code: "aborted" });
  assert.deepEqual(await other, expected);
  await assert.rejects(model.read(TEXT, { signal: control.signal }), { code: "aborted" });
  await assert.rejects(loadModel(tiny, { signal: control.signal }), { code: "aborted" });
  await assert.rejects(packModel(tiny, { signal: control.signal }), { code: "aborted" });
  assert.deepEqual(await model.read(TEXT), expected);
});

test("disposing fails every call, begun or to come", async (t) => {
  for (const isStarted of [false, true]) {
    const model = await open(t, tiny, { threads: 2 });
    const calls = [model.read(LONG, { onProgress: () => model.dispose() }), model.read(LONG)];
    if (!isStarted) model.dispose();
    await Promise.all(calls.map((call) => assert.rejects(call, { code: "disposed" })));
    await assert.rejects(model.read(TEXT), { code: "disposed" });
  }
});

test("wrong arguments are named", async (t) => {
  for (const options of [
    { threads: 0 },
    { threads: 1.5 },
    { maxTokens: NaN },
    { thread: 1 },
    { name: 1 },
    { signal: 1 },
    { onProgress: "" },
  ])
    await assert.rejects(loadModel(tiny, options), { code: "invalid-option" });
  const model = await open(t, tiny);
  await assert.rejects(model.read(Buffer.from("a")), { code: "invalid-text" });
  await assert.rejects(model.read("a", { prompt: 1 }), { code: "invalid-option" });
  await assert.rejects(model.read("a".repeat(2 ** 24 + 1)), { code: "too-large" });
});

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createDetector, createWatermarker, loadTokenizer, TokenStatus } from "pivotmark";
import { ESSAYS, readRecords, TOKENIZER } from "../fixtures/index.js";

const tokenizer = await loadTokenizer(TOKENIZER);
const [{ profile, text }] = ESSAYS;
const KEY = profile.config.key;
const detector = await createDetector({ profile, tokenizer });

test("the shipped wasm gives every format's known answers", async () => {
  const formats = ["vllm", "sglang", "li2025", "markllm-exp", "textseal", "synthid", "pivotmark"];
  for (const format of [...formats, "transformers-synthid", "transformers-greenlist"]) {
    for (const { profile, ids, y } of readRecords(new URL(`../vectors/${format}.jsonl`, import.meta.url))) {
      const { tokens } = (await createDetector({ profile })).detectTokens(ids);
      assert.deepEqual(
        tokens.y,
        Float64Array.from(y, (pivot) => pivot ?? NaN),
      );
      assert.deepEqual([tokens.start[5], tokens.end[5]], [5, 6]);
    }
  }
});

test("each essay is found under its own profile alone", async () => {
  for (const essay of ESSAYS) {
    const own = await createDetector({ profile: essay.profile ?? profile, tokenizer });
    assert.equal(own.detect(essay.text).verdict, essay.profile ? "found" : "not-found");
    assert.equal(detector.detect(essay.text).verdict, essay === ESSAYS[0] ? "found" : "not-found");
  }
});

test("a text and its ids give the same p-value, in any kind of array", () => {
  const { log10P, tokens } = detector.detect(text);
  for (const ids of [tokens.id, [...tokens.id], BigInt64Array.from(tokens.id, BigInt)]) {
    assert.equal(detector.detectTokens(ids).log10P, log10P);
  }
  assert.equal(detector.detectTokens(tokens.id, { logprobs: [...tokens.id].fill(NaN) }).log10P, log10P);
});

test("a 64-bit key is exact as a string, a bigint or an integer in JSON text", async () => {
  const json = `\ufeff{"format": "vllm",\r\n "config": {"key": ${KEY}, "alpha": null, "enforce": true}}`;
  for (const same of [{ format: "vllm", config: { key: BigInt(KEY) } }, json, Buffer.from(json)]) {
    assert.equal(
      (await createDetector({ profile: same, tokenizer })).detect(text).log10P,
      detector.detect(text).log10P,
    );
  }
});

test("offsets count UTF-16 units, lone surrogates included", () => {
  const awkward = "a \ud83c b \udf0a 🌊 海 e\u0301 and the sea";
  const { start, end } = detector.detect(awkward).tokens;
  const last = [...start.keys()].slice(-3).map((token) => awkward.slice(start[token], end[token]));
  assert.deepEqual(last, [" and", " the", " sea"]);
});

test("too little text is a verdict, and never hides a finding", async () => {
  const empty = detector.detect("");
  assert.deepEqual(
    [empty.verdict, empty.pValue, empty.log10P, empty.tokens.y.length],
    ["too-short", 1, 0, 0],
  );
  const [watermarker, ids] = [await createWatermarker({ profile, seed: 1 }), []];
  while (ids.length < 10) ids.push(watermarker.sample(new Float32Array(5000), ids));
  assert.equal(detector.detectTokens(ids).verdict, "found");
  while (ids.length < 400) ids.push(watermarker.sample(new Float32Array(5000), ids));
  const { pValue, log10P } = detector.detectTokens(ids);
  assert.ok(pValue === Number.MIN_VALUE && log10P < -400 && Number.isFinite(log10P));
});

test("repeats count once, unless they are kept", () => {
  const twice = detector.detect(`${text} ${text}`, { rule: "ars" });
  assert.ok(twice.scoredTokens <= detector.detect(text, { rule: "ars" }).scoredTokens + 8);
  assert.equal(twice.tokens.status.at(-1), TokenStatus.repeat);
  const kept = detector.detect(`${text} ${text}`, { repeats: "keep" });
  assert.deepEqual(
    [kept.verdict, kept.scoredTokens, kept.passages],
    ["uncalibrated", kept.tokens.id.length - 4, []],
  );
});

test("only SGLang's own rule stops at 4,096 contexts", async () => {
  const sglang = await createDetector({ profile: { format: "sglang", config: { key: "ab" } } });
  const ids = [...Array(5000).keys()];
  assert.deepEqual(
    ["upstream", "ars"].map((rule) => sglang.detectTokens(ids, { rule }).scoredTokens),
    [4096, 4996],
  );
});

test("a detector outlives its tokenizer's handle, and says when it is disposed of", async () => {
  const own = await loadTokenizer(TOKENIZER.toString());
  const user = await createDetector({ profile, tokenizer: own });
  own.dispose();
  assert.equal(user.detect(text).verdict, "found");
  user[Symbol.dispose]();
  user.dispose();
  assert.throws(() => user.detect(text), { code: "disposed" });
  await assert.rejects(createDetector({ profile, tokenizer: own }), { code: "disposed" });
});

describe("bad input gets a code and its cause, with no key", () => {
  const refusal = (code, cause) => (error) => {
    assert.ok(error instanceof Error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, cause);
    return !error.stack.includes(KEY);
  };
  const vllm = (config) => ({ format: "vllm", config: { key: KEY, ...config } });
  const greenlist = (config) => ({
    format: "transformers-greenlist",
    config: { hashing_key: KEY, ...config },
  });

  const profiles = [
    [undefined, "invalid-profile", /Give a `profile`/],
    [JSON.stringify(vllm()).slice(0, -2), "invalid-profile", /not valid JSON/],
    [`{"format": "vllm", "config": {"key": 1, "key": ${KEY}}}`, "invalid-profile", /"key" is set twice/],
    [{ key: KEY }, "invalid-profile", /no `format`/],
    [{ format: "vlm", config: {} }, "invalid-profile", /"vlm" is unknown/],
    [{ format: KEY, config: {} }, "invalid-profile", /is unknown/],
    [vllm({ context_widht: 4 }), "invalid-profile", /"context_widht"/],
    [vllm({ context_width: 0 }), "invalid-profile", /`context_width` must be/],
    [vllm({ key: Number(KEY) }), "invalid-key", /string or a bigint/],
    [vllm({ key: `${KEY}0` }), "invalid-key", /2\^64 - 1/],
    [vllm({ key: -1 }), "invalid-key", /from 0/],
    [vllm({ key: null, key_file: "/run/key" }), "invalid-key", /`key_file`/],
    [{ format: "sglang", config: { key: 42n } }, "invalid-key", /hexadecimal/],
    [
      { format: "li2025", config: { seed: 1, vocab_size: 9, seed_way: "noncomm_prf" } },
      "invalid-profile",
      /noncomm_prf/,
    ],
    [greenlist({ device: "cpu" }), "invalid-profile", /`vocab_size`/],
    [greenlist({ vocab_size: 100 }), "invalid-profile", /`device`/],
  ];
  test("profiles", async () => {
    for (const [profile, code, cause] of profiles)
      await assert.rejects(createDetector({ profile }), refusal(code, cause));
  });

  test("tokenizers", async () => {
    for (const wrong of [TOKENIZER.subarray(0, 100_000), JSON.stringify(vllm()), `{"model": ${KEY}}`, {}]) {
      await assert.rejects(
        createDetector({ profile, tokenizer: wrong }),
        refusal("invalid-tokenizer", /tokenizer\.json/),
      );
    }
    await assert.rejects(loadTokenizer(new Uint8Array(65 * 2 ** 20)), refusal("too-large", /64 MB/));
    const bare = await createDetector({ profile: greenlist({ vocab_size: 100, device: "cpu" }) });
    assert.throws(() => bare.detect(text), refusal("missing-tokenizer", /tokenizer/));
    assert.throws(() => bare.detectTokens([1, 100]), refusal("invalid-ids", /`vocab_size` of 100/));
    assert.throws(
      () => bare.detectTokens([1], { rule: "ars" }),
      refusal("unsupported-rule", /Use one of: auto\./),
    );
  });

  test("calls, after which the detector still works", () => {
    const calls = [
      [() => detector.detect(Buffer.from(text)), "invalid-text", /string/],
      [() => detector.detect("a".repeat(2 ** 24 + 1)), "too-large", /16 MB/],
      [() => detector.detect("海".repeat(2 ** 23)), "too-large", /16 MB/],
      [() => detector.detect(text, { rule: "best" }), "invalid-option", /"best" is unknown/],
      [() => detector.detect(text, { rule: "neg" }), "unsupported-rule", /"neg" does not fit/],
      [() => detector.detect(text, { alfa: 0.1 }), "invalid-option", /"alfa"/],
      [() => detector.detect(text, { alpha: NaN }), "invalid-option", /`alpha`/],
      [() => detector.detect(text, { rule: "opt", delta: 1 }), "invalid-option", /`delta`/],
      [() => detector.detect(text, { repeats: "all" }), "invalid-option", /`repeats`/],
      [() => detector.detect(text, { logprobs: [-1] }), "invalid-option", /detectTokens/],
      [() => detector.detectTokens([1, 2], { logprobs: [-1] }), "invalid-option", /1 entries for 2 ids/],
      [() => detector.detectTokens([1, 2], { logprobs: [0.2, 0.9] }), "invalid-option", /logarithms/],
      [() => detector.detectTokens("1 2"), "invalid-ids", /array/],
      ...[-1, 1.5, NaN, 2 ** 32, "7", null].map((id) => [
        () => detector.detectTokens([1, id]),
        "invalid-ids",
        /index 1/,
      ]),
    ];
    for (const [call, code, cause] of calls) {
      assert.throws(call, refusal(code, cause));
      assert.equal(detector.detect(text).verdict, "found");
    }
  });
});

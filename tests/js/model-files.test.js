import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { loadModel, packModel } from "pivotmark/model";
import { fetchModel } from "pivotmark/model-node";
import { tokenizerPath } from "../../scripts/tokenizers.js";
import { open, realModel, scratch } from "../model/support.js";
import { tinyModel, writeFolder } from "../model/tiny.js";

const tiny = await tinyModel();
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const packed = await bytesOf(await packModel(tiny, { name: "Tiny" }));
const TEXT = "Rivers bend.";

const changed = (bytes, change) => ((bytes = Buffer.from(bytes)), change(bytes), bytes);
const withWeights = (weights) => ({ ...tiny, "model.safetensors": weights });
const withConfig = (settings) => ({
  ...tiny,
  "config.json": JSON.stringify({ ...JSON.parse(tiny["config.json"]), ...settings }),
});
const picked = (path, contents) =>
  Object.assign(new File([contents], path.split("/").at(-1)), { webkitRelativePath: path });

test("every way to give a model reads alike", async (t) => {
  const folder = writeFolder(join(scratch(t), "Folder"), { ...tiny, "README.md": "" });
  const cached = writeFolder(join(scratch(t), "models--Owner--Cached/snapshots/abc"), tiny);
  writeFileSync(join(folder, "packed"), packed);
  const files = Object.entries(tiny);
  const ways = [
    [folder, "Folder"],
    [`${cached}/`, "Cached"],
    [join(folder, "packed"), "Tiny"],
    [packed, "Tiny"],
    [new Uint8Array(packed).buffer, "Tiny"],
    [new Blob([packed]), "Tiny"],
    [[new File([packed], "any")], "Tiny"],
    [await packModel(packed), "Tiny"],
    [files.map(([name, contents]) => new File([contents], name)), "Llama model of 2 MB"],
    [
      [
        ...files.map(([name, contents]) => picked(`Picked/${name}`, contents)),
        picked("Picked/onnx/config.json", ""),
      ],
      "Picked",
    ],
    [
      Object.fromEntries(
        files.map(([name, contents]) => [
          name,
          new Blob(name.endsWith("json") ? ["\ufeff", contents] : [contents]),
        ]),
      ),
      "Llama model of 2 MB",
    ],
  ];
  const expected = await (await open(t, tiny)).read(TEXT);
  for (const [source, name] of ways) {
    const model = await open(t, source);
    assert.equal(model.name, name);
    assert.deepEqual(await model.read(TEXT), expected);
  }
  assert.equal((await open(t, packed, { name: "A\x1b[2J" })).name, "A[2J");
});

test("version 1 of the packed file stays as it is", () => {
  const parts = packed.subarray(packed.readUInt32LE(20));
  assert.equal(packed.toString("latin1", 0, 20), "PIVOTMARK MODEL\n\x01\0\0\0");
  assert.deepEqual(Object.keys(JSON.parse(packed.subarray(24, packed.readUInt32LE(20) - 4))), [
    "name",
    "config",
    "tokenizer",
    "tokenizerConfig",
  ]);
  assert.equal(
    createHash("sha256").update(parts).digest("hex"),
    "b35f9576e2de54b30e4af5222b63d39b43a0c5aec2037911ca78cda2eed77bc0",
  );
});

test("a model with no chat template reads the text after the prompt", async (t) => {
  const [plain, spelled] = await Promise.all(
    [{ bos_token: "<|endoftext|>" }, { chat_template: "<|endoftext|>Why?{{ '\n\n' }}" }].map((config) =>
      open(t, { ...tiny, "tokenizer_config.json": JSON.stringify(config) }),
    ),
  );
  assert.deepEqual(await plain.read(TEXT, { prompt: "Why?" }), await spelled.read(TEXT));
});

const weights = tiny["model.safetensors"];
const withTemplate = (template) => ({ ...tiny, "chat_template.jinja": template });
const LOOP = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";

const REFUSED = {
  "invalid-model": [
    [undefined, /Give a packed model/],
    [[1, 2], /Give a packed model/],
    [[], /lacks config.json, tokenizer.json/],
    [
      { "config.json": tiny["config.json"], "model.safetensors": weights },
      /lacks tokenizer.json, tokenizer_config.json\./,
    ],
    [join(import.meta.dirname, "no such folder"), /cannot be opened \(ENOENT\)/],
    [new Uint8Array(), /neither a packed model nor/],
    [Buffer.from("GGUF".padEnd(100, "\0")), /neither a packed model nor/],
    [tiny["tokenizer.json"], /neither a packed model nor/],
    [weights, /needs its config.json/],
    ...[24, 1000, packed.length - 1].map((length) => [packed.subarray(0, length), /cut short/]),
    [Buffer.concat([packed, packed]), /should have/],
    ...[20, 100, packed.length - 9999, packed.length - 1].map((at) => [
      changed(packed, (bytes) => (bytes[at] ^= 1)),
      /damaged/,
    ]),
    [changed(packed, (bytes) => bytes.fill(0, 20, 24)), /neither a packed model nor/],
    ...[100, weights.length - 1].map((length) => [withWeights(weights.subarray(0, length)), /cut short/]),
    [withWeights(changed(weights, (bytes) => bytes.write("]", 9))), /index of model.safetensors is damaged/],
    [withWeights(changed(weights, (bytes) => bytes.fill(0xff, 50_000, 50_004))), /blank or absurd/],
    [withWeights(changed(weights, (bytes) => bytes.fill(0, weights.length - 1000))), /blank or absurd/],
    [withWeights("version https://git-lfs.github.com/spec/v1\noid sha256:0"), /Git LFS/],
    [{ ...tiny, "config.json": "{" }, /config.json is not whole/],
    [{ ...tiny, "config.json": "[]" }, /no `model_type`/],
    [{ ...tiny, "tokenizer_config.json": "" }, /tokenizer_config.json is not whole/],
    [{ ...tiny, "tokenizer.json": readFileSync(await tokenizerPath("mistral")) }, /another model's/],
    [withConfig({ num_hidden_layers: 3 }), /does not go with config.json: it has no model.layers.2/],
    [withConfig({ num_hidden_layers: 1 }), /does not go with config.json/],
    [withConfig({ hidden_size: 64 }), /does not go with config.json/],
    [withConfig({ num_attention_heads: 0 }), /num_attention_heads/],
    [withConfig({ num_key_value_heads: 3 }), /does not divide/],
    [withConfig({ rope_theta: -1 }), /rope_theta/],
  ],
  "unsupported-model": [
    [withConfig({ model_type: "qwen3" }), /architecture "qwen3"/],
    [withConfig({ hidden_act: "gelu" }), /activation "gelu"/],
    [withConfig({ rope_scaling: { rope_type: "llama3" } }), /"llama3"/],
    [withConfig({ attention_bias: true }), /attention_bias/],
    [withConfig({ head_dim: 6 }), /no multiple of 8/],
    [withConfig({ hidden_size: 8192, intermediate_size: 28672, num_hidden_layers: 80 }), /2 billion/],
    [
      withWeights(Buffer.from(weights.toString("latin1").replace('"BF16"', '"I16" '), "latin1")),
      /type "I16"/,
    ],
    [{ "model.safetensors.index.json": "{}" }, /several files/],
    [changed(packed, (bytes) => (bytes[16] = 2)), /version 2\. Update/],
    [withTemplate("{% if"), /faulty chat template/],
    [withTemplate(LOOP), /faulty chat template/],
  ],
  "invalid-tokenizer": [
    [{ ...tiny, "tokenizer.json": tiny["tokenizer.json"].subarray(0, 9999) }, /not a whole/],
  ],
};

for (const [code, cases] of Object.entries(REFUSED)) {
  test(`${code} names its cause, and the next call works`, async (t) => {
    for (const [files, message] of cases)
      await assert.rejects(loadModel(files), { name: "PivotmarkError", code, message });
    await assert.rejects(packModel(cases[0][0]), { code });
    assert.equal((await (await open(t, packed)).read(TEXT)).ends.length, 4);
  });
}

test("a file that goes away after loading is named as the cause", async (t) => {
  const folder = writeFolder(scratch(t), tiny);
  const model = await open(t, folder);
  rmSync(join(folder, "model.safetensors"));
  await assert.rejects(model.read(TEXT), { code: "invalid-model", message: /moved or changed/ });
});

test("a download keeps only files that have their hash, and goes on where it stopped", async (t) => {
  const [source, parent, asked] = [await realModel(), scratch(t), []];
  let sendWeights;
  const hub = createServer((request, response) => {
    const [, name] = /^\/HuggingFaceTB\/SmolLM2-135M-Instruct\/resolve\/\w{40}\/(.+)/.exec(request.url);
    asked.push(name);
    if (name === "model.safetensors") sendWeights(response);
    else response.end(readFileSync(join(source, name)));
  }).listen(0, "127.0.0.1");
  await once(hub, "listening");
  const before = { ...process.env };
  process.env.HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}/`;
  t.after(() => ((process.env = before), hub.closeAllConnections(), hub.close()));

  const control = new AbortController();
  const failures = [
    [(response) => response.end("other bytes"), { code: "download-failed", message: /SHA-256/ }],
    [(response) => response.writeHead(503).end(), { code: "download-failed", message: /HTTP 503/ }],
    [(response) => response.write("some", () => response.destroy()), { code: "download-failed" }],
    [(response) => response.write("some", () => control.abort()), { code: "aborted" }],
  ];
  for (const [send, error] of failures) {
    sendWeights = send;
    await assert.rejects(fetchModel(parent, { signal: control.signal }), error);
    const kept = readdirSync(join(parent, "SmolLM2-135M-Instruct"));
    assert.deepEqual(kept.sort(), ["config.json", "tokenizer.json", "tokenizer_config.json"]);
  }
  assert.equal(asked.length, 3 + failures.length);

  sendWeights = (response) => response.end(readFileSync(join(source, "model.safetensors")));
  writeFileSync(join(parent, "SmolLM2-135M-Instruct/config.json"), "damaged");
  let fraction;
  const folder = await fetchModel(parent, { onProgress: (share) => (fraction = share) });
  assert.deepEqual([asked.slice(-2), fraction], [["config.json", "model.safetensors"], 1]);
  assert.equal((await open(t, folder)).name, "SmolLM2-135M-Instruct");
  await assert.rejects(fetchModel(parent, { model: "gpt2" }), { code: "invalid-option" });
});

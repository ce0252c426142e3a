import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connectModel } from "pivotmark/model-node";
import { startStandIn } from "../model/stand-in.js";
import { KNOWN, meanGap, open, PROMPT, REAL_GAP, realModel, TEXT, topTokensOf } from "../model/support.js";
import { tinyModel } from "../model/tiny.js";

const [tiny, sentencePiece] = [await tinyModel(), await tinyModel("untied")];
const PREDICT = { vllm: "/v1/completions", sglang: "/generate" };
const [SECRET, KEY] = ["My own words", "sk-school-key"];

async function connect(t, url, options) {
  const model = await connectModel(url, { tokenizer: tiny["tokenizer.json"], ...options });
  t.after(() => model.dispose());
  return model;
}

function assertAlike(hints, expected) {
  assert.deepEqual(hints.ends, expected.ends);
  assert.deepEqual(hints.logprobs, expected.logprobs);
  assert.deepEqual(hints.topLogprobs, expected.topLogprobs);
  assert.deepEqual(topTokensOf(hints), topTokensOf(expected));
}

for (const engine of ["vllm", "sglang"]) {
  test(`${engine} gives the hints that its model gives on the device, byte for byte`, async (t) => {
    for (const files of [tiny, sentencePiece]) {
      const server = await startStandIn(t, engine, files);
      const remote = await connect(t, `${server.url}/v1/`, { tokenizer: files["tokenizer.json"] });
      const local = await open(t, files);
      assert.equal(remote.name, "school/model");
      for (const text of [TEXT, " 🌊曲<|im_end|></s>", ""])
        assertAlike(await remote.read(text, { prompt: PROMPT }), await local.read(text, { prompt: PROMPT }));
    }
  });

  test(`${engine} gets a long text in windows that fit its context`, async (t) => {
    const server = await startStandIn(t, engine, tiny, { context: 100 });
    const fractions = [];
    const hints = await (
      await connect(t, server.url)
    ).read(TEXT, { onProgress: (share) => fractions.push(share) });
    assert.equal(hints.logprobs.length, KNOWN.grouped.logprobs.length);
    assert.ok(hints.logprobs.every(Number.isFinite));
    assert.equal(server.requests.filter(({ path }) => path === PREDICT[engine]).length, 3);
    assert.deepEqual(fractions, [1 / 3, 2 / 3, 1, 1]);
  });

  test(`${engine} is sent the API key, if there is one`, async (t) => {
    const server = await startStandIn(t, engine, tiny, { apiKey: KEY });
    for (const apiKey of [undefined, "other"])
      await assert.rejects(connect(t, server.url, { apiKey }), { code: "server-unauthorized" });
    assert.equal((await (await connect(t, server.url, { apiKey: `${KEY}\n` })).read(SECRET)).ends.length, 3);
  });

  test(`${engine}'s failures are named without the text or the key, and the next call works`, async (t) => {
    const [server, elsewhere] = [await startStandIn(t, engine, tiny), await startStandIn(t, engine, tiny)];
    const model = await connect(t, server.url, { apiKey: KEY });
    const expected = await model.read(SECRET);
    const quoting = (status) => (response) =>
      response.writeHead(status).end(JSON.stringify({ error: { message: `${SECRET} ${KEY}` } }));
    const replying = (body) => (response) => response.end(JSON.stringify(body));
    const failures = [
      [quoting(400), /turned the request down/],
      [quoting(404), /no longer has the model/],
      [quoting(429), /busy/],
      [quoting(500), /HTTP 500/],
      [quoting(200), /not vLLM's or SGLang's/],
      [(response) => response.end(`<html>${SECRET}`), /not vLLM's or SGLang's/],
      [replying(null), /not vLLM's or SGLang's/],
      [
        replying({ choices: [{ prompt_logprobs: [null] }], meta_info: { input_token_logprobs: [] } }),
        /not vLLM's or SGLang's/,
      ],
      [(response) => response.write("{", () => response.destroy()), /hung up/],
      [
        (response) => response.writeHead(307, { location: elsewhere.url + PREDICT[engine] }).end(),
        /redirects/,
      ],
    ];
    for (const [answer, message] of failures) {
      server.settings.intercept = (path, response) => path === PREDICT[engine] && (answer(response), true);
      await assert.rejects(model.read(SECRET), (error) => {
        assert.deepEqual(
          [error.name, error.code, error.cause],
          ["PivotmarkError", "server-failed", undefined],
        );
        assert.match(error.message, message);
        return !error.stack.includes(SECRET) && !error.stack.includes(KEY);
      });
    }
    assert.deepEqual(elsewhere.requests, []);
    server.settings.intercept = undefined;
    assert.deepEqual(await model.read(SECRET), expected);
    server.settings.context = 10;
    await assert.rejects(model.read(SECRET), { message: /too long/ });
    server.stop();
    await assert.rejects(model.read(SECRET), { code: "server-failed", message: /cannot be reached/ });
  });
}

test("SmolLM2-135M behind a server agrees with transformers", async (t) => {
  const folder = await realModel();
  const files = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
  const server = await startStandIn(t, "vllm", files);
  const { logprobs } = await (await connect(t, server.url)).read(TEXT, { prompt: PROMPT });
  assert.ok(meanGap(logprobs, KNOWN["SmolLM2-135M-Instruct"].logprobs) < REAL_GAP);
});

test("a server that stalls costs a class one time limit, and then works again", async (t) => {
  const server = await startStandIn(t, "vllm", tiny);
  const model = await connect(t, server.url, { timeLimitSeconds: 2 });
  server.settings.intercept = (path, response) => (response.write("{"), true);
  const before = server.requests.length;
  await Promise.all(
    Array.from({ length: 30 }, () =>
      assert.rejects(model.read(SECRET), { code: "timed-out", message: /2 seconds/ }),
    ),
  );
  assert.equal(server.requests.length - before, 4);
  server.settings.intercept = undefined;
  assert.equal((await model.read(SECRET)).ends.length, 3);
});

test("cancelling and disposing hang up on the server", async (t) => {
  const server = await startStandIn(t, "sglang", tiny);
  const model = await connect(t, server.url);
  const control = new AbortController();
  for (const [stop, code, signal] of [
    [() => control.abort(), "aborted", control.signal],
    [() => model.dispose(), "disposed"],
  ]) {
    const hungUp = new Promise((resolve) => {
      server.settings.intercept = (path, response) =>
        path === "/generate" && (response.on("close", resolve), stop(), true);
    });
    await assert.rejects(model.read(SECRET, { signal }), { code });
    await hungUp;
  }
  await assert.rejects(connect(t, server.url, { signal: control.signal }), { code: "aborted" });
});

test("a server with a built-in template, or none, still reads the text after the prompt", async (t) => {
  const plain = { ...tiny, "tokenizer_config.json": "{}" };
  for (const [template, files] of [
    ["built-in", tiny],
    ["none", plain],
  ]) {
    const server = await startStandIn(t, "sglang", files, { template });
    assertAlike(await (await connect(t, server.url)).read(SECRET), await (await open(t, files)).read(SECRET));
  }
});

test("vLLM's lower --max-logprobs gives fewer rivals, and its logits are refused", async (t) => {
  const server = await startStandIn(t, "vllm", tiny, { maxLogprobs: 2 });
  const model = await connect(t, server.url);
  const { topLogprobs } = await model.read("One");
  assert.deepEqual(Array.from(topLogprobs, Number.isFinite), [
    true,
    true,
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
  server.settings.logitShift = 15;
  await assert.rejects(model.read("One"), { code: "server-failed", message: /--logprobs-mode/ });
});

test("the wrong tokenizer, model, address or option is found before any text is sent", async (t) => {
  const server = await startStandIn(t, "vllm", tiny);
  const refuses = (url, options, error) => assert.rejects(connect(t, url, options), error);
  await refuses(server.url, { tokenizer: sentencePiece["tokenizer.json"] }, { code: "wrong-tokenizer" });
  await refuses(server.url, { tokenizer: undefined }, { code: "invalid-tokenizer" });
  await refuses(server.url, { model: "other" }, { message: /It has: school\/model\./ });
  await refuses(`${server.url}/other`, {}, { message: /has no \/v1\/models/ });
  for (const url of [
    undefined,
    server.url.replace("http://", ""),
    server.url.replace("//", `//me:${KEY}@`),
    `${server.url}?key=${KEY}`,
  ])
    await refuses(url, {}, ({ code, message }) => code === "invalid-option" && !message.includes(KEY));
  for (const options of [{ apiKey: "a\nb" }, { timeLimitSeconds: 0 }, { maxTokens: 0 }, { key: KEY }])
    await refuses(server.url, options, { code: "invalid-option" });
  server.settings.intercept = (path, response) =>
    response.end('{"data": [{"id": "a", "owned_by": "library"}]}');
  await refuses(server.url, {}, { message: /not vLLM's or SGLang's/ });
});

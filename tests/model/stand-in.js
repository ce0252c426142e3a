// A server on loopback that answers as vLLM 0.36 or SGLang 1.0 does, with a real forward pass behind it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { loadTokenizer } from "pivotmark";
import * as wasm from "../../js/generated/pivotmark_model.js";

wasm.initSync({ module: readFileSync(new URL("../../js/generated/pivotmark_model.wasm", import.meta.url)) });

const NAME = "school/model";

/** Ends a request with an error in the engines' common shape. */
class Rejection {
  constructor(status, message) {
    Object.assign(this, { status, body: { error: { message, type: "BadRequestError", code: status } } });
  }
}

/** Gives a function from ids to, for each but the first, its log-probability and the likeliest tokens' ids and theirs. */
function forwardPass(files) {
  const weights = files["model.safetensors"];
  const head = weights.subarray(0, wasm.Layout.headLength(weights.subarray(0, 100), weights.length));
  const [layout, copy] = [1, 2].map(
    () => new wasm.Layout(head, weights.length, String(files["config.json"])),
  );
  const model = new wasm.Model(copy);
  for (let index = 0; index < layout.parts(); index++) model.addPart(weights.subarray(...layout.part(index)));
  return (ids, count) => {
    const { logprobs, topIds, topLogprobs } = model.read(Uint32Array.from(ids), 1, () => {});
    const top = (place) =>
      Array.from({ length: count }, (_, rank) => [topIds[8 * place + rank], topLogprobs[8 * place + rank]]);
    return Array.from(logprobs, (logprob, place) => ({ id: ids[place + 1], logprob, top: top(place) }));
  };
}

function vllmRoutes({ read, settings }) {
  return {
    "/v1/completions"({ model, prompt, prompt_logprobs: count, max_tokens: generated = 16 }) {
      const { context, maxLogprobs = 20, logitShift = 0 } = settings;
      if (model !== NAME) throw new Rejection(404, `The model \`${model}\` does not exist.`);
      if (generated < 1) throw new Rejection(400, `max_tokens must be at least 1, got ${generated}.`);
      if (prompt.length + generated > context)
        throw new Rejection(400, `This model's maximum context length is ${context} tokens.`);
      if (count > maxLogprobs)
        throw new Rejection(
          400,
          `Requested prompt logprobs of ${count}, which is greater than max allowed: ${maxLogprobs}`,
        );
      // The engine decodes each token alone, which loses the bytes of a split character. These strings lose all.
      const entry = ([id, logprob], rank) => [
        id,
        { logprob: logprob + logitShift, rank, decoded_token: "\ufffd" },
      ];
      const places = read(prompt, count).map(({ id, logprob, top }) =>
        Object.fromEntries([[id, logprob], ...top].map(entry)),
      );
      return {
        object: "text_completion",
        choices: [{ index: 0, text: "", prompt_logprobs: [null, ...places] }],
      };
    },
  };
}

function sglangRoutes({ read, settings }) {
  return {
    "/generate"({
      input_ids: ids,
      return_logprob: isWanted,
      logprob_start_len: start,
      top_logprobs_num: count,
    }) {
      const most = (settings.cacheTokens ?? settings.context) - 6;
      if (ids.length > most)
        throw new Rejection(
          400,
          `Input length (${ids.length} tokens) exceeds the maximum allowed length (${most} tokens).`,
        );
      if (!isWanted) return { text: "", meta_info: {} };
      const places = read(ids, count).slice(start);
      const entry = ([id, logprob]) => [logprob, id, null];
      const meta_info = {
        input_token_logprobs: [[ids[start], null], ...places.map(({ id, logprob }) => [id, logprob])].map(
          entry,
        ),
        input_top_logprobs: [null, ...places.map(({ top }) => top.map(entry))],
      };
      return { text: "", output_ids: [], meta_info };
    },
  };
}

/** `settings.template` is "jinja", "built-in" for one that only opens a reply, or "none". */
function commonRoutes({ engine, files, tokenizer, settings }) {
  const chat = ({ messages: [question, reply], add_generation_prompt: opensReply }) => {
    if (settings.template === "none") throw new Rejection(400, "You must provide a chat template.");
    if (settings.template === "built-in" && opensReply !== undefined)
      throw new Rejection(400, "add_generation_prompt is supported only with a Jinja chat template.");
    const template = files["chat_template.jinja"];
    const leadIn = wasm.leadIn(String(files["tokenizer_config.json"]), template, question.content);
    return reply ? `${leadIn}${template ? " " : ""}${reply.content}\n` : leadIn;
  };
  return {
    "/v1/models": () => ({
      object: "list",
      data: [{ id: NAME, owned_by: engine, max_model_len: settings.context }],
    }),
    "/tokenize"(request) {
      const tokens = [...tokenizer.encode(request.messages ? chat(request) : request.prompt)];
      return { tokens, count: tokens.length, max_model_len: settings.context };
    },
  };
}

/**
 * Serves `files` until the test `t` ends. The `settings` that it returns may be changed at any time.
 * `settings.intercept(path, response, body)` takes a request over by returning true.
 */
export async function startStandIn(t, engine, files, given) {
  const settings = { context: JSON.parse(files["config.json"]).max_position_embeddings ?? 2048, ...given };
  const parts = {
    engine,
    files,
    settings,
    read: forwardPass(files),
    tokenizer: await loadTokenizer(files["tokenizer.json"]),
  };
  const routes = { ...commonRoutes(parts), ...{ vllm: vllmRoutes, sglang: sglangRoutes }[engine](parts) };
  const requests = [];
  const server = createServer(async (request, response) => {
    const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const body = request.method === "POST" ? await json(request) : undefined;
    requests.push({ path: request.url, body });
    if (settings.intercept?.(request.url, response, body)) return;
    // vLLM guards only the paths under /v1.
    const isGuarded = settings.apiKey && (engine === "sglang" || request.url.startsWith("/v1"));
    if (isGuarded && request.headers.authorization !== `Bearer ${settings.apiKey}`)
      return send(401, { error: "Unauthorized" });
    if (!Object.hasOwn(routes, request.url)) return send(404, { detail: "Not Found" });
    try {
      send(200, routes[request.url](body));
    } catch (error) {
      send(error.status ?? 500, error.body ?? {});
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => (server.closeAllConnections(), server.close());
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, settings, requests, stop };
}

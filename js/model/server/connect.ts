// A model on the school's own server. It is sent ids and answers in ids, since the engines' strings lose bytes.
import type { FileData } from "../../bytes.js";
import { PivotmarkError } from "../../error.js";
import { wasm } from "../bindings.js";
import { startModule } from "../module.js";
import { createSource, type Model, MODEL_LIMITS, MOST_TOKENS, printable, type Reading } from "../source.js";
import { checkCount, checkSteered, stopIfAborted } from "../steering.js";
import { ModelTokenizer } from "../tokenizer.js";
import { Client, serverError, strangeReply } from "./client.js";
import { ENGINES, type ModelCard, type Place } from "./engines.js";
import { ServerTokenizer } from "./tokenizer.js";

export interface ConnectModelOptions {
  /** The tokenizer.json of the server's model. Where that model wrote the marks, it is the profile's. */
  tokenizer: FileData;
  apiKey?: string;
  /** Which of the server's models. The default is its first. */
  model?: string;
  /** For each request, once it is sent. The default is 60. */
  timeLimitSeconds?: number;
  /** How many tokens of a text are read. The default is 16,384. */
  maxTokens?: number;
  signal?: AbortSignal;
}

const OPTIONS = {
  tokenizer: "any",
  apiKey: "string",
  model: "string",
  timeLimitSeconds: "number",
  maxTokens: "number",
} as const;

/** Node's `fetch` waits no longer for a reply. */
const MAX_SECONDS = 300;

/** A server holds the logits of a whole prompt at once, and a long one can exhaust its memory. */
const WINDOW_TOKENS = 4096;

/** SGLang keeps six tokens of its context free, and vLLM one. */
const RESERVED_TOKENS = 8;

/** Probabilities in 16 bits can add up to a little over 1. Logits add up to far more. */
const MAX_TOTAL_PROBABILITY = 1.1;

/** Connects to vLLM or SGLang. Every text that the model reads, and its prompt, is sent to `address`. */
export async function connectModel(address: string | URL, options: ConnectModelOptions): Promise<Model> {
  const given = checkSteered(options, OPTIONS);
  const { timeLimitSeconds = 60, signal = new AbortController().signal } = given;
  const maxTokens = checkCount("maxTokens", given.maxTokens ?? MODEL_LIMITS.textTokens, MOST_TOKENS);
  if (!(timeLimitSeconds > 0 && timeLimitSeconds <= MAX_SECONDS))
    throw new PivotmarkError(
      "invalid-option",
      `\`timeLimitSeconds\` must be above 0, and at most ${MAX_SECONDS}.`,
    );
  const client = new Client(address, given.apiKey, timeLimitSeconds);
  await startModule();
  const tokenizer = await ModelTokenizer.load(given.tokenizer as FileData);
  try {
    const { card, engineName, context } = chooseModel(
      await client.ask("v1/models", undefined, signal),
      given.model,
    );
    const remote = new ServerTokenizer(client, card.id, tokenizer);
    await remote.checkIsLocal(signal);
    const engine = ENGINES[engineName](client, card, wasm.topCount());
    return createSource(
      {
        name: printable(card.id),
        tokenizer,
        context: context - RESERVED_TOKENS,
        windowTokens: WINDOW_TOKENS,
        leadIn: (prompt, signal) => remote.leadIn(prompt, signal),
        async predict(ids, from, { signal, onProgress }) {
          const places = await engine([...ids], from, signal).catch((error: unknown) => {
            throw error instanceof TypeError ? strangeReply() : error;
          });
          if (places.length !== ids.length - from) throw strangeReply();
          const reading = toReading(places, wasm.topCount());
          onProgress(1);
          return reading;
        },
        dispose: () => tokenizer.dispose(),
      },
      maxTokens,
    );
  } catch (error) {
    tokenizer.dispose();
    stopIfAborted(signal);
    throw error;
  }
}

function chooseModel(
  reply: unknown,
  wanted: string | undefined,
): { card: ModelCard; engineName: keyof typeof ENGINES; context: number } {
  const { data: cards } = Object(reply) as { data?: ModelCard[] };
  if (!Array.isArray(cards) || !cards.every((card) => typeof card?.id === "string")) throw strangeReply();
  const card = cards.find(({ id }) => id === (wanted ?? id));
  if (!card)
    throw serverError(`has no such model. It has: ${cards.map(({ id }) => printable(id)).join(", ")}.`);
  const context = card.max_model_len ?? cards.find(({ id }) => id === card.parent)?.max_model_len;
  const engineName = String(card.owned_by) as keyof typeof ENGINES;
  if (!Object.hasOwn(ENGINES, engineName) || !Number.isInteger(context)) throw strangeReply();
  return { card, engineName, context: Math.min(context!, MOST_TOKENS) };
}

function toReading(places: Place[], width: number): Reading {
  const topIds = new Uint32Array(places.length * width);
  const topLogprobs = new Float32Array(topIds.length).fill(-Infinity);
  for (const [index, { top }] of places.entries()) {
    const known = top.filter((entry): entry is [number, number] => typeof entry[1] === "number");
    if (known.reduce((sum, [, logprob]) => sum + Math.exp(logprob), 0) > MAX_TOTAL_PROBABILITY)
      throw serverError(
        "gives logits for log-probabilities. Start vLLM without a --logprobs-mode of logits.",
      );
    for (const [rank, [id, logprob]] of known
      .sort((a, b) => b[1] - a[1])
      .slice(0, width)
      .entries()) {
      topIds[index * width + rank] = id;
      topLogprobs[index * width + rank] = logprob;
    }
  }
  return { logprobs: Float32Array.from(places, ({ logprob }) => logprob ?? NaN), topIds, topLogprobs };
}

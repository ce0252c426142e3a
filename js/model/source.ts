// What a model on the device and one on a server share: from a text to windows of ids, and back to hints.
import { checkText } from "../arguments.js";
import { disposable, type Resource } from "../disposable.js";
import { PivotmarkError } from "../error.js";
import type { HintOptions, Hints, HintSource } from "../hints.js";
import { wasm } from "./bindings.js";
import { checkSteered, type Steering, stopIfAborted } from "./steering.js";
import type { ModelTokenizer } from "./tokenizer.js";

/** A language model that holds memory, workers or connections until it is disposed of. */
export interface Model extends HintSource, Resource {}

export const DEFAULT_PROMPT = "Write an essay.";

/** How much is read, in the model's tokens. */
export const MODEL_LIMITS = {
  /** Of a text, unless `maxTokens` says otherwise. */
  textTokens: 16_384,
  /** Of the assignment, which is read again with each window. */
  promptTokens: 512,
} as const;

/** The largest `maxTokens`. @internal */
export const MOST_TOKENS = 2 ** 20;

/** What a model says of the ids from `from` on. There are `wasm.topCount()` top entries for each. @internal */
export interface Reading {
  logprobs: Float32Array;
  topIds: Uint32Array;
  topLogprobs: Float32Array;
}

/** @internal */
export interface Backend {
  name: string;
  tokenizer: ModelTokenizer;
  /** The most ids that `predict` takes. */
  context: number;
  /** The most of those that are the text's. */
  windowTokens: number;
  leadIn(prompt: string, signal: AbortSignal): Uint32Array | Promise<Uint32Array>;
  predict(ids: Uint32Array, from: number, steering: Required<Steering>): Promise<Reading>;
  dispose(): void;
}

/** With less room than this beside the prompt, a model has nothing to go on. */
const MIN_WINDOW_TOKENS = 16;

/** Names come from folders and servers, and go into reports and terminals. @internal */
export const printable = (name: string): string => name.replace(/\p{C}/gu, "").slice(0, 100);

/** @internal */
export function createSource(backend: Backend, maxTokens: number): Model {
  const running = new Set<AbortController>();
  let isDisposed = false;
  const stopIfDisposed = (): void => {
    if (isDisposed) throw new PivotmarkError("disposed", "This model was disposed of. Load it again.");
  };

  async function read(text: string, options?: HintOptions): Promise<Hints> {
    const { prompt = "", signal, onProgress } = checkSteered(options, { prompt: "string" });
    checkText(text);
    checkText(prompt, "The prompt");
    stopIfDisposed();
    stopIfAborted(signal);
    // When one window fails, the others are given up.
    const windows = new AbortController();
    running.add(windows);
    try {
      const either = AbortSignal.any(signal ? [signal, windows.signal] : [windows.signal]);
      const hints = await readInWindows(backend, text, prompt, maxTokens, either, onProgress);
      onProgress?.(1);
      return hints;
    } catch (error) {
      stopIfDisposed();
      stopIfAborted(signal);
      throw error;
    } finally {
      windows.abort();
      running.delete(windows);
    }
  }

  return disposable({ name: backend.name, read }, () => {
    if (isDisposed) return;
    isDisposed = true;
    for (const windows of running) windows.abort();
    backend.dispose();
  });
}

async function readInWindows(
  backend: Backend,
  text: string,
  prompt: string,
  maxTokens: number,
  signal: AbortSignal,
  onProgress: Steering["onProgress"],
): Promise<Hints> {
  const { tokenizer, context } = backend;
  const { ids, ends } = tokenizer.encodeText(text, maxTokens);
  if (ids.length === 0) return toHints(ends, [], tokenizer);
  const promptTokens = Math.min(MODEL_LIMITS.promptTokens, context >> 2);
  const leadIn = await backend.leadIn(tokenizer.tame(prompt.trim() || DEFAULT_PROMPT, promptTokens), signal);
  const size = Math.min(backend.windowTokens, context - leadIn.length);
  if (leadIn.length === 0 || size < MIN_WINDOW_TOKENS) {
    const message = "The model's chat template is empty, or leaves no room for a text. Use another model.";
    throw new PivotmarkError("unsupported-model", message);
  }

  const bounds = wasm.windows(ids.length, size);
  const done = new Float64Array(bounds.length / 3);
  const readings = Array.from(done, (_, index) => {
    const [start = 0, from = 0, end = 0] = bounds.subarray(3 * index);
    return backend.predict(
      Uint32Array.of(...leadIn, ...ids.subarray(start, end)),
      leadIn.length + from - start,
      {
        // A signal of its own, since Node warns of more than ten listeners on one.
        signal: AbortSignal.any([signal]),
        onProgress(fraction) {
          done[index] = fraction;
          if (!signal.aborted) onProgress?.(done.reduce((sum, share) => sum + share) / done.length);
        },
      },
    );
  });
  return toHints(ends, await Promise.all(readings), tokenizer);
}

function toHints(ends: Uint32Array, readings: Reading[], tokenizer: ModelTokenizer): Hints {
  const joined = (column: keyof Reading): number[] => readings.flatMap((reading) => [...reading[column]]);
  const topIds = joined("topIds");
  const distinct = [...new Set(topIds)];
  const indexOf = new Map(distinct.map((id, index) => [id, index]));
  const spellings = distinct.map((id) => [...tokenizer.spelling(id)]);
  let length = 0;
  return {
    ends,
    logprobs: Float32Array.from(joined("logprobs")),
    topLogprobs: Float32Array.from(joined("topLogprobs")),
    topSpellings: Uint32Array.from(topIds, (id) => indexOf.get(id)!),
    spellings: Uint8Array.from(spellings.flat()),
    spellingEnds: Uint32Array.from(spellings, (spelling) => (length += spelling.length)),
  };
}

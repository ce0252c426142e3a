// The requests and replies of vLLM 0.36 and SGLang 1.0.
//
// Both compute the log-probabilities of a prompt's tokens before any sampler, so no watermark touches them. Those of
// generated tokens can depend on the key, and are never read.
import { type Client, Refusal, strangeReply } from "./client.js";

/** An entry of the server's `/v1/models`. @internal */
export interface ModelCard {
  id: string;
  owned_by?: string;
  max_model_len?: number | null;
  /** The base model of a LoRA adapter. */
  parent?: string | null;
}

/** What the server says of one token. @internal */
export interface Place {
  logprob: number | null;
  top: [id: number, logprob: number | null][];
}

/** Gives a `Place` for each id from `from` on. A reply of another shape may throw a `TypeError`. @internal */
export type Engine = (ids: number[], from: number, signal: AbortSignal) => Promise<Place[]>;

interface VllmReply {
  choices: [{ prompt_logprobs: Record<string, { logprob: number }>[] }];
}

function vllm(client: Client, card: ModelCard, wanted: number): Engine {
  const request = (ids: number[], top: number): object => ({
    model: card.id,
    prompt: ids,
    prompt_logprobs: top,
    max_tokens: 1,
    temperature: 1,
  });
  let top = wanted;
  return async (ids, from, signal) => {
    let reply = await client.offer("v1/completions", request(ids, top), signal);
    if (reply instanceof Refusal) {
      // The operator has lowered --max-logprobs.
      const [, allowed] =
        /prompt logprobs of \d+, which is greater than max allowed: (\d+)/.exec(reply.body) ?? [];
      if (allowed === undefined) throw reply.toError();
      top = Math.min(wanted, Number(allowed));
      reply = await client.ask("v1/completions", request(ids, top), signal);
    }
    // Each entry holds the likeliest tokens and the token itself, by id.
    return (reply as VllmReply).choices[0].prompt_logprobs.slice(from).map((entries, index) => ({
      logprob: entries[ids[from + index]!]!.logprob,
      top: Object.entries(entries).map(([id, { logprob }]) => [Number(id), logprob]),
    }));
  };
}

type SglangEntry = [logprob: number | null, id: number, text: null];

interface SglangReply {
  meta_info: { input_token_logprobs: SglangEntry[]; input_top_logprobs: (SglangEntry[] | null)[] };
}

function sglang(client: Client, card: ModelCard, top: number): Engine {
  return async (ids, from, signal) => {
    const request = {
      input_ids: ids,
      sampling_params: { max_new_tokens: 0, temperature: 1 },
      return_logprob: true,
      // The first entry of the reply has no log-probability.
      logprob_start_len: from - 1,
      top_logprobs_num: top,
      lora_path: card.parent ? card.id : undefined,
    };
    const { meta_info: info } = (await client.ask("generate", request, signal)) as SglangReply;
    return info.input_token_logprobs.slice(1).map(([logprob, id], index) => {
      // SGLang writes the last id of a vocabulary as 0.
      if (id !== ids[from + index] && id !== 0) throw strangeReply();
      return {
        logprob,
        top: (info.input_top_logprobs[index + 1] ?? []).map(([logprob, id]) => [id, logprob]),
      };
    });
  };
}

/** By the `owned_by` of their model cards. @internal */
export const ENGINES = { vllm, sglang };

// The chat up to the model's reply, in the template that the server itself uses.
import { toText } from "../../bytes.js";
import { PivotmarkError } from "../../error.js";
import type { ModelTokenizer } from "../tokenizer.js";
import { type Client, Refusal, strangeReply } from "./client.js";

/** Stands for the reply, to show where the template puts it. */
const REPLY = "Pivotmark";

/** Words, digits, spacing and scripts on which any two tokenizers differ. */
const PROBE = "The quick essay's 12345 words:\n\n  **naïve** résumés, 学校, школа. 🙂";

const DIRECT_ANSWER = { chat_template_kwargs: { enable_thinking: false, thinking: false } };

/** @internal */
export class ServerTokenizer {
  constructor(
    private readonly client: Client,
    private readonly model: string,
    private readonly local: ModelTokenizer,
  ) {}

  /** The local tokenizer makes the ids that the server reads, so it must be the server's. */
  async checkIsLocal(signal: AbortSignal): Promise<void> {
    const ids = await this.#tokenize({ prompt: PROBE, add_special_tokens: false }, signal);
    if (ids instanceof Refusal) throw ids.toError();
    if (ids.join() === this.local.encodeChat(PROBE).join()) return;
    const message =
      "The model server uses another tokenizer. Give the tokenizer.json of the model that it runs.";
    throw new PivotmarkError("wrong-tokenizer", message);
  }

  async leadIn(prompt: string, signal: AbortSignal): Promise<Uint32Array> {
    const question = { role: "user", content: prompt };
    // A whole exchange is best: a reasoning model's template then closes its thoughts before the reply.
    const messages = [question, { role: "assistant", content: REPLY }];
    const exchange = await this.#tokenize(
      { messages, add_generation_prompt: false, ...DIRECT_ANSWER },
      signal,
    );
    if (!(exchange instanceof Refusal)) return this.#beforeReply(exchange);
    // SGLang's built-in templates can only open a reply, and a base model has no template.
    let ids = await this.#tokenize({ messages: [question], ...DIRECT_ANSWER }, signal);
    if (ids instanceof Refusal) ids = await this.#tokenize({ prompt: `${prompt}\n\n` }, signal);
    if (ids instanceof Refusal) throw ids.toError();
    return ids;
  }

  #beforeReply(ids: Uint32Array): Uint32Array {
    let tail = "";
    for (let start = ids.length - 1; start >= 0; start--) {
      tail = toText(this.local.spelling(ids[start]!)) + tail;
      if (tail.includes(REPLY)) return ids.slice(0, start);
    }
    throw strangeReply();
  }

  async #tokenize(request: object, signal: AbortSignal): Promise<Uint32Array | Refusal> {
    const reply = await this.client.offer("tokenize", { model: this.model, ...request }, signal);
    if (reply instanceof Refusal) return reply;
    const { tokens } = Object(reply) as { tokens?: unknown };
    if (!Array.isArray(tokens) || !tokens.every(Number.isInteger)) throw strangeReply();
    return Uint32Array.from(tokens as number[]);
  }
}

// JSON over HTTP with a model server. Its own error messages can quote the request, so none is ever passed on.
import { PivotmarkError } from "../../error.js";
import { Lender } from "../steering.js";

/** Enough to keep a server's batches filled, and few enough to leave room for the school's own chats. */
const REQUESTS_AT_ONCE = 4;

/** A window's reply has about 3 MB. */
const MAX_REPLY_BYTES = 64 * 2 ** 20;

/** @internal */
export const serverError = (cause: string): PivotmarkError =>
  new PivotmarkError("server-failed", `The model server ${cause}`);

/** @internal */
export const strangeReply = (): PivotmarkError =>
  serverError("gave a reply that is not vLLM's or SGLang's. Check its address.");

/** A request that the server understood and turned down. It may take another. @internal */
export class Refusal {
  constructor(
    readonly status: number,
    /** For matching against known words only. */
    readonly body: string,
  ) {}

  toError(): PivotmarkError {
    const advice = /context length|maximum|longer than/.test(this.body)
      ? "found a part of the text too long. Its memory may be too small for the context that it states."
      : "turned the request down. Its log says why.";
    return serverError(`${advice} (HTTP ${this.status})`);
  }
}

/** @internal */
export class Client {
  readonly #base: URL;
  readonly #headers: Record<string, string> = { "content-type": "application/json" };
  readonly #turns = new Lender(Array.from({ length: REQUESTS_AT_ONCE }));
  #timeouts = 0;

  constructor(
    address: string | URL,
    apiKey: string | undefined,
    private readonly seconds: number,
  ) {
    this.#base = baseOf(address);
    const key = apiKey?.trim();
    if (key && !/^[\x20-\x7e]+$/.test(key))
      throw new PivotmarkError("invalid-option", "The API key has characters that HTTP cannot carry.");
    if (key) this.#headers.authorization = `Bearer ${key}`;
  }

  /** The reply's JSON. Without a `body`, the request is a GET. */
  async ask(path: string, body: object | undefined, signal: AbortSignal): Promise<unknown> {
    const reply = await this.offer(path, body, signal);
    if (reply instanceof Refusal) throw reply.toError();
    return reply;
  }

  /** Like `ask`, but gives a `Refusal` to a caller that has another request to try. */
  offer(path: string, body: object | undefined, signal: AbortSignal): Promise<unknown> {
    const timeoutsBefore = this.#timeouts;
    return this.#turns.use(async () => {
      // Requests that waited behind one that timed out fail with it, so a class does not wait once for each essay.
      if (this.#timeouts > timeoutsBefore) throw this.#tooSlow();
      const clock = new AbortController();
      const timer = setTimeout(() => clock.abort(), 1000 * this.seconds);
      try {
        const response = await fetch(new URL(path, this.#base), {
          method: body ? "POST" : "GET",
          headers: this.#headers,
          body: body && JSON.stringify(body),
          redirect: "manual",
          signal: AbortSignal.any([signal, clock.signal]),
        });
        return interpret(response.status, await textOf(response), path);
      } catch (error) {
        if (error instanceof PivotmarkError || signal.aborted) throw error;
        if (!clock.signal.aborted) throw unreachable(error);
        this.#timeouts++;
        throw this.#tooSlow();
      } finally {
        clearTimeout(timer);
      }
    }, signal);
  }

  #tooSlow(): PivotmarkError {
    const message = `The model server did not answer within ${this.seconds} seconds. Try again when it is less busy.`;
    return new PivotmarkError("timed-out", message);
  }
}

/** Takes the address with or without the `/v1` that OpenAI's clients want. */
function baseOf(address: string | URL): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol))
    throw new PivotmarkError(
      "invalid-option",
      "The model server's address must start with http:// or https://.",
    );
  if (url.username || url.password || url.search) {
    const message =
      "The model server's address must have no password and no query. Give an API key apart from it.";
    throw new PivotmarkError("invalid-option", message);
  }
  url.pathname = url.pathname.replace(/(\/v1(\/(chat\/)?completions|\/models)?)?\/*$/, "/");
  return url;
}

async function textOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    if ((length += chunk.length) > MAX_REPLY_BYTES) throw strangeReply();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function interpret(status: number, body: string, path: string): unknown {
  if (status >= 300 && status < 400)
    throw serverError(
      "redirects to another address, and texts go only where you say. Give the final address.",
    );
  if (status === 401 || status === 403)
    throw new PivotmarkError("server-unauthorized", "The model server wants an API key, or another one.");
  if (status === 400 || status === 422) return new Refusal(status, body);
  if (status === 404 || status === 405)
    throw serverError(
      `has no /${path}, or no longer has the model. Give the address of vLLM or SGLang itself.`,
    );
  if (status === 429 || status === 503)
    throw serverError(`is busy or starting (HTTP ${status}). Try again later.`);
  if (status !== 200) throw serverError(`failed (HTTP ${status}). Its log says why.`);
  try {
    return JSON.parse(body);
  } catch {
    throw strangeReply();
  }
}

function unreachable(error: unknown): PivotmarkError {
  const code = (error as { cause?: { code?: string } }).cause?.code ?? "no connection";
  return serverError(`cannot be reached, or hung up (${code}). Check its address, and that it runs.`);
}

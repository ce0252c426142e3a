// Asks an OpenAI-compatible server for text. It talks to the given address alone, and follows no redirect.
import { PivotmarkError } from "../../error.js";
import { usageError } from "../command.js";

const MOST_BYTES = 4 * 2 ** 20;

export interface Server {
  /** What `/chat/completions` is added to. */
  base: URL;
  token: string | undefined;
  timeoutSeconds: number;
}

const failed = (message: string): PivotmarkError => new PivotmarkError("server", message);

/** Takes a server's address alone, with its `/v1`, or with the whole path. */
export function baseAddress(text: string, flag: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw usageError(`${flag} must be an address like http://localhost:8000/v1, with no password in it.`);
  }
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "") || "/v1"}/`;
  return url;
}

function refusal(status: number, path: string): PivotmarkError {
  const remedy =
    status === 401 || status === 403
      ? "Set PIVOTMARK_API_KEY to a key that it accepts."
      : status < 400
        ? "It redirects, and a probe does not follow. Give the final address."
        : status < 500
          ? "Check --url and --model."
          : "Check its log.";
  return failed(`The server answered ${path} with status ${status}. ${remedy}`);
}

async function request(
  { base, token, timeoutSeconds }: Server,
  path: string,
  body?: object,
): Promise<unknown> {
  const url = Object.assign(new URL(base), { pathname: base.pathname + path });
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(Math.min(1000 * timeoutSeconds, 2 ** 31 - 1)),
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw refusal(response.status, url.pathname);
    }
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((length += chunk.length) > MOST_BYTES)
        throw failed("The server's answer is over the limit of 4 MB.");
      chunks.push(chunk);
    }
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch (error) {
    if (error instanceof PivotmarkError) throw error;
    if (error instanceof SyntaxError) throw failed(`The answer to ${url.pathname} is not JSON. Check --url.`);
    const { name, cause } = error as { name: string; cause?: { code?: string } };
    if (name === "TimeoutError")
      throw failed(`The server took over ${timeoutSeconds} s. Check it, or raise --timeout.`);
    throw failed(
      `Cannot reach ${url.origin} (${cause?.code ?? name}). Check --url, and that the server runs.`,
    );
  }
}

/** The one model that it serves. */
export async function onlyModel(server: Server): Promise<string> {
  const { data }: { data?: { id?: unknown }[] } = Object(await request(server, "models"));
  const [only, other] = Array.isArray(data) ? data : [];
  if (typeof only?.id === "string" && !other) return only.id;
  throw usageError("The server does not list just one model. Give --model.");
}

/** The answer that a student would see. A model's thinking can be marked where its answer is not. */
export async function complete(server: Server, prompt: string, settings: object): Promise<string> {
  const answer = await request(server, "chat/completions", {
    ...settings,
    messages: [{ role: "user", content: prompt }],
  });
  const { choices }: { choices?: { message?: { content?: unknown } }[] } = Object(answer);
  const message = choices?.[0]?.message;
  if (!message) throw failed("The server's answer holds no message. Check that --url is OpenAI-compatible.");
  const content = typeof message.content === "string" ? message.content : "";
  return content.split("</think>").at(-1)!.split("<think>")[0]!.trim();
}

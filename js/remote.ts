// A detector whose key stays on a `pivotmark serve`. Nothing here needs WebAssembly or a DOM.
import { checkOptions } from "./arguments.js";
import type { Checkable, DetectOptions, DetectorInfo } from "./detector.js";
import { PivotmarkError } from "./error.js";
import { reportFromJSON, type ReportJSON, type SavedReport } from "./report.js";
import { sha256 } from "./sha256.js";

export { PivotmarkError };

export interface ConnectOptions {
  /** The bearer token. Behind a sign-on proxy there is none. */
  token?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The server's operator has fixed the rule and α. */
export interface RemoteOptions extends Pick<DetectOptions, "exclude"> {
  signal?: AbortSignal | undefined;
}

export interface RemoteResultOptions extends RemoteOptions {
  name?: string | undefined;
  student?: string | undefined;
  /** The file that the document was read from. Only its hash is sent. */
  file?: Uint8Array | undefined;
  lang?: string | undefined;
}

export interface RemoteDetector extends Pick<DetectorInfo, "name" | "id" | "systems" | "asOf" | "exposure"> {
  /** The host that texts are sent to. */
  readonly server: string;
  /** Whom the server takes this caller for. */
  readonly caller: { by: "token" | "sign-on"; who: string };
  /** The language model that takes the second look, if there is one. */
  readonly model: string | undefined;
  /** In PEM form, if its result files are signed. */
  readonly publicKey: string | undefined;
  /** The report has pivots only if the operator allows it. */
  detect(text: Checkable, options?: RemoteOptions): Promise<SavedReport>;
  /** Has the server check the text, and make its result file. */
  createResult(text: Checkable, options?: RemoteResultOptions): Promise<string>;
}

/** A busy server is asked again, for this long in all. */
const PATIENCE_SECONDS = 30;

/** `address` is the server's page. In a browser it must have the origin of the calling page, and may be relative. */
export async function connectDetector(
  address: string | URL,
  { token, signal }: ConnectOptions = {},
): Promise<RemoteDetector> {
  const base = baseOf(address);
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new PivotmarkError(
      "unauthorized",
      "This is not a token. Check it, or ask the server's operator for one.",
    );
  const ask = <T>(path: string, signal: AbortSignal | undefined, body?: object): Promise<T> =>
    patiently(new URL(path, base), {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
      // A redirect is a proxy's way to its sign-on page, and a text must not follow it.
      redirect: "manual",
      signal,
    });
  const fieldsOf = (source: Checkable): object =>
    typeof source === "string"
      ? { text: source }
      : { text: source?.text, formatting: source?.formatting, unread: source?.unread };

  return {
    ...(await ask<Omit<RemoteDetector, "server">>("v1/profile", signal)),
    server: base.host,
    async detect(source, options) {
      // The checker element passes `onProgress` to every detector.
      const types = { exclude: "any", signal: "any", onProgress: "any" } as const;
      const { exclude, signal } = checkOptions<RemoteOptions>(options, types);
      const { report } = await ask<{ report: ReportJSON }>("v1/check", signal, {
        ...fieldsOf(source),
        exclude,
      });
      return reportFromJSON(report);
    },
    async createResult(source, { signal, file, ...labels } = {}) {
      const fields = { ...labels, fileSha256: file && sha256(file) };
      return (await ask<{ result: string }>("v1/result", signal, { ...fieldsOf(source), ...fields })).result;
    },
  };
}

function baseOf(address: string | URL): URL {
  try {
    const base = new URL(address, globalThis.document?.baseURI);
    base.pathname = base.pathname.replace(/\/?$/, "/");
    if (/^https?:$/.test(base.protocol)) return base;
  } catch {
    // It is no address.
  }
  throw new PivotmarkError("invalid-option", "Give the server's address, such as https://check.example.edu.");
}

async function patiently<T>(url: URL, request: RequestInit): Promise<T> {
  for (let waited = 0; ;) {
    const response = await fetch(url, request).catch(() => undefined);
    const answer: unknown = await response?.json().catch(() => undefined);
    if (request.signal?.aborted) {
      const error = new PivotmarkError("aborted", "The call was cancelled.", {
        cause: request.signal.reason,
      });
      throw Object.assign(error, { name: "AbortError" });
    }
    if (response?.ok && answer) return answer as T;
    const seconds = Number(response?.headers.get("retry-after"));
    if (!(seconds > 0 && (waited += seconds) <= PATIENCE_SECONDS)) throw failureOf(response, answer);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

/** What is not in the server's own form comes from a proxy, or the network. */
function failureOf(response: Response | undefined, answer: unknown): PivotmarkError {
  const { code, message } = Object(answer) as Partial<PivotmarkError>;
  if (typeof code === "string" && typeof message === "string") return new PivotmarkError(code, message);
  if (response?.status === 413)
    return new PivotmarkError("too-large", "This is too large for the server. Check it in parts.");
  if (response && (response.status === 401 || (!response.ok && response.status < 400)))
    return new PivotmarkError(
      "signed-out",
      "Your sign-on has ended. Sign in again in a new tab, then try again here.",
    );
  return new PivotmarkError("unreachable", "The server did not answer. Check the network, and try again.");
}

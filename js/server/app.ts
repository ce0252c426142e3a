// The routes. openapi.json describes them, and a test holds the two together.
import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import version from "inline:version";
import { PivotmarkError } from "../error.js";
import { megabytes } from "../words/format.js";
import type { Access, Caller } from "./access.js";
import type { Checker } from "./checker.js";
import { Allowance, Queue } from "./limits.js";
import description from "./openapi.json";
import type { Page } from "./page.js";
import { invalidRequest, NotNow, statusOf } from "./refusal.js";
import { isForm, isJson } from "./request.js";
import type { Wanted } from "./worker.js";

type Env = { Bindings: HttpBindings };

export interface AppOptions {
  access: Access;
  /** The one for the profile as it is now loaded. */
  checker(): Checker;
  /** Throws if the entry cannot be kept. */
  audit(entry: object): void;
  isHealthy(): boolean;
  page: Page | undefined;
  bodyBytes: number;
  queue: number;
  checksAMinute: number;
  /** Checks a day, if the public may make any. */
  publicQuota: { each: number; all: number } | undefined;
}

const MB = 2 ** 20;
const [MINUTE_MS, DAY_MS] = [60_000, 86_400_000];
const PUBLIC_BODY_BYTES = MB / 4;
/** The queue holds as many bytes as this many of the largest bodies. */
const QUEUED_BODIES = 16;

const EVERY_ANSWER = {
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};
const JSON_ANSWER = { ...EVERY_ANSWER, "content-type": "application/json", "cache-control": "no-store" };

const respond = (json: string, status = 200, headers?: object): Response =>
  new Response(json, { status, headers: { ...JSON_ANSWER, ...headers } });

export function createApp(options: AppOptions): Hono<Env> {
  const { access, publicQuota } = options;
  const queue = new Queue({ requests: options.queue, bytes: QUEUED_BODIES * options.bodyBytes });
  const rate = new Allowance(options.checksAMinute, MINUTE_MS);
  const quota = publicQuota && {
    each: new Allowance(publicQuota.each, DAY_MS),
    all: new Allowance(publicQuota.all, DAY_MS),
  };

  function charge({ by }: Caller, key: string): void {
    if (by !== "public") {
      const wait = rate.wait(key);
      if (wait > 0)
        throw new NotNow(
          "rate-limited",
          `You are over the limit of ${options.checksAMinute} checks a minute.`,
          wait,
        );
      return rate.take(key);
    }
    const wait = Math.max(quota!.each.wait(key), quota!.all.wait(""));
    if (wait > 0) throw new NotNow("quota-used", "The quota of public checks is used up.", wait);
    quota!.each.take(key);
    quota!.all.take("");
  }

  /** Every refusal that the headers decide comes before the body is read. */
  async function check(
    { env: { incoming, outgoing }, req }: Context<Env>,
    wanted: Wanted,
  ): Promise<Response> {
    const isPublic = wanted === "verdict";
    const caller = isPublic ? access.stranger(incoming) : access.staff(incoming);
    const type = bodyTypeOf(incoming, isPublic);
    const limit = isPublic ? Math.min(PUBLIC_BODY_BYTES, options.bodyBytes) : options.bodyBytes;
    const length = Number(incoming.headers["content-length"] ?? limit);
    if (length > limit) throw tooLarge(limit);

    const key = `${caller.by} ${caller.who}`;
    // The public is one caller to the queue, so it cannot crowd the staff out.
    const leave = queue.enter(isPublic ? caller.by : key, length);
    try {
      charge(caller, key);
      const bytes = await receive(incoming, limit);
      const checker = options.checker();
      const { json, textSha256, verdict } = await checker.check({ type, bytes }, wanted, {
        get hasLeft() {
          return outgoing.destroyed;
        },
        get signal() {
          return req.raw.signal;
        },
      });
      const profileId = checker.description.id;
      options.audit({
        time: new Date().toISOString(),
        ...caller,
        gave: wanted,
        textSha256,
        verdict,
        profileId,
      });
      return respond(json);
    } finally {
      leave();
    }
  }

  const app = new Hono<Env>();
  const route = (
    method: "GET" | "POST",
    path: string,
    handle: (context: Context<Env>) => Response | Promise<Response>,
  ): void => {
    app.all(path, (context) => {
      access.checkOrigin(context.env.incoming);
      if (context.req.method.replace("HEAD", "GET") === method) return handle(context);
      return refuse(new PivotmarkError("wrong-method", `Use ${method} here.`), { allow: method });
    });
  };

  // A load balancer asks by whatever address it has, and learns nothing.
  app.get("/health", () => {
    const isHealthy = options.isHealthy();
    return respond(JSON.stringify({ status: isHealthy ? "ok" : "failing" }), isHealthy ? 200 : 503);
  });
  route("POST", "/v1/check", (context) => check(context, "report"));
  route("POST", "/v1/result", (context) => check(context, "result"));
  if (quota) route("POST", "/v1/verdict", (context) => check(context, "verdict"));
  route("GET", "/v1/profile", ({ env }) =>
    respond(JSON.stringify({ caller: access.staff(env.incoming), ...options.checker().description })),
  );
  route("GET", "/openapi.json", () =>
    respond(JSON.stringify({ ...description, info: { ...description.info, version } })),
  );
  app.notFound((context) => {
    access.checkOrigin(context.env.incoming);
    for (const [name, value] of Object.entries(EVERY_ANSWER)) context.header(name, value);
    const file = ["GET", "HEAD"].includes(context.req.method) ? options.page?.(context) : undefined;
    return file ?? refuse(new PivotmarkError("no-such-path", "There is nothing here. See /openapi.json."));
  });
  app.onError((error) => refuse(error));
  return app;
}

export function refuse(error: Error, headers?: object): Response {
  // Any other error's message could quote a text.
  const { code, message } =
    error instanceof PivotmarkError ? error : { code: "crashed", message: "The check stopped. Try again." };
  return respond(JSON.stringify({ code, message }), statusOf(code), {
    ...headers,
    ...(error instanceof NotNow && { "retry-after": String(error.seconds) }),
    ...(code === "unauthorized" && { "www-authenticate": "Bearer" }),
  });
}

function bodyTypeOf({ headers }: IncomingMessage, isPublic: boolean): string {
  const { "content-type": type = "", "content-encoding": encoding = "identity" } = headers;
  if (encoding !== "identity") throw new PivotmarkError("unsupported-body", "Send the body uncompressed.");
  if (isJson(type) || (isForm(type) && !isPublic)) return type;
  const orForm = isPublic ? "" : ", or a file as multipart/form-data";
  throw new PivotmarkError(
    "unsupported-body",
    `Send {"text": "…"} with Content-Type: application/json${orForm}.`,
  );
}

const tooLarge = (limit: number): PivotmarkError =>
  new PivotmarkError(
    "too-large",
    `The request is over the limit of ${megabytes(limit)}. Send the text alone, or in parts.`,
  );

/** A body that is sent in chunks declares no length. The connection stays open, to carry a refusal. */
function receive(request: IncomingMessage, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      if ((length += chunk.length) <= limit) return void chunks.push(chunk);
      chunks.length = 0;
      reject(tooLarge(limit));
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(invalidRequest("The body was cut short. Send it again.")));
  });
}

import { isIPv6 } from "node:net";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type { DetectorOptions } from "../../detector.js";
import { PivotmarkError } from "../../error.js";
import type { Model } from "../../model/index.js";
import { Access, LOOPBACK_NAMES, STRONG_TOKEN_LENGTH } from "../../server/access.js";
import { createApp } from "../../server/app.js";
import { auditFile, type AuditLog, auditStream } from "../../server/audit.js";
import { Checker } from "../../server/checker.js";
import { listen } from "../../server/listen.js";
import { openPage } from "../../server/page.js";
import { resultWording } from "../../words/result.js";
import { command, usageError } from "../command.js";
import { readDetectorOptions, withTokenizerHint } from "../detector-options.js";
import { diskError } from "../disk.js";
import { checkModelOptions, effortOf, openModel, SERVER_NOTE } from "../model-options.js";
import { withoutBackticks } from "../plain.js";
import { withPassphrase } from "../prompt.js";
import { jsonLine, note, output, print, printable, wrap } from "../terminal.js";
import { type Given, OPTIONS } from "./options.js";
import { readSigner, readTokens } from "./secrets.js";

const DEFAULT_TIMEOUT_SECONDS = 30;
/** Each holds a tokenizer of its own. */
const DEFAULT_MOST_THREADS = 8;

const say = (text: string): void => note(wrap(printable(withoutBackticks(text))));

export const serve = command({
  summary: "Serves the page and an HTTP API, so that the key stays on one computer.",
  options: OPTIONS,
  notes: [
    "Callers need the bearer token in PIVOTMARK_TOKEN, one from --tokens, or your sign-on proxy. /openapi.json describes the API.",
    `A locked profile's passphrase is asked for, or taken from PIVOTMARK_PASSPHRASE. ${SERVER_NOTE}`,
    "SIGHUP reloads the profile, the tokens and the signing key, and reopens the audit log. SIGTERM or Ctrl-C stops it, once the checks in hand are answered.",
  ],
  async run(given) {
    checkOptions(given);
    const host = given.host ?? "127.0.0.1";
    const hostName = isIPv6(host) ? `[${host}]` : host;
    const isEverywhere = host === "0.0.0.0" || host === "::";
    const access = new Access({
      userHeader: given["user-header"],
      proxies: given.proxy.length === 0 && given["user-header"] ? ["127.0.0.1", "::1"] : given.proxy,
    });
    const audit = openAudit(given.audit);
    const loader = new Loader(given, access);
    let checker = await loader.load();
    try {
      const page = await openPage(given["user-header"] ? "sign-on" : "token");
      if (!page) say("Warning: the page is not built, so only the API is served. Run npm run build.");
      const app = createApp({
        access,
        page,
        checker: () => checker,
        audit: (entry) => audit.write(jsonLine(entry)),
        isHealthy: () => !audit.isFailing,
        bodyBytes: (given["max-body"] ?? 20) * 2 ** 20,
        queue: given.queue ?? 512,
        checksAMinute: given.rate ?? 6000,
        publicQuota: given.public
          ? { each: given["public-quota"] ?? 3, all: given["public-total"] ?? 200 }
          : undefined,
      });
      const server = await listen(app.fetch, host, given.port ?? 8700).catch(cannotListen);
      const url = new URL(`http://${isEverywhere ? "127.0.0.1" : hostName}:${server.port}/`);
      access.origins.push(url, ...given.origin);
      if (!LOOPBACK_NAMES.includes(hostName))
        say(
          "Warning: other computers can connect, and tokens and texts reach it unencrypted. Put a proxy with HTTPS in front.",
        );

      let reloading = Promise.resolve();
      const reload = async (): Promise<void> => {
        audit.reopen();
        const old = checker;
        checker = await loader.load();
        say(`Reloaded the profile ${checker.description.name}.`);
        await old.close();
      };
      process.on("SIGHUP", () => (reloading = reloading.then(reload).catch(notReloaded)));
      const stopped = stopSignal();
      await print(`Pivotmark is at ${url}\n`);
      await stopped;
      // A check may wait for one time limit, and run for another.
      await server.stop(2 * (given.timeout ?? DEFAULT_TIMEOUT_SECONDS));
      await reloading;
    } finally {
      loader.model?.dispose();
      await checker.close();
    }
    // A reader that has stopped taking the audit log must not keep the process.
    setTimeout(() => process.exit(), 2000).unref();
  },
});

/** Reads the files that the options name, at the start and at each reload. A failure changes nothing. */
class Loader {
  model: Model | undefined;
  /** Set by the first load, so that a reload asks nothing on the terminal. */
  #unlocked: Pick<DetectorOptions, "passphrase"> | undefined;

  constructor(
    private readonly given: Given,
    private readonly access: Access,
  ) {}

  async load(): Promise<Checker> {
    const { given } = this;
    const tokens = await readTokens(given.tokens);
    if (tokens.size === 0 && !given.tokens && !given["user-header"] && !given.public)
      throw usageError(
        "Nobody could check. Set PIVOTMARK_TOKEN to a long random string, or give --tokens or --user-header.",
      );
    const signer = given["signing-key"] ? await readSigner(given["signing-key"]) : undefined;
    const files = { ...(await readDetectorOptions(given)), asOf: given["as-of"] };
    const {
      jobs: threads = Math.min(availableParallelism(), DEFAULT_MOST_THREADS),
      timeout: seconds = DEFAULT_TIMEOUT_SECONDS,
    } = given;

    const open = async (passphrase = process.env.PIVOTMARK_PASSPHRASE || undefined): Promise<Checker> => {
      const detector = { ...files, passphrase };
      const model = (this.model ??= await openModel(given, detector, { threads, seconds }));
      const checker = await Checker.open({
        detector,
        model,
        threads,
        timeoutSeconds: seconds,
        sharesWithModel: Boolean(given.model),
        policy: {
          options: { alpha: given.alpha, model: model && { name: model.name, effort: effortOf(given) } },
          pivots: given.pivots,
          profileName: given.profile.map((path) => basename(path)).join(", "),
          signer,
        },
      }).catch(withTokenizerHint);
      this.#unlocked = { passphrase };
      return checker;
    };
    const checker = await (this.#unlocked ? open(this.#unlocked.passphrase) : withPassphrase(open));
    this.access.tokens = tokens;
    const { exposure } = checker.description;
    if (exposure) say(`Warning: ${resultWording()[exposure]}`);
    if ([...tokens.keys()].some((token) => token.length < STRONG_TOKEN_LENGTH))
      say(
        `Warning: a token has under ${STRONG_TOKEN_LENGTH} characters, and could be guessed. Make one with openssl rand -hex 24.`,
      );
    return checker;
  }
}

function checkOptions(given: Given): void {
  checkModelOptions(given);
  if (!given.public && (given["public-quota"] || given["public-total"]))
    throw usageError("--public-quota and --public-total need --public.");
}

function openAudit(path: string | undefined): AuditLog {
  try {
    return path && path !== "-" ? auditFile(path) : auditStream(output);
  } catch (error) {
    throw diskError("write the audit log", path!, error);
  }
}

function cannotListen({ code }: NodeJS.ErrnoException): never {
  const remedy =
    code === "EADDRINUSE"
      ? "The port is in use. Give another --port, or 0 for a free one."
      : `The system refused (${code}). Check --host and --port.`;
  throw new PivotmarkError("cannot-listen", `Cannot listen. ${remedy}`);
}

function notReloaded(error: NodeJS.ErrnoException): void {
  const cause =
    error instanceof PivotmarkError ? error.message : `The system refused (${error.code ?? error.name}).`;
  say(`Not reloaded, so the server goes on as it was. ${cause}`);
}

/** A second signal has its usual effect, and ends the process at once. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}

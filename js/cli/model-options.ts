// The options that name a language model for a second look, which `check`, `serve` and `verify` share.
import type { FileData } from "../bytes.js";
import type { DetectorOptions } from "../detector.js";
import type { Model } from "../model/index.js";
import { decodeProfileFile, isProfileFile } from "../profile/file.js";
import { profileText } from "../profile/text.js";
import { count, usageError, type Values } from "./command.js";
import { readTokenizerFile } from "./disk.js";
import { note, printable, withFraction, wrap } from "./terminal.js";

export const MODEL_OPTIONS = {
  model: {
    value: "FOLDER|FILE",
    help: "A language model on this computer, for a second look at texts that the first leaves open. See pivotmark model.",
  },
  server: {
    value: "URL",
    help: "Your own vLLM or SGLang server, in place of --model. Those texts, and --exclude, are SENT to it.",
  },
  "server-model": { value: "NAME", help: "Which of the server's models. Default: its first." },
  "server-tokenizer": { value: "FILE", help: "That model's tokenizer.json. Default: the profile's." },
} as const;

export const EFFORT_OPTION = {
  value: "TOKENS",
  parse: count,
  help: "How much the model reads for an unmarked text, on average. More finds a few more, and takes longer. Default 60, or 600 with --server.",
} as const;

/** A server reads far faster than this computer, and its hints can turn weaker first looks into finds. */
const SERVER_EFFORT = 600;

export function effortOf({ effort, server }: Given & { effort: number | undefined }): number | undefined {
  return effort ?? (server ? SERVER_EFFORT : undefined);
}

export const SERVER_NOTE = "A server's API key is taken from PIVOTMARK_SERVER_KEY.";

type Given = Values<typeof MODEL_OPTIONS>;

interface Limits {
  threads?: number | undefined;
  /** For each request to a server. */
  seconds?: number | undefined;
}

/** `connectModel` allows no more. */
const LONGEST_REQUEST_SECONDS = 300;

export function checkModelOptions(given: Given): void {
  if (given.model && given.server) throw usageError("Give --model or --server, not both.");
  if (!given.server && (given["server-model"] || given["server-tokenizer"]))
    throw usageError("--server-model and --server-tokenizer need --server.");
}

/** Undefined if none is named. Its code is loaded only now, so that other runs do not pay for it. */
export async function openModel(
  given: Given,
  detector: DetectorOptions,
  { threads, seconds }: Limits = {},
): Promise<Model | undefined> {
  const { model: path, server } = given;
  if (path) {
    const { loadModel } = await import("../model/index.js");
    return withFraction("Loading the model", (onProgress) => loadModel(path, { threads, onProgress }));
  }
  if (!server) return undefined;
  const { connectModel } = await import("../model/node.js");
  const tokenizer = await serverTokenizer(given["server-tokenizer"], detector);
  if (URL.canParse(server)) warnOfSending(new URL(server));
  return connectModel(server, {
    tokenizer,
    model: given["server-model"],
    apiKey: process.env.PIVOTMARK_SERVER_KEY || undefined,
    timeLimitSeconds: seconds && Math.min(seconds, LONGEST_REQUEST_SECONDS),
  });
}

function warnOfSending({ origin, protocol }: URL): void {
  const how = protocol === "http:" ? ", unencrypted" : "";
  note(
    wrap(
      printable(
        `Texts that need a second look, and the text to ignore, are sent to ${origin}${how}. The watermark's key is not.`,
      ),
    ),
  );
}

async function serverTokenizer(
  path: string | undefined,
  { profile, tokenizer, passphrase }: DetectorOptions,
): Promise<FileData> {
  if (path) return readTokenizerFile(path);
  const text = Array.isArray(profile) ? "" : profileText(profile);
  const systems = isProfileFile(text) ? (await decodeProfileFile(text, passphrase)).systems : [{ tokenizer }];
  const [only, ...others] = new Set(systems.map((system) => system.tokenizer));
  if (only && others.length === 0) return only as FileData;
  throw usageError(
    "The profile does not tell which tokenizer the server's model has. Give --server-tokenizer FILE.",
  );
}

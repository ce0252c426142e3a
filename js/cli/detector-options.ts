// The options that name a profile, which `check`, `serve` and `verify` share.
import type { DetectorOptions } from "../detector.js";
import { PivotmarkError } from "../error.js";
import { readPlain, readTokenizerFile, readWhole } from "./disk.js";

export const PROFILE_OPTIONS = {
  profile: {
    value: "FILE",
    multiple: true,
    help: "A saved profile file, or { format, config } as JSON. Repeat the second kind to try several keys.",
  },
  tokenizer: {
    value: "FILE",
    help: "The model's tokenizer.json. A saved profile file and token ids need none.",
  },
} as const;

export async function readDetectorOptions(given: {
  profile: string[];
  tokenizer: string | undefined;
}): Promise<DetectorOptions> {
  // Unparsed, since JSON.parse would round a 64-bit key.
  const readOneOfSeveral = (path: string): Promise<string> =>
    readPlain(path, "profile", "Give it alone, or add the others to it with pivotmark profile save --from.");
  const profile = await (given.profile.length === 1
    ? readWhole(given.profile[0]!, "profile")
    : Promise.all(given.profile.map(readOneOfSeveral)));
  return {
    profile,
    tokenizer: given.tokenizer === undefined ? undefined : await readTokenizerFile(given.tokenizer),
  };
}

/** Rethrows, in the command line's own terms if the tokenizer is missing. */
export function withTokenizerHint(error: unknown): never {
  if ((error as PivotmarkError).code !== "missing-tokenizer") throw error;
  throw new PivotmarkError(
    "missing-tokenizer",
    "Checking a text needs the model's tokenizer. Add --tokenizer tokenizer.json.",
  );
}

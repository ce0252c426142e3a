// A result file carries its own wording, which must be Pivotmark's: otherwise "No watermark found" could be reworded as a find.
import { sha256 } from "../sha256.js";
import { LANGUAGE_NAMES } from "../words/language.js";
import { resultWording } from "../words/result.js";
import type { Wording } from "./v1/record.js";
import RELEASED from "./wordings.json";

const hashOf = (wording: Wording): string => sha256(JSON.stringify(wording ?? null));

/** wordings.json has the hash of each wording that was ever released. A test holds it to listing today's too. */
export function isOurWording(wording: Wording): boolean {
  const current = Object.keys(LANGUAGE_NAMES).map((language) => hashOf(resultWording(language)));
  return [...RELEASED, ...current].includes(hashOf(wording));
}

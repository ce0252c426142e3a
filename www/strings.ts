// The page's language: that of `?lang=` in its address, or else the browser's.
import { describeError } from "../js/words/errors.js";
import { fill } from "../js/words/format.js";
import { type PageStrings, pageStrings } from "../js/words/page-strings.js";
import { SERVER_MODE } from "./server/mode.js";
import { serverWord } from "./server/words.js";

export const STRINGS = pageStrings([
  new URLSearchParams(location.search).get("lang") ?? "",
  ...navigator.languages,
]);

document.documentElement.lang = STRINGS.locale;

// These say where a text goes.
if (SERVER_MODE)
  for (const key of ["privacy", "classLead", "verifyLead"] as const) STRINGS[key] = serverWord(key);

export function say(key: keyof PageStrings, values: Record<string, string | number>): string {
  return fill(STRINGS[key], values, STRINGS.locale);
}

export const reasonOf = (error: unknown): string => describeError(error, STRINGS.locale);

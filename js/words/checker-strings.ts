import { CHECKER as en } from "./en/checker.js";
import { CHECKER as es } from "./es/checker.js";
import { inLanguage, type Languages } from "./language.js";
import { type ReportStrings, reportStrings } from "./report-strings.js";

export type CheckerStrings = ReportStrings & typeof en;

export function checkerStrings(lang?: Languages): CheckerStrings {
  return { ...reportStrings(lang), ...inLanguage({ en, es }, lang) };
}

/** In English, with a report's words. */
export const CHECKER_STRINGS: CheckerStrings = checkerStrings();

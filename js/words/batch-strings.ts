import { BATCH as en } from "./en/batch.js";
import { BATCH as es } from "./es/batch.js";
import { inLanguage, type Languages } from "./language.js";
import { type ReportStrings, reportStrings } from "./report-strings.js";

export type BatchStrings = ReportStrings & typeof en;

export function batchStrings(lang?: Languages): BatchStrings {
  return { ...reportStrings(lang), ...inLanguage({ en, es }, lang) };
}

/** In English, with a report's words. */
export const BATCH_STRINGS: BatchStrings = batchStrings();

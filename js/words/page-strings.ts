import { type BatchStrings, batchStrings } from "./batch-strings.js";
import { PAGE as en } from "./en/page.js";
import { PAGE as es } from "./es/page.js";
import { inLanguage, type Languages } from "./language.js";

export type PageStrings = BatchStrings & typeof en;

export function pageStrings(lang?: Languages): PageStrings {
  return { ...batchStrings(lang), ...inLanguage({ en, es }, lang) };
}

import { REPORT as en } from "./en/report.js";
import { REPORT as es } from "./es/report.js";
import { inLanguage, type Languages } from "./language.js";

export type ReportStrings = typeof en;

export const reportStrings = (lang?: Languages): ReportStrings => inLanguage({ en, es }, lang);

/** Every word of a report, in English. `{name}` is a placeholder. */
export const REPORT_STRINGS: ReportStrings = en;

import type { Verdict } from "../report.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

/** What can become of a document. */
export type RowVerdict = Verdict;

const LABELS = {
  found: "found",
  "not-checked": "notChecked",
  "too-short": "tooShort",
  uncalibrated: "uncalibrated",
  "not-found": "notFound",
} as const satisfies Record<RowVerdict, keyof ReportStrings>;

/** In the order in which they are listed and sorted: those that ask for action come first. */
export const VERDICTS = Object.keys(LABELS) as RowVerdict[];

export const verdictLabel = (verdict: RowVerdict, strings: ReportStrings = REPORT_STRINGS): string =>
  strings[LABELS[verdict]];

/** Beside any other verdict, a p-value would mislead. */
export const hasPValue = (verdict: RowVerdict): boolean => verdict === "found" || verdict === "not-found";

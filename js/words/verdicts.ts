import type { SavedReport, SecondLook, Verdict } from "../report.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

const LABELS = {
  found: "found",
  "not-checked": "notChecked",
  "too-short": "tooShort",
  uncalibrated: "uncalibrated",
  "not-found": "notFound",
} as const satisfies Record<Verdict, keyof ReportStrings>;

/** In the order in which they are listed and sorted: those that ask for action come first. */
export const VERDICTS = Object.keys(LABELS) as Verdict[];

export const verdictLabel = (verdict: Verdict, strings: ReportStrings = REPORT_STRINGS): string =>
  strings[LABELS[verdict]];

/** Beside any other verdict, a p-value would mislead. */
export const hasPValue = (verdict: Verdict): boolean => verdict === "found" || verdict === "not-found";

export const isMissing = (look: SecondLook | undefined): boolean =>
  look?.status === "failed" || look?.status === "wanted";

/** A check that lacks its second look must not pass for a whole one that found nothing. */
export function verdictOf({ verdict, secondLook }: Pick<SavedReport, "verdict" | "secondLook">): Verdict {
  return verdict !== "found" && isMissing(secondLook) ? "not-checked" : verdict;
}

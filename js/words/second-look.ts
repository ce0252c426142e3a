import type { SecondLook } from "../report.js";
import { describeError } from "./errors.js";
import { fill } from "./format.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

const SENTENCES: Record<SecondLook["status"], keyof ReportStrings> = {
  made: "secondLookMade",
  "not-needed": "secondLookNotNeeded",
  skipped: "secondLookSkipped",
  failed: "secondLookMissing",
  wanted: "secondLookMissing",
};

/** Which looks were made, and with which model. Empty if no model stood ready. */
export function describeSecondLook(
  look: SecondLook | undefined,
  strings: ReportStrings = REPORT_STRINGS,
): string {
  if (!look) return "";
  const { model, status, partial, code, reason } = look;
  return [
    fill(strings[SENTENCES[status]] ?? strings.secondLookMissing, { model }, strings.locale),
    partial && strings.secondLookPartial,
    reason && describeError({ code, message: reason }, strings.locale),
  ]
    .filter(Boolean)
    .join(" ");
}

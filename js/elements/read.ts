// What the report element is given, checked so that a bad input gives an error and never a wrong picture.
import { PivotmarkError } from "../error.js";
import { isReportOf, reportFromJSON, reportToJSON, type SavedReport } from "../report.js";
import type { Span } from "./spans.js";

const invalid = (): PivotmarkError =>
  new PivotmarkError("invalid-report", "This report’s tokens or passages are damaged. Save it again.");

/** The `{ report, text }` of a server-rendered page. */
export function readEmbedded(json: string): { report: unknown; text?: unknown } {
  try {
    const { report, text } = JSON.parse(json);
    return { report: report ?? {}, text };
  } catch {
    const message =
      'The embedded report is not JSON. Write { "report": …, "text": … }, with each < as \\u003c.';
    throw new PivotmarkError("invalid-report", message);
  }
}

export function readReport(given: unknown): SavedReport {
  const live = given as SavedReport;
  const report = ArrayBuffer.isView(live.tokens?.start) ? checkSummary(live) : reportFromJSON(live);
  const { start, end, status, ...others } = report.tokens;
  const { y, mass } = report.nullLaw;
  const isSound =
    [end, status, ...Object.values(others)].every((column) => column?.length === start.length) &&
    start.every((at, i) => at <= end[i]! && (i === 0 || (at >= start[i - 1]! && end[i]! >= end[i - 1]!))) &&
    y.length >= 2 &&
    y.length === mass.length &&
    report.log10P <= 0 &&
    spansOf(report).every((span) => span.start >= 0 && span.start <= span.end);
  if (!isSound) throw invalid();
  return report;
}

/** Without a hash to tell by, a text must at least hold all of the report's offsets, and no words beyond them. */
export function fitsText(report: SavedReport, text: unknown): text is string {
  const end = spansOf(report).reduce((last, span) => Math.max(last, span.end), report.tokens.end.at(-1) ?? 0);
  if (typeof text !== "string" || end > text.length) return false;
  return isReportOf(report, text) ?? !/(?!\p{DI})[\p{L}\p{N}]/u.test(text.slice(end));
}

function spansOf({ passages, repairs }: SavedReport): Span[] {
  return [...passages, ...repairs.flatMap((repair) => repair.places)];
}

/** Puts a live report through the checks of a saved one, without copying its tokens. */
function checkSummary(report: SavedReport): SavedReport {
  const none = new Uint32Array();
  reportFromJSON(
    reportToJSON({ ...report, tokens: { id: none, start: none, end: none, status: new Uint8Array() } }),
  );
  return report;
}

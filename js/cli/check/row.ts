import type { Findings, ResultRow } from "../../batch/row.js";
import type { ReportJSON } from "../../report.js";
import { withoutBackticks } from "../plain.js";

export interface Label extends Pick<ResultRow, "name" | "student"> {
  /** Its path without the folders that all share. It names the result file. */
  shortName?: string | undefined;
  /** What in its record was not used. They go to standard error. */
  warnings?: string[];
}

export interface Row extends Label, Findings {
  /** Why it was not checked. It decides the exit code. */
  code?: string;
  /** With `--results`: the file's contents until it is saved, and then its path. */
  html?: string | undefined;
  resultFile?: string;
  /** With `--report`. */
  report?: ReportJSON;
  text?: string | undefined;
}

/** The fields that are for the run itself, and are not printed. */
export const UNPRINTED = { shortName: undefined, warnings: undefined, code: undefined, html: undefined };

export function notChecked(label: Label, { code, message }: { code: string; message: string }): Row {
  return { ...label, verdict: "not-checked", reason: withoutBackticks(message), code };
}

/** A path that gave nothing to read. */
export const unopened = (name: string, message: string): Row =>
  notChecked({ name }, { code: "unopened", message });

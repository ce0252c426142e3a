import type { ResultRow } from "../../files/index.js";
import type { RowVerdict } from "../../words/verdicts.js";

export interface Row extends ResultRow {
  verdict: RowVerdict;
  /** Why it was not checked. It decides the exit code, and is not printed. */
  code?: string;
  /** What in its record was not used. They go to standard error. */
  warnings?: string[];
}

export type Label = Pick<Row, "name" | "student" | "warnings">;

export function notChecked(label: Label, { code, message }: { code: string; message: string }): Row {
  return { ...label, verdict: "not-checked", reason: message, code };
}

/** A path that gave nothing to read. */
export const unopened = (name: string, message: string): Row =>
  notChecked({ name }, { code: "unopened", message });

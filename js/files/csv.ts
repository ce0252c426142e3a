import { stringify, type Options } from "csv-stringify/browser/esm/sync";
import type { ResultRow } from "../batch/row.js";

export type { ResultRow };

/** New ones go last, so that the others keep their places. */
const COLUMNS: (keyof ResultRow | "model")[] = [
  "name",
  "student",
  "verdict",
  "pValue",
  "log10P",
  "scoredTokens",
  "reason",
  "system",
  "words",
  "passageWords",
  "passages",
  "ignoredWords",
  "leftOut",
  "profile",
  "profileId",
  "secondLook",
  "model",
];

/** A p-value beside these verdicts would read as a result. */
const WITHOUT_P_VALUE = ["too-short", "not-checked"];

/** Excel turns numbers much below this into 0 or into text. `log10P` keeps the true size. */
const SMALLEST_EXCEL_NUMBER = 1e-307;

/** Where Excel splits at semicolons, a cell also starts after one, or after a line end inside quotes. */
const INNER_FORMULA = /(^ +|[;\r\n][ \t"]*)(?=[=+@-])/g;

const OPTIONS: Options = {
  columns: COLUMNS,
  record_delimiter: "windows",
  quoted_match: /[;\r\n]/,
  escape_formulas: true,
  cast: {
    string: (value) => value.replace(INNER_FORMULA, "$1'"),
    number: (value) => ({ value: String(value), escape_formulas: false }),
  },
};

/** The start of a CSV file: the byte-order mark that tells Excel it is UTF-8, and the column names. */
export const CSV_HEADER = `\uFEFF${COLUMNS.join(",")}\r\n`;

/** One row with its line end, to write after `CSV_HEADER`. */
export function toCsvLine({ pValue, log10P, secondLook, ...row }: ResultRow): string {
  const figures = !WITHOUT_P_VALUE.includes(row.verdict) && {
    pValue: typeof pValue === "number" ? Math.max(pValue, SMALLEST_EXCEL_NUMBER) : undefined,
    log10P,
  };
  return stringify(
    [{ ...row, ...figures, secondLook: secondLook?.status, model: secondLook?.model }],
    OPTIONS,
  );
}

/** A whole CSV file that opens in Excel, and in which no name is a formula. */
export function toCsv(rows: Iterable<ResultRow>): string {
  return CSV_HEADER + Array.from(rows, toCsvLine).join("");
}

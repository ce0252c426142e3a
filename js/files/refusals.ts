import { PivotmarkError } from "../error.js";
import { REFUSALS, TYPE_ADVICE } from "../words/en/errors.js";

export type RefusalCode = keyof typeof REFUSALS;

export function refusal(code: RefusalCode, cause?: unknown): PivotmarkError {
  return new PivotmarkError(code, REFUSALS[code], { cause });
}

const ADVICE: [RegExp, string][] = [
  [/^\.(pp[st][xm]?|odp|key)$/, TYPE_ADVICE.slides],
  [/^\.(xls[xm]?|ods|numbers|csv)$/, TYPE_ADVICE.spreadsheet],
  [/^\.ipynb$/, TYPE_ADVICE.notebook],
  [/^\.tex$/, TYPE_ADVICE.latex],
];

export function unsupportedType(extension: string): PivotmarkError {
  const advice = ADVICE.find(([pattern]) => pattern.test(extension))?.[1];
  return new PivotmarkError("unsupported-type", advice ?? REFUSALS["unsupported-type"]);
}

/** Waits for a module that is loaded on first use. */
export function unlessUnavailable<T>(loading: Promise<T>): Promise<T> {
  return loading.catch((error: unknown) => {
    throw refusal("reader-unavailable", error);
  });
}

/** Keeps a refusal as it is, and gives any other failure the code that fits where it happened. */
export function asRefusal(error: unknown, code: RefusalCode): PivotmarkError {
  return error instanceof PivotmarkError ? error : refusal(code, error);
}

// The optional folder of test data beside the checkout.
import { join } from "node:path";
import { ROOT } from "./shell.js";

export const DATA_FOLDER = join(ROOT, "..", "shared");

/** The reason that a test gives, in Rust's `ignore` and in node:test's `skip`. */
export const NEEDS_DATA = "needs ../shared";

/** The lines in which cargo or node reports a test as skipped for lack of data. */
export function skippedForData(output) {
  const marks = [`ignored, ${NEEDS_DATA}`, `# ${NEEDS_DATA}`];
  return output.split("\n").filter((line) => marks.some((mark) => line.includes(mark)));
}

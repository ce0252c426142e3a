import { LIMITS } from "../limits.js";
import { refusal } from "./refusals.js";

/** Readers call this as text grows. A UTF-16 length is never more than the size in UTF-8, so it serves too. */
export function assertTextFits(size: number): void {
  if (size > LIMITS.textBytes) throw refusal("text-too-long");
}

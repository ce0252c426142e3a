// JavaScript's values on their way into Rust, which checks their ranges.
import { PivotmarkError } from "./error.js";
import { LIMITS } from "./limits.js";

export type Numbers = ArrayLike<number> | ArrayLike<bigint>;

type TypeName = "string" | "number" | "any";

/** Refuses an unknown option or one of the wrong type, and drops the unset ones. */
export function checkOptions<T extends object>(
  options: T | undefined,
  types: Record<keyof T, TypeName>,
): Partial<T> {
  const invalid = (message: string): PivotmarkError => new PivotmarkError("invalid-option", message);
  if (typeof (options ?? {}) !== "object") throw invalid("Give the options as an object.");
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of given) {
    if (!Object.hasOwn(types, name)) {
      throw invalid(`The option "${name}" is unknown. Use one of: ${Object.keys(types).join(", ")}.`);
    }
    const type = types[name as keyof T];
    if (type !== "any" && typeof value !== type) throw invalid(`\`${name}\` must be a ${type}.`);
  }
  return Object.fromEntries(given) as Partial<T>;
}

export function checkText(text: unknown, name = "The text"): string {
  if (typeof text !== "string")
    throw new PivotmarkError("invalid-text", `${name} must be a string. Decode it first.`);
  // Rust counts the bytes. This only saves copying a text that cannot fit.
  if (text.length > LIMITS.textBytes) {
    throw new PivotmarkError("too-large", `${name} is over the limit of 16 MB. Check it in parts.`);
  }
  return text;
}

/** Anything in the list that is not a number becomes NaN. */
export function toFloats(list: Numbers | undefined, name: string, code: string): Float64Array {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && "length" in list)) {
    throw new PivotmarkError(code, `\`${name}\` must be an array or a typed array of numbers.`);
  }
  if (list.length > LIMITS.textBytes) {
    throw new PivotmarkError(
      "too-large",
      `\`${name}\` is over the limit of 16,777,216 entries. Check it in parts.`,
    );
  }
  const floats = new Float64Array(list.length);
  for (let index = 0; index < floats.length; index++) {
    const value: unknown = list[index];
    floats[index] = typeof value === "number" ? value : typeof value === "bigint" ? Number(value) : NaN;
  }
  return floats;
}

/** Lists of `[id, logprob]`. A missing list becomes an empty one. */
export function toTopLogprobs(lists: unknown): [number, number][][] {
  const refuse = (): never => {
    const message =
      "`topLogprobs` must have a list of [id, logprob] pairs for each token, or null where unknown.";
    throw new PivotmarkError("invalid-option", message);
  };
  const toPair = (pair: unknown): [number, number] => {
    const [given, logprob] = Array.isArray(pair) ? (pair as unknown[]) : [];
    const id = typeof given === "bigint" ? Number(given) : given;
    // JSON writes -Infinity as null.
    if (typeof id !== "number" || id >>> 0 !== id || !(typeof logprob === "number" || logprob === null))
      return refuse();
    return [id, logprob ?? -Infinity];
  };
  const each = <T>(list: unknown, convert: (item: unknown) => T): T[] =>
    Array.isArray(list) ? Array.from(list, convert) : refuse();
  return each(lists, (list) => each(list ?? [], toPair));
}

// Progress, cancelling and taking turns.
import { checkOptions } from "../arguments.js";
import { PivotmarkError } from "../error.js";

export interface Steering {
  /** Aborting rejects the call at once, with the code `aborted`. */
  signal?: AbortSignal;
  /** Told the share that is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** `checkOptions`, for options that also steer. @internal */
export function checkSteered<T extends Steering>(
  options: T | undefined,
  types: Record<Exclude<keyof T, keyof Steering>, "string" | "number" | "any">,
): Partial<T> {
  const given = checkOptions(options, { ...types, signal: "any", onProgress: "any" } as Record<
    keyof T,
    "any"
  >);
  if (given.signal !== undefined && !(given.signal instanceof AbortSignal))
    throw new PivotmarkError("invalid-option", "`signal` must be an AbortSignal.");
  if (given.onProgress !== undefined && typeof given.onProgress !== "function")
    throw new PivotmarkError("invalid-option", "`onProgress` must be a function.");
  return given;
}

/** @internal */
export function stopIfAborted(signal: AbortSignal | undefined): void {
  if (!signal?.aborted) return;
  const error = new PivotmarkError("aborted", "The call was cancelled.", { cause: signal.reason });
  throw Object.assign(error, { name: "AbortError" });
}

/** @internal */
export function checkCount(name: string, count: number, most: number): number {
  if (Number.isInteger(count) && count >= 1 && count <= most) return count;
  throw new PivotmarkError("invalid-option", `\`${name}\` must be a whole number from 1 to ${most}.`);
}

/** Lends out a few of something, such as threads, to jobs in the order in which they ask. @internal */
export class Lender<T> {
  /** The last returned is the next lent, so the rest stay untouched until they are needed. */
  readonly #free: T[];
  readonly #waiting = new Set<(item: T) => void>();

  constructor(items: readonly T[]) {
    this.#free = [...items];
  }

  async use<R>(job: (item: T) => Promise<R>, signal: AbortSignal): Promise<R> {
    signal.throwIfAborted();
    const item = this.#free.length > 0 ? this.#free.pop()! : await this.#wait(signal);
    try {
      return await job(item);
    } finally {
      const [next] = this.#waiting;
      if (next) next(item);
      else this.#free.push(item);
    }
  }

  #wait(signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const lend = (item: T): void => (this.#waiting.delete(lend), resolve(item));
      this.#waiting.add(lend);
      signal.addEventListener("abort", () => (this.#waiting.delete(lend), reject(signal.reason)));
    });
  }
}

// The model's own WebAssembly. Each thread has one instance of it.
import { PivotmarkError } from "../error.js";

/** @internal */
export * as wasm from "../generated/pivotmark_model.js";

/** Calls into Rust, and turns whatever it throws into a `PivotmarkError`. */
export function rust<T>(action: () => T): T {
  try {
    return action();
  } catch (cause) {
    const { code, message = "" } = cause as Partial<PivotmarkError>;
    if (typeof code === "string") throw new PivotmarkError(code, message);
    throw new PivotmarkError("crashed", "The model stopped, perhaps for lack of memory.", { cause });
  }
}

// Kept apart from the bindings, so that a worker's script has no copy of the wasm file.
import gzippedInBase64 from "../generated/pivotmark_model.wasm.gz";
import { compile } from "../wasm.js";
import { wasm } from "./bindings.js";

let started: Promise<WebAssembly.Module> | undefined;

/** Readies the bindings on this thread, and gives the module for workers. */
export function startModule(): Promise<WebAssembly.Module> {
  return (started ??= (async () => {
    const module = await compile(gzippedInBase64);
    wasm.initSync({ module });
    return module;
  })());
}

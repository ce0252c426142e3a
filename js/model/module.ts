// Kept apart from the bindings, so that a worker's script has no copy of the wasm file.
import { fromBase64, gunzip } from "../bytes.js";
import { compiledModule } from "../engine.js";
import gzippedInBase64 from "../generated/pivotmark_model.wasm.gz";
import { wasm } from "./bindings.js";

let started: Promise<WebAssembly.Module> | undefined;

/** Readies the bindings on this thread, and gives the module for workers. */
export function startModule(): Promise<WebAssembly.Module> {
  return (started ??= (async () => {
    // The core tokenizes, and it explains the failure where WebAssembly cannot run.
    await compiledModule();
    const module = await WebAssembly.compile(await gunzip(fromBase64(gzippedInBase64)));
    wasm.initSync({ module });
    return module;
  })());
}

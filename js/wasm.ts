import { fromBase64, gunzip } from "./bytes.js";
import { PivotmarkError } from "./error.js";

/** Compiles a wasm file that is inlined in the package. */
export function compile(gzippedInBase64: string): Promise<WebAssembly.Module> {
  return gunzip(fromBase64(gzippedInBase64))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((cause: unknown) => {
      const remedy = "Use a current browser, and allow 'wasm-unsafe-eval' in the content security policy.";
      throw new PivotmarkError("no-webassembly", `WebAssembly with SIMD cannot run here. ${remedy}`, {
        cause,
      });
    });
}

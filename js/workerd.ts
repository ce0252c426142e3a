// The main entry under Cloudflare's workerd, which compiles no WebAssembly from bytes and wants a file to import.
import module from "./pivotmark.wasm";
import { useModule } from "./engine.js";

useModule(module);

export * from "./index.js";

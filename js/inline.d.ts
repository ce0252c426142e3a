// Modules that scripts/bundle.js makes.

declare module "inline:version" {
  const version: string;
  export default version;
}

declare module "inline:wasm" {
  const gzippedInBase64: string;
  export default gzippedInBase64;
}

declare module "inline:bindings" {
  export default function createBindings(): typeof import("./generated/pivotmark.js");
}

declare module "inline:wasm:*" {
  const gzippedInBase64: string;
  export default gzippedInBase64;
}

declare module "inline:bindings:pivotmark_document" {
  export default function createBindings(): typeof import("./generated/pivotmark_document.js");
}

/** `inline:worker:./entry.ts` is that entry, bundled as the source of a classic script. */
declare module "inline:worker:*" {
  const source: string;
  export default source;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** Only for workerd, which imports the file as a compiled module. */
declare module "*/pivotmark.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

/** The suffix gives the importer its own copy. A shared one would put SHA-512 into every entry that needs SHA-256. */
declare module "@noble/hashes/sha2.js?apart" {
  export { sha512 } from "@noble/hashes/sha2.js";
}

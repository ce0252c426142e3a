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

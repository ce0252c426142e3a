// The layout's own WebAssembly, which is a tenth of the detector's size.
import createBindings from "inline:bindings:pivotmark_document";
import wasm from "inline:wasm:pivotmark_document";
import type { Document } from "../document.js";
import { PivotmarkError } from "../error.js";
import { compile } from "../wasm.js";
import type { Blocks } from "./blocks.js";
import { refusal } from "./refusals.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Each document gets a new instance, so that a large one's memory goes with it. */
export async function layOutInRust(blocks: Blocks): Promise<Document> {
  const bindings = createBindings();
  await bindings.default({ module_or_path: await (compiled ??= compile(wasm)) });
  let document: Document | undefined;
  try {
    document = bindings.layOut(blocks) as Document | undefined;
  } catch (error) {
    throw refusal("text-too-long", error);
  }
  if (!document) throw new PivotmarkError("invalid-option", "The blocks are not as a reader gives them.");
  return document;
}

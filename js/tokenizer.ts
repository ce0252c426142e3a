import { checkText } from "./arguments.js";
import { type FileData, isFileData, toBytes } from "./bytes.js";
import { disposable, type Resource } from "./disposable.js";
import { Engine, Handle } from "./engine.js";
import { PivotmarkError } from "./error.js";
import type * as Wasm from "./generated/pivotmark.js";
import { LIMITS } from "./limits.js";

/** A loaded tokenizer.json, for several detectors to share. They keep working after it is disposed of. */
export interface Tokenizer extends Resource {
  /** One more than its largest id. */
  readonly size: number;
  /** The ids of a text, with no special tokens added. */
  encode(text: string): Uint32Array;
}

const handles = new WeakMap<object, Handle<Wasm.Tokenizer>>();

/** Loads a tokenizer.json, given as bytes or text. */
export async function loadTokenizer(json: FileData): Promise<Tokenizer> {
  const handle = readTokenizer(await Engine.create(), json);
  const encode = (text: string): Uint32Array => handle.use((tokenizer) => tokenizer.encode(checkText(text)));
  const tokenizer = disposable({ size: handle.use((loaded) => loaded.size()), encode }, () => handle.free());
  handles.set(tokenizer, handle);
  return tokenizer;
}

/** @internal */
export function handleOf(tokenizer: unknown): Handle<Wasm.Tokenizer> | undefined {
  return handles.get(tokenizer as object);
}

/** @internal */
export function readTokenizer(engine: Engine, json: unknown): Handle<Wasm.Tokenizer> {
  const bytes = tokenizerBytes(json);
  return new Handle("tokenizer", engine, (bindings) => new bindings.Tokenizer(bytes));
}

/** @internal */
export function tokenizerBytes(json: unknown): Uint8Array<ArrayBuffer> {
  if (!isFileData(json)) {
    throw new PivotmarkError("invalid-tokenizer", "Give the contents of tokenizer.json, as bytes or text.");
  }
  checkTokenizerSize(typeof json === "string" ? json.length : json.byteLength);
  return toBytes(json);
}

/** @internal */
export function checkTokenizerSize(bytes: number): void {
  if (bytes > LIMITS.tokenizerBytes) {
    throw new PivotmarkError("too-large", "The tokenizer is over the limit of 64 MB. Pick tokenizer.json.");
  }
}

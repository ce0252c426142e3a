// Finds a model's files in whatever the caller has: a path, picked files or bytes.
import { type Bytes, type FileData, isFileData, toBytes, toText } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { LIMITS } from "../limits.js";

/**
 * A packed model, or the hub's files: a list of `File`s, or their contents by name. In Node, a string is the path
 * of a packed model or of a folder.
 */
export type ModelFiles =
  string | Blob | Uint8Array | ArrayBuffer | Iterable<File> | Readonly<Record<string, Blob | FileData>>;

/** All of a model but its weights. A packed file stores this object, so its fields keep their names. */
export interface Description {
  name?: string;
  config: string;
  tokenizer: string;
  tokenizerConfig: string;
  chatTemplate?: string;
}

/** Read in pieces, and only when needed. */
export type Contents = Blob | Bytes;

export interface Found {
  weights: Contents;
  /** A packed file holds its own. */
  description?: Description;
}

const WEIGHTS = "model.safetensors";
const NEEDED = ["config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS];
const TEMPLATE = "chat_template.jinja";

const invalid = (message: string): PivotmarkError => new PivotmarkError("invalid-model", message);

export async function findFiles(files: ModelFiles): Promise<Found> {
  if (typeof files === "string") return atPath(files);
  if (isContents(files)) return { weights: toContents(files) };
  if (typeof files === "object" && files !== null) {
    if (Symbol.iterator in files) {
      const picked = [...files];
      if (picked.every((file) => file instanceof File)) return amongPicked(picked);
    } else if (Object.values(files).every(isContents)) {
      return inFolder(new Map(Object.entries(files).map(([name, data]) => [name, toContents(data)])));
    }
  }
  throw invalid(`Give a packed model, or the files ${NEEDED.join(", ")}.`);
}

export const sizeOf = (contents: Contents): number =>
  contents instanceof Blob ? contents.size : contents.length;

/** A copy, which may be moved to a worker. */
export async function readRange(contents: Contents, start: number, end: number): Promise<Bytes> {
  if (!(contents instanceof Blob)) return new Uint8Array(contents.subarray(start, end));
  try {
    return new Uint8Array(await contents.slice(start, end).arrayBuffer());
  } catch {
    throw invalid(
      "A file of the model cannot be read. It may have been moved or changed. Load the model again.",
    );
  }
}

const isContents = (data: unknown): data is Blob | FileData => data instanceof Blob || isFileData(data);

const toContents = (data: Blob | FileData): Contents => (data instanceof Blob ? data : toBytes(data));

async function atPath(path: string): Promise<Found> {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) throw invalid("Only Node reads a model from a path. Give its files, as picked or fetched.");
  const { join, resolve, sep } = process.getBuiltinModule("node:path");
  const open = async (file: string): Promise<Blob> => {
    // `openAsBlob` does not say why it fails.
    fs.accessSync(file, fs.constants.R_OK);
    return fs.openAsBlob(file);
  };
  const folder = new Map<string, Contents>();
  try {
    if (!fs.statSync(path).isDirectory()) return { weights: await open(path) };
    for (const name of fs.readdirSync(path).filter((name) => /\.(json|jinja|safetensors)$/.test(name)))
      folder.set(name, await open(join(path, name)));
  } catch (error) {
    const { code } = error as { code?: string };
    throw invalid(`The model cannot be opened (${code}). Give the path of its folder or of its packed file.`);
  }
  // The hub's own cache keeps a model in models--OWNER--NAME/snapshots/COMMIT.
  const names = resolve(path).split(sep);
  return inFolder(folder, names.at(-2) === "snapshots" ? names.at(-3)?.split("--").at(-1) : names.at(-1));
}

async function amongPicked(files: File[]): Promise<Found> {
  const [first] = files;
  if (first && files.length === 1) return { weights: first };
  const pathOf = (file: File): string[] => (file.webkitRelativePath || file.name).split("/");
  // A file at the top of a folder wins over its namesake further down.
  const deepestFirst = [...files].sort((a, b) => pathOf(b).length - pathOf(a).length);
  const byName = new Map(deepestFirst.map((file) => [file.name, file]));
  const weights = byName.get(WEIGHTS);
  return inFolder(byName, weights && pathOf(weights).at(-2));
}

async function inFolder(folder: Map<string, Contents>, name?: string): Promise<Found> {
  if (!folder.has(WEIGHTS) && folder.has(`${WEIGHTS}.index.json`)) {
    const message =
      "This model's weights are in several files, and Pivotmark reads one. Use SmolLM2-135M-Instruct.";
    throw new PivotmarkError("unsupported-model", message);
  }
  const missing = NEEDED.filter((file) => !folder.has(file));
  if (missing.length > 0) throw invalid(`The model lacks ${missing.join(", ")}. Download all of its folder.`);

  const text = async (file: string): Promise<string> => {
    const contents = folder.get(file)!;
    if (sizeOf(contents) > LIMITS.tokenizerBytes)
      throw new PivotmarkError("too-large", `The model's ${file} is over the limit of 64 MB.`);
    return toText(await readRange(contents, 0, sizeOf(contents)));
  };
  const description = {
    name,
    config: await text("config.json"),
    tokenizer: await text("tokenizer.json"),
    tokenizerConfig: await text("tokenizer_config.json"),
    chatTemplate: folder.has(TEMPLATE) ? await text(TEMPLATE) : undefined,
  };
  return { weights: folder.get(WEIGHTS)!, description };
}

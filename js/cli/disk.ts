// The files that options name: profiles, tokenizers, samples and the like.
import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, rename, rm, stat, writeFile } from "node:fs/promises";
import { arrayBuffer } from "node:stream/consumers";
import { toText } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { LIMITS } from "../limits.js";
import { megabytes } from "../words/format.js";
import { isProfileFile } from "../profile/file.js";

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder. Check the path.",
  ENOTDIR: "Part of the path is not a folder. Check the path.",
  EISDIR: "It is a folder. Name a file.",
  EACCES: "Permission is denied. Check who may use it.",
  EPERM: "Permission is denied. Check who may use it.",
  ELOOP: "It is a link that leads back to itself. Name the file itself.",
  ENAMETOOLONG: "The path is too long. Check the path.",
  ENOSPC: "The disk is full. Free some space.",
  EDQUOT: "The disk quota is used up. Free some space.",
  EFBIG: "The file is over the size that the system allows. Raise that limit, or use another disk.",
  EEXIST: "It already exists. Name another file, or add --force to replace it.",
};

/** The cause of a failed system call, and its remedy. */
export function causeOf(error: unknown): string {
  const { code = "unknown error" } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? `The system refused (${code}). Check the path and the disk.`;
}

export function diskError(action: string, path: string, error: unknown): PivotmarkError {
  if (error instanceof PivotmarkError) return error;
  // Settings are sometimes typed where their file's name belongs.
  const shown = /[{"=]|[\da-f]{9}|\d,\s*\d/i.test(path) ? "" : ` "${path}"`;
  return new PivotmarkError("disk", `Cannot ${action}${shown}. ${causeOf(error)}`);
}

/** A whole file, or standard input for "-". `role` names it in errors. */
export async function readWhole(path: string, role: string, limit = LIMITS.fileBytes): Promise<Buffer> {
  const tooLarge = new PivotmarkError(
    "too-large",
    `The ${role} is over the limit of ${megabytes(limit)}. Check that it is the right file.`,
  );
  try {
    if (path !== "-" && (await stat(path)).size > limit) throw tooLarge;
    // A pipe has no size until it ends.
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of path === "-"
      ? process.stdin
      : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      if ((length += chunk.length) > limit) throw tooLarge;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw diskError(`read the ${role}`, path, error);
  }
}

/** A tokenizer.json, or the one that a GGUF model's start stands for. */
export async function readTokenizerFile(path: string): Promise<Uint8Array> {
  // A pipe can be read only once, and JSON need not wait for the code that reads GGUF.
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile() || path.endsWith(".json")) return readWhole(path, "tokenizer", LIMITS.tokenizerBytes);
  const slice = (start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> } => ({
    arrayBuffer: () => arrayBuffer(createReadStream(path, { start, end: Math.max(end - 1, start) })),
  });
  try {
    return await (await import("../setup.js")).readTokenizerFile({ size: found.size, slice });
  } catch (error) {
    throw diskError("read the tokenizer", path, error);
  }
}

/** Settings as unparsed text, in a place where a saved profile file does not belong. */
export async function readPlain(path: string, role: string, remedy: string): Promise<string> {
  const text = toText(await readWhole(path, role));
  if (!isProfileFile(text)) return text;
  throw new PivotmarkError("invalid-profile", `${path} is a saved profile file. ${remedy}`);
}

/** Names the file in an error about its contents. */
export function naming(path: string): (error: PivotmarkError) => never {
  return ({ code, message }) => {
    throw new PivotmarkError(code, `${path}: ${message}`);
  };
}

/** Refuses a taken name now, before any question is asked or any long work is done. */
export function refuseTaken(path: string, force: boolean): void {
  if (!force && existsSync(path)) throw diskError("write", path, { code: "EEXIST" });
}

/** Writes the whole file or nothing. */
export async function writeWhole(
  path: string,
  data: string | AsyncIterable<Uint8Array>,
  { force, mode }: { force: boolean; mode?: number },
): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(temporary, data, { flag: "wx", mode, flush: true });
    // Claims the name, which may have been taken since.
    if (!force) await (await open(path, "wx", mode)).close();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw diskError("write", path, error);
  }
}

/** What it returns writes a file for its owner alone. */
export function keyFileWriter(path: string, force: boolean): (text: string) => Promise<void> {
  if (path === "-")
    throw new PivotmarkError("invalid-option", "--out must name a file, since it holds a key.");
  refuseTaken(path, force);
  return (text) => writeWhole(path, text, { force, mode: 0o600 });
}

// From the files on disk to the pieces of work, each a document or a batch of lines.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { PivotmarkError } from "../../error.js";
import { studentOf } from "../../files/names.js";
import { labelSubmissions } from "../../files/roster.js";
import { type Input, listSubmissions } from "../../files/submissions.js";
import { causeOf, readWhole } from "../disk.js";
import { type Batch, batchesOf } from "./lines.js";
import { type Label, notChecked, type Row, unopened } from "./row.js";
import { type DiskFile, walk } from "./walk.js";

/** A file, standard input under the name that it goes by, or the row of a path that cannot be read. */
export type Source = Readable | Row;

/** `label` is its student or, if none is named, its path without the folders that all share. */
type Readable = (DiskFile | { name: string; path?: undefined }) & { label?: string };

export type Work = { label: Label; bytes: Uint8Array } | Batch | Row;

const STDIN = "stdin";

export async function findSources(paths: string[], stdinName = STDIN): Promise<Source[]> {
  const sources: Source[] = [];
  const seen = new Map<string, string>();
  for (const path of paths) {
    if (path === "-") sources.push({ name: stdinName });
    else for await (const source of walk(Buffer.from(path), seen)) sources.push(source);
  }
  const files = sources.filter((source): source is Readable => !("verdict" in source));
  labelSubmissions(files).forEach((label, index) => (files[index]!.label = label));
  return sources;
}

export function isLines(source: Source): boolean {
  return (
    !("verdict" in source) &&
    (/\.(jsonl|ndjson)$/i.test(source.name) || (!source.path && source.name === STDIN))
  );
}

export async function* workOf(source: Source): AsyncGenerator<Work> {
  if ("verdict" in source) return yield source;
  const { name, path } = source;
  try {
    if (isLines(source)) return yield* batchesOf(name, path ? createReadStream(path) : process.stdin);
    const input = source.path
      ? inputOf(source)
      : new File([(await readWhole("-", "input")) as BlobPart], name);
    for await (const { bytes, code, reason, ...listed } of listSubmissions([input])) {
      const label = labelOf(listed, source);
      if (!bytes) yield notChecked(label, { code, message: reason });
      else
        yield await bytes().then(
          (read) => ({ label, bytes: read }),
          (error: PivotmarkError) => refused(label, error),
        );
    }
  } catch (error) {
    yield unopened(name, error instanceof PivotmarkError ? error.message : causeOf(error));
  }
}

/** Each file is listed by itself. Only its label knows of the others, such as a second student of the same name. */
function labelOf({ name, student }: Label, { name: path, label = path }: Readable): Label {
  const owner = studentOf(path);
  if (owner) return { name, student: student === owner ? label : student };
  return { name, student, shortName: label + name.slice(path.length) };
}

/** The system's own cause says more than "could not be opened". */
function refused(label: Label, error: PivotmarkError): Row {
  const isDisk = error.code === "unreadable-file";
  return isDisk
    ? { ...label, ...unopened(label.name, causeOf(error.cause ?? {})) }
    : notChecked(label, error);
}

function inputOf({ name, path, size }: DiskFile): Input {
  const read = async (start: number, end: number): Promise<ArrayBuffer> =>
    new Uint8Array(end > start ? await buffer(createReadStream(path, { start, end: end - 1 })) : []).buffer;
  return { name, size, slice: (start, end) => ({ arrayBuffer: () => read(start, end) }) };
}

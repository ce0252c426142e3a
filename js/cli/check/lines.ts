// Cuts a stream into batches of whole lines. Decoding and parsing are left to the workers.
import { LIMITS } from "../../limits.js";
import { megabytes } from "../../words/format.js";
import { notChecked, type Row } from "./row.js";

export interface Batch {
  /** The stream's name. */
  source: string;
  /** The number of its first line, from 1. */
  line: number;
  bytes: Uint8Array;
}

const NEWLINE = 0x0a;

const TOO_LONG = {
  code: "too-large",
  message: `This line is over the limit of ${megabytes(LIMITS.fileBytes)}. Put one record on each line, and split long texts.`,
};

export const nameOf = ({ source, line }: Omit<Batch, "bytes">): string => `${source}:${line}`;

/** Each line of a batch as a batch of its own. */
export function* linesOf({ source, line, bytes }: Batch): Generator<Batch> {
  for (let start = 0; start < bytes.length; line++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    yield { source, line, bytes: bytes.subarray(start, end) };
    start = end;
  }
}

/** A batch is whatever has arrived, so a slow stream gets each answer at once. An over-long line is dropped as it is read. */
export async function* batchesOf(source: string, stream: AsyncIterable<Buffer>): AsyncGenerator<Batch | Row> {
  let line = 1;
  let open: Buffer[] = [];
  let openLength = 0;

  function* close(rest: Buffer): Generator<Batch | Row> {
    if (openLength > LIMITS.fileBytes) yield notChecked({ name: nameOf({ source, line: line++ }) }, TOO_LONG);
    const bytes = Buffer.concat([...open, rest]);
    if (bytes.length > 0) yield { source, line, bytes };
    for (let at = 0; (at = bytes.indexOf(NEWLINE, at) + 1);) line++;
    [open, openLength] = [[], 0];
  }
  function extend(piece: Buffer): void {
    if ((openLength += piece.length) > LIMITS.fileBytes) open = [];
    else open.push(piece);
  }

  for await (const chunk of stream) {
    const [first, last] = [chunk.indexOf(NEWLINE) + 1, chunk.lastIndexOf(NEWLINE) + 1];
    if (first > 0) {
      extend(chunk.subarray(0, first));
      yield* close(chunk.subarray(first, last));
    }
    extend(chunk.subarray(last));
  }
  yield* close(Buffer.alloc(0));
}

import { LIMITS } from "../limits.js";
import {
  extensionOf,
  formatByName,
  formatOf,
  HEAD_BYTES,
  packageKindOf,
  refusalByName,
  signatureOf,
  ZIP_SIGNATURE,
} from "./file-types.js";
import { isLitter, isReceipt } from "./names.js";
import { LARGEST_BARE_RECEIPT, typedAnswerIn } from "./receipts.js";
import { asRefusal, refusal } from "./refusals.js";
import { Roster, uniqueNamer } from "./roster.js";
import { assertUnpackable, listZip, peekEntry, unzipEntry, type ByteSource, type ZipEntry } from "./zip.js";

/** A named file that is read on demand. A browser's `File` is one, and so is `fs.openAsBlob` given a name. */
export interface Input {
  name: string;
  /** Set by a browser on the files of a chosen folder, and then used as the name. */
  webkitRelativePath?: string;
  size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

type Outcome =
  | {
      /** Reads the file into a buffer of its own. Rejects with a `PivotmarkError` if it cannot. */
      bytes(): Promise<Uint8Array>;
      code?: undefined;
      reason?: undefined;
    }
  | { bytes?: undefined; code: string; reason: string };

/** One document: a way to its bytes, or why it is not checked. No two of a listing have the same name. */
export type Submission = { name: string; student?: string } & Outcome;

/** A file that was given, or that was found in an archive. */
interface Candidate {
  name: string;
  source: ByteSource;
  /** Throws if it is already known that `bytes` would fail. */
  assertReadable?(): void;
  /** Enough of its start to tell its type. */
  head(): Promise<Uint8Array>;
  bytes(): Promise<Uint8Array>;
}

/** Lists every document in the inputs, zips included, in order. It reads only the start of a file, and only if the name leaves a doubt. */
export async function* listSubmissions(
  inputs: Iterable<Input> | AsyncIterable<Input>,
): AsyncGenerator<Submission> {
  const uniqueName = uniqueNamer();
  const roster = new Roster();
  if ("length" in inputs)
    for (const input of inputs as Iterable<Input>) roster.learn(candidateOf(input).name);
  for await (const input of inputs) {
    const file = candidateOf(input);
    if (isLitter(file.name)) continue;
    roster.learn(file.name);
    for await (const [name, outcome] of expand(file, 0, { filesLeft: LIMITS.archiveFiles }, roster)) {
      const student = roster.studentOf(name);
      yield { name: uniqueName(name), ...(student && { student }), ...outcome };
    }
  }
}

function candidateOf(input: Input): Candidate {
  const read = async (start: number, end: number): Promise<Uint8Array> => {
    try {
      return new Uint8Array(await input.slice(start, end).arrayBuffer());
    } catch (error) {
      throw refusal("unreadable-file", error);
    }
  };
  return {
    name: input.webkitRelativePath || input.name,
    source: { size: input.size, read },
    head: () => read(0, Math.min(HEAD_BYTES, input.size)),
    bytes: () => read(0, input.size),
  };
}

/** `budget` is shared with the archives inside an archive, so that nesting cannot multiply the limit. */
async function* expand(
  file: Candidate,
  depth: number,
  budget: { filesLeft: number },
  roster: Roster,
): AsyncGenerator<[string, Outcome]> {
  let members: Candidate[];
  try {
    file.assertReadable?.();
    if (roster.isListing(file.name) || (await isBareReceipt(file))) return;
    const entries = await entriesIfArchive(file);
    if (!entries) {
      if (file.source.size === 0) throw refusal("empty-file");
      if (file.source.size > LIMITS.fileBytes) throw refusal("file-too-large");
      return yield [file.name, { bytes: file.bytes }];
    }
    if (depth === LIMITS.archiveDepth) throw refusal("archive-too-deep");
    members = membersOf(file, entries);
    if (members.length === 0) throw refusal("empty-archive");
    if (members.length > budget.filesLeft) throw refusal("too-many-files");
    budget.filesLeft -= members.length;
  } catch (error) {
    const { code, message } = asRefusal(error, "unreadable-file");
    return yield [file.name, { code, reason: message }];
  }
  for (const { name } of members) roster.learn(name);
  for (const member of members) yield* expand(member, depth + 1, budget, roster);
}

async function isBareReceipt({ name, source, head }: Candidate): Promise<boolean> {
  if (!isReceipt(name)) return false;
  const answer = typedAnswerIn(new TextDecoder().decode(await head()));
  return answer === undefined ? source.size <= LARGEST_BARE_RECEIPT : answer === "";
}

/** Gives nothing for a document, and throws the refusal for a file that is neither. */
async function entriesIfArchive({ name, source, head }: Candidate): Promise<ZipEntry[] | undefined> {
  if (formatByName(name)) return undefined;
  const start = await head();
  const extension = extensionOf(name);
  if (!signatureOf(start).startsWith(ZIP_SIGNATURE)) {
    try {
      formatOf(name, start);
      return undefined;
    } catch (error) {
      // A zip may be empty, or start with a program that unpacks it.
      if (extension !== ".zip") throw error;
    }
  }
  const entries = (await listZip(source)).filter((entry) => !isLitter(entry.name));
  const kind = packageKindOf(entries.map((entry) => entry.name));
  if (kind === "document") return undefined;
  // Many programs keep their files in zips of their own, which hold no hand-ins.
  if (kind || (extension && extension !== ".zip")) throw kind ?? refusalByName(name);
  return entries;
}

function membersOf(archive: Candidate, entries: ZipEntry[]): Candidate[] {
  // Only the inner zip in use stays unpacked, however many submissions the caller holds on to.
  let unpacked: { owner: unknown; bytes: Promise<Uint8Array> } | undefined;
  return entries.map((entry) => {
    const bytes = (): Promise<Uint8Array> => unzipEntry(archive.source, entry);
    const read = async (start: number, end: number): Promise<Uint8Array> => {
      if (unpacked?.owner !== entry) unpacked = { owner: entry, bytes: bytes() };
      return (await unpacked.bytes).subarray(start, end);
    };
    return {
      name: `${archive.name}/${entry.name}`,
      source: { size: entry.size, read },
      assertReadable: () => assertUnpackable(entry),
      head: () => peekEntry(archive.source, entry, HEAD_BYTES),
      bytes,
    };
  });
}

import { LIMITS } from "../limits.js";
import { extensionOf, formatOf } from "./file-types.js";
import { isLitter, studentOf } from "./names.js";
import { asRefusal, refusal } from "./refusals.js";
import { assertUnpackable, listZip, unzipEntry, type ByteSource } from "./zip.js";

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
  bytes(): Promise<Uint8Array>;
}

/** Lists every document in the inputs, zips included, in order and without reading any of them. */
export async function* listSubmissions(
  inputs: Iterable<Input> | AsyncIterable<Input>,
): AsyncGenerator<Submission> {
  const uniqueName = uniqueNamer();
  for await (const input of inputs) {
    const file = candidateOf(input);
    if (isLitter(file.name)) continue;
    for await (const [name, outcome] of expand(file, 0, { filesLeft: LIMITS.archiveFiles })) {
      const student = studentOf(name);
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
    bytes: () => read(0, input.size),
  };
}

/** `budget` is shared with the archives inside an archive, so that nesting cannot multiply the limit. */
async function* expand(
  file: Candidate,
  depth: number,
  budget: { filesLeft: number },
): AsyncGenerator<[string, Outcome]> {
  let members: Candidate[];
  try {
    file.assertReadable?.();
    if (extensionOf(file.name) !== ".zip") {
      assertDocument(file);
      return yield [file.name, { bytes: file.bytes }];
    }
    if (depth === LIMITS.archiveDepth) throw refusal("archive-too-deep");
    members = await membersOf(file);
    if (members.length === 0) throw refusal("empty-archive");
    if (members.length > budget.filesLeft) throw refusal("too-many-files");
    budget.filesLeft -= members.length;
  } catch (error) {
    const { code, message } = asRefusal(error, "unreadable-file");
    return yield [file.name, { code, reason: message }];
  }
  for (const member of members) yield* expand(member, depth + 1, budget);
}

function assertDocument({ name, source }: Candidate): void {
  formatOf(name);
  if (source.size === 0) throw refusal("empty-file");
  if (source.size > LIMITS.fileBytes) throw refusal("file-too-large");
}

async function membersOf(archive: Candidate): Promise<Candidate[]> {
  // Only the inner zip in use stays unpacked, however many submissions the caller holds on to.
  let unpacked: { owner: unknown; bytes: Promise<Uint8Array> } | undefined;
  const entries = (await listZip(archive.source)).filter(({ name }) => !isLitter(name));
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
      bytes,
    };
  });
}

/** Gives a second "essay.docx" the name "essay (2).docx". */
function uniqueNamer(): (name: string) => string {
  const copies = new Map<string, number>();
  return (name) => {
    const stemLength = name.length - extensionOf(name).length;
    let unique = name;
    let copy = copies.get(name) ?? 1;
    while (copies.has(unique)) unique = `${name.slice(0, stemLength)} (${++copy})${name.slice(stemLength)}`;
    copies.set(unique, 1).set(name, copy);
    return unique;
  };
}

import CRC32 from "crc-32";
import { Inflate } from "fflate";
import { LIMITS } from "../limits.js";
import { asRefusal, refusal } from "./refusals.js";

// Zip libraries either need the whole archive in memory and trust its sizes, or cost milliseconds for
// each entry. So the directory is read here, and only the inflating and the checksum are theirs.

/** Bytes that can be read a range at a time. */
export interface ByteSource {
  size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface ZipEntry {
  name: string;
  /** The unpacked size that the directory claims. `unzipEntry` holds the data to it. */
  size: number;
  packedSize: number;
  method: number;
  encrypted: boolean;
  crc: number;
  /** The entry's own stretch of the archive. Nothing else is read for it, so entries cannot share data. */
  start: number;
  end: number;
}

const SIGNATURE = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LENGTH = { local: 30, central: 46, end: 22, zip64Locator: 20, zip64End: 56 };
const EXTRA = { zip64: 0x0001, unicodePath: 0x7075 };
const STORED = 0;
const DEFLATED = 8;
const MAX_FIELD = 0xffff;
const IN_ZIP64 = 0xffffffff;
/** Room for the most files allowed, with long names, their folders and their litter. */
const MAX_DIRECTORY_BYTES = LIMITS.archiveFiles * 2048;
/** Deflate expands about 1,000 times at most, so one step overshoots a false size by 16 MB at most. */
const INFLATE_STEP = 2 ** 14;
/** Real deflate data gives output at least once for each stored block, which is at most 64 kB. */
const MAX_IDLE_STEPS = 8;

const utf8 = new TextDecoder();
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const uint64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

export function memorySource(bytes: Uint8Array): ByteSource {
  return { size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}

/** The files of a zip, without its folders. Reads only the directory. */
export async function listZip(source: ByteSource): Promise<ZipEntry[]> {
  try {
    const { start, size } = await locateDirectory(source);
    if (start + size > source.size) throw refusal("damaged-archive");
    if (size > MAX_DIRECTORY_BYTES) throw refusal("too-many-files");
    const entries = await parseDirectory(await source.read(start, start + size));
    let next = start;
    for (const entry of entries.toSorted((a, b) => b.start - a.start)) {
      entry.end = next;
      next = Math.min(next, entry.start);
    }
    return entries.filter(({ name }) => !name.endsWith("/"));
  } catch (error) {
    throw asRefusal(error, "damaged-archive");
  }
}

async function locateDirectory(source: ByteSource): Promise<{ start: number; size: number }> {
  const tailStart = Math.max(0, source.size - LENGTH.zip64Locator - LENGTH.end - MAX_FIELD);
  const tail = viewOf(await source.read(tailStart, source.size));
  let end = tail.byteLength - LENGTH.end;
  while (end >= 0 && tail.getUint32(end, true) !== SIGNATURE.end) end--;
  if (end < 0) throw refusal("damaged-archive");

  const locator = end - LENGTH.zip64Locator;
  if (locator < 0 || tail.getUint32(locator, true) !== SIGNATURE.zip64Locator) {
    return { size: tail.getUint32(end + 12, true), start: tail.getUint32(end + 16, true) };
  }
  const at = uint64(tail, locator + 8);
  if (at > source.size) throw refusal("damaged-archive");
  const record = viewOf(await source.read(at, at + LENGTH.zip64End));
  return { size: uint64(record, 40), start: uint64(record, 48) };
}

async function parseDirectory(directory: Uint8Array): Promise<ZipEntry[]> {
  const view = viewOf(directory);
  const entries: ZipEntry[] = [];
  for (let at = 0; at < directory.length;) {
    if (view.getUint32(at, true) !== SIGNATURE.central) throw refusal("damaged-archive");
    const nameEnd = at + LENGTH.central + view.getUint16(at + 28, true);
    const extraEnd = nameEnd + view.getUint16(at + 30, true);
    const extra = directory.subarray(nameEnd, extraEnd);
    const unicodeName = extraField(extra, EXTRA.unicodePath)?.subarray(5);
    const name = await decodeName(unicodeName ?? directory.subarray(at + LENGTH.central, nameEnd));
    const entry: ZipEntry = {
      name: name.replaceAll("\\", "/"),
      encrypted: (view.getUint16(at + 8, true) & 1) === 1,
      method: view.getUint16(at + 10, true),
      crc: view.getInt32(at + 16, true),
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      start: view.getUint32(at + 42, true),
      end: 0,
    };
    const wideFields = (["size", "packedSize", "start"] as const).filter((key) => entry[key] === IN_ZIP64);
    const zip64 = extraField(extra, EXTRA.zip64);
    if (zip64) wideFields.forEach((key, index) => (entry[key] = uint64(viewOf(zip64), 8 * index)));
    entries.push(entry);
    at = extraEnd + view.getUint16(at + 32, true);
  }
  return entries;
}

function extraField(extra: Uint8Array, id: number): Uint8Array | undefined {
  const view = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length;) {
    const end = at + 4 + view.getUint16(at + 2, true);
    if (view.getUint16(at, true) === id) return extra.subarray(at + 4, end);
    at = end;
  }
  return undefined;
}

/** The format allows UTF-8 and code page 437. Its flag cannot tell which: macOS writes UTF-8 without it. */
async function decodeName(bytes: Uint8Array): Promise<string> {
  const name = utf8.decode(bytes);
  return name.includes("\uFFFD") ? (await import("iconv-lite")).default.decode(bytes, "cp437") : name;
}

/** Throws the refusal that the directory alone shows for an entry. */
export function assertUnpackable(entry: ZipEntry): void {
  if (entry.encrypted) throw refusal("locked-archive");
  if (Math.max(entry.size, entry.packedSize) > LIMITS.fileBytes) throw refusal("file-too-large");
  if (entry.method !== STORED && entry.method !== DEFLATED) throw refusal("unsupported-archive");
  if (entry.start + LENGTH.local + entry.packedSize > entry.end) throw refusal("damaged-archive");
}

/** An entry's bytes, in a buffer of their own. */
export function unzipEntry(source: ByteSource, entry: ZipEntry): Promise<Uint8Array> {
  return withPacked(source, entry, entry.packedSize, (packed) => {
    const bytes = entry.method === STORED ? new Uint8Array(packed) : inflateUpTo(packed, entry.size);
    if (bytes.length !== entry.size || CRC32.buf(bytes) !== entry.crc) throw refusal("damaged-archive");
    return bytes;
  });
}

/** An entry's first bytes, unchecked, without unpacking the rest. */
export function peekEntry(source: ByteSource, entry: ZipEntry, length: number): Promise<Uint8Array> {
  // A deflate block's code tables take a few hundred bytes, and a byte at most 15 bits.
  return withPacked(source, entry, Math.min(entry.packedSize, 3 * length), (packed) => {
    let start = packed;
    if (entry.method === DEFLATED) new Inflate((chunk) => (start = chunk)).push(packed);
    return start.slice(0, length);
  });
}

async function withPacked(
  source: ByteSource,
  entry: ZipEntry,
  packedLength: number,
  unpack: (packed: Uint8Array) => Uint8Array,
): Promise<Uint8Array> {
  assertUnpackable(entry);
  try {
    const longest = LENGTH.local + 2 * MAX_FIELD + packedLength;
    const record = await source.read(entry.start, Math.min(entry.end, entry.start + longest));
    const header = viewOf(record);
    if (header.getUint32(0, true) !== SIGNATURE.local) throw refusal("damaged-archive");
    const dataStart = LENGTH.local + header.getUint16(26, true) + header.getUint16(28, true);
    return unpack(record.subarray(dataStart, dataStart + packedLength));
  } catch (error) {
    throw asRefusal(error, "damaged-archive");
  }
}

function inflateUpTo(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let written = 0;
  let idleSteps = 0;
  const inflater = new Inflate((chunk) => {
    idleSteps = chunk.length > 0 ? 0 : idleSteps + 1;
    if (written + chunk.length > size || idleSteps > MAX_IDLE_STEPS) throw refusal("damaged-archive");
    bytes.set(chunk, written);
    written += chunk.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    inflater.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
  }
  return bytes.subarray(0, written);
}

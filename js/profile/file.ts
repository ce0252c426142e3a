// The profile file that an operator hands to teachers. docs/profile-file.md specifies it.
import { type FileData, fromBase64, gunzip, gzip, toBase64, toBytes, toText } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { LIMITS } from "../limits.js";
import { type Period, periodOf } from "./dates.js";
import { lock, type Locked, unlock } from "./lock.js";
import type { Profile } from "./text.js";

const VERSION = 1;

/** One key of one model. */
export interface System extends Period {
  /** Its `name` tells it from the file's other systems. */
  profile: Profile;
  /** The model's tokenizer.json. */
  tokenizer: FileData;
  /** A text that this system marked. It is checked again whenever the file is loaded. */
  sample: string;
}

export interface ProfileFile {
  name: string;
  systems: System[];
}

interface Contents {
  systems: (Omit<System, "tokenizer"> & { tokenizer: number })[];
  tokenizers: string[];
}

type Stored = { version: number; name: string } & (Contents | { locked: Locked });

/** True of a truncated one too, so that it gets the right error. */
export function isProfileFile(text: string): boolean {
  return /"pivotmark"\s*:(?!\s*"report")/.test(text);
}

/** The profiles' decimal keys must be strings. */
export async function encodeProfileFile(
  { name, systems }: ProfileFile,
  passphrase?: string,
): Promise<string> {
  const packed = await Promise.all(
    systems.map(async (system) => toBase64(await gzip(toBytes(system.tokenizer)))),
  );
  const tokenizers = [...new Set(packed)];
  const contents: Contents = {
    systems: systems.map(({ profile, from, until, sample }, index) => ({
      profile,
      from,
      until,
      sample,
      tokenizer: tokenizers.indexOf(packed[index]!),
    })),
    tokenizers,
  };
  const body = passphrase ? { locked: await lock(toBytes(JSON.stringify(contents)), passphrase) } : contents;
  const text = `${JSON.stringify({ pivotmark: "profile", version: VERSION, name, ...body }, null, 1)}\n`;
  if (text.length > LIMITS.fileBytes) {
    throw new PivotmarkError(
      "too-large",
      "The profile file would be over the limit of 100 MB. Use fewer models.",
    );
  }
  return text;
}

/** Systems that share a tokenizer get the same array. */
export async function decodeProfileFile(text: string, passphrase?: string): Promise<ProfileFile> {
  try {
    const stored = JSON.parse(text.trim()) as Stored;
    if (stored.version > VERSION) {
      const message = `This profile file has format version ${Number(stored.version)}, from a newer Pivotmark. Update Pivotmark.`;
      throw new PivotmarkError("newer-version", message);
    }
    if (stored.version !== VERSION || typeof stored.name !== "string")
      throw new TypeError("No version or name.");
    const contents =
      "locked" in stored ? (JSON.parse(toText(await unlock(stored.locked, passphrase))) as Contents) : stored;
    return { name: stored.name, systems: await unpack(contents) };
  } catch (error) {
    if (error instanceof PivotmarkError) throw error;
    // No cause: a parser's message can quote the key.
    throw new PivotmarkError(
      "damaged-profile",
      "This profile file is damaged or incomplete. Ask for a new copy.",
    );
  }
}

async function unpack({ systems, tokenizers }: Contents): Promise<System[]> {
  const unpacked: Uint8Array[] = [];
  let room = 2 * LIMITS.fileBytes;
  for (const packed of tokenizers) {
    unpacked.push(await gunzip(fromBase64(packed), Math.min(room, LIMITS.tokenizerBytes)));
    room -= unpacked.at(-1)!.length;
  }
  if (systems.length === 0) throw new TypeError("No systems.");
  return systems.map(({ profile, tokenizer: index, sample, ...dates }) => {
    const [tokenizer, period] = [unpacked[index], periodOf(dates)];
    if (!tokenizer || !profile || typeof sample !== "string" || !period)
      throw new TypeError("An incomplete system.");
    return { profile, tokenizer, sample, ...period };
  });
}

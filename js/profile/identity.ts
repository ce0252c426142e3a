// What tells two profile files of one name apart. docs/results.md specifies it.
import CRC32 from "crc-32";
import { toBytes } from "../bytes.js";
import { sha256 } from "../sha256.js";
import type { ProfileFile } from "./file.js";

const GROUPS = 5;

/**
 * Such as "7f3a-91c2-0be4-55d1-c80a". It covers all that decides a p-value, and not the names or the lock.
 *
 * A plain hash of a short key could be searched, so the marked samples salt it. They are as secret as the keys,
 * and whoever has one can test keys on it anyway. Plain settings have no such salt, and so no identity.
 */
export function identityOf({ systems }: ProfileFile): string {
  const parts = systems.map(({ sample, profile: { format, config }, tokenizer }) => [
    sample,
    format,
    Object.entries({ ...config }).sort(([a], [b]) => (a < b ? -1 : 1)),
    // Hashing many megabytes would slow every start.
    CRC32.buf(toBytes(tokenizer)) >>> 0,
  ]);
  return sha256(JSON.stringify(parts)).match(/.{4}/g)!.slice(0, GROUPS).join("-");
}

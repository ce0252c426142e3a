import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** In hexadecimal, and of a text's UTF-8. The platform's own is asynchronous, and absent on plain http. */
export function sha256(data: string | Uint8Array): string {
  return bytesToHex(digest(typeof data === "string" ? new TextEncoder().encode(data) : data));
}

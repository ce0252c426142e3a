// A server's signature, which stands after a result file's </html>. docs/results.md specifies it.
import { hashes, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js?apart";
import { type Bytes, fromBase64, toBase64, toBytes } from "../bytes.js";
import { PivotmarkError } from "../error.js";

/** Both in base64. */
export interface Signature {
  publicKey: string;
  value: string;
}

const LINE = /\n<!-- pivotmark-signature ed25519 ([\w+/]{43}=) ([\w+/]{86}==) -->$/;
const LINE_LENGTH = 200;

/** RFC 8410: these 12 bytes come before the 32 of every Ed25519 public key in PEM form. */
const PEM = /-----BEGIN PUBLIC KEY-----\s*MCowBQYDK2VwAyEA([\w+/]{43}=)\s*-----END PUBLIC KEY-----/g;

/** The prefix keeps a signature that the key made for another purpose from passing as a result's. */
export const signedBytes = (fingerprint: string): Bytes => toBytes(`pivotmark-result 1 ${fingerprint}`);

export const signatureLine = ({ publicKey, value }: Signature): string =>
  `\n<!-- pivotmark-signature ed25519 ${publicKey} ${value} -->`;

export function splitSignature(file: string): { html: string; signature?: Signature } {
  const [line, publicKey = "", value = ""] = LINE.exec(file.slice(-LINE_LENGTH)) ?? [];
  return line ? { html: file.slice(0, -line.length), signature: { publicKey, value } } : { html: file };
}

/** Whether the key that it names made it. That says nothing of whose key it is. */
export function isSignatureOf({ publicKey, value }: Signature, fingerprint: string): boolean {
  hashes.sha512 = sha512;
  try {
    // Base64 has spare bits, in which a change would otherwise pass.
    if (toBase64(fromBase64(value)) !== value || toBase64(fromBase64(publicKey)) !== publicKey) return false;
    return verify(fromBase64(value), signedBytes(fingerprint), fromBase64(publicKey), { zip215: false });
  } catch {
    return false;
  }
}

/** Every key in a PEM text, as a signature names it. */
export function publicKeysIn(pem: string): string[] {
  const keys = Array.from(pem.matchAll(PEM), ([, key]) => key!);
  if (keys.length > 0) return keys;
  const message =
    "This is not an Ed25519 public key in PEM form. Give the .pub file that the school publishes.";
  throw new PivotmarkError("invalid-key", message);
}

// A passphrase lock: PBKDF2 with SHA-256, then AES-256-GCM.
import { type Bytes, fromBase64, toBase64, toBytes } from "../bytes.js";
import { PivotmarkError } from "../error.js";

export interface Locked {
  iterations: number;
  salt: string;
  iv: string;
  data: string;
}

/** OWASP's figure for PBKDF2 with SHA-256. A file may ask for more, but not for enough to hang the page. */
const ITERATIONS = 600_000;
const MAX_ITERATIONS = 10_000_000;

async function deriveKey(passphrase: string, salt: Bytes, iterations: number): Promise<CryptoKey> {
  if (!crypto.subtle) {
    throw new PivotmarkError(
      "insecure-page",
      "Passphrases work only on a page from https, localhost or a file.",
    );
  }
  // Keyboards differ in how they send an accent.
  const secret = await crypto.subtle.importKey("raw", toBytes(passphrase.normalize()), "PBKDF2", false, [
    "deriveKey",
  ]);
  const derivation = { name: "PBKDF2", hash: "SHA-256", salt, iterations };
  return crypto.subtle.deriveKey(derivation, secret, { name: "AES-GCM", length: 256 }, false, [
    "encrypt",
    "decrypt",
  ]);
}

export async function lock(plain: Bytes, passphrase: string): Promise<Locked> {
  const [salt, iv] = [crypto.getRandomValues(new Uint8Array(16)), crypto.getRandomValues(new Uint8Array(12))];
  const key = await deriveKey(passphrase, salt, ITERATIONS);
  const data = toBytes(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plain));
  return { iterations: ITERATIONS, salt: toBase64(salt), iv: toBase64(iv), data: toBase64(data) };
}

export async function unlock(locked: Locked, passphrase: string | undefined): Promise<Bytes> {
  if (!passphrase)
    throw new PivotmarkError("passphrase-needed", "This profile is locked. Give its passphrase.");
  if (!(locked.iterations <= MAX_ITERATIONS)) throw new RangeError("Too many iterations.");
  const [iv, data] = [fromBase64(locked.iv), fromBase64(locked.data)];
  const key = await deriveKey(passphrase, fromBase64(locked.salt), locked.iterations);
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, data).then(toBytes, () => {
    const message =
      "That passphrase does not open this profile. Try again; if it is right, the file is damaged.";
    throw new PivotmarkError("wrong-passphrase", message);
  });
}

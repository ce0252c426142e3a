// A record into a result file, and out of one that is whole.
import { type FileData, fromBase64, toBase64, toBytes, toText } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { LIMITS } from "../limits.js";
import { sha256 } from "../sha256.js";
import type { Languages } from "../words/language.js";
import { type VerifyStrings, verifyStrings } from "../words/result.js";
import { layOut, type Seal } from "./v1/layout.js";
import { isRecord, type ResultRecord } from "./v1/record.js";
import { isSignatureOf, publicKeysIn, signatureLine, signedBytes, splitSignature } from "./signature.js";
import { isOurWording } from "./wordings.js";

export interface OpenedResult {
  record: ResultRecord;
  /** The SHA-256 of the record, which decides every byte of the file. */
  fingerprint: string;
  /** If it is signed: the public key that did it, in base64. Anyone can sign with a key of their own. */
  signedBy?: string;
}

const VERSION = 1;
/** The version is named within this much of the start. */
const HEAD_LENGTH = 1024;
const VERSION_TAG = /<meta\s+name="pivotmark-result"\s+content="(\d{1,9})"/;
const RECORD_TAG = /<meta\s+name="pivotmark-record"\s+content="([\w+/=]*)"/;

export function sealOf(record: ResultRecord): Seal {
  const json = toBytes(JSON.stringify(record));
  return { encoded: toBase64(json), fingerprint: sha256(json) };
}

/** Whether this is meant as a result file, even a damaged one. */
export const isResultFile = (file: FileData): boolean => VERSION_TAG.test(toText(file.slice(0, HEAD_LENGTH)));

/** The record of a result file. It throws unless the file is whole and shows exactly what it records. */
export function openResult(file: FileData, { lang }: { lang?: Languages } = {}): OpenedResult {
  const refusal = (code: string, cause: keyof VerifyStrings): PivotmarkError =>
    new PivotmarkError(code, verifyStrings(lang)[cause]);
  if ((typeof file === "string" ? file.length : file.byteLength) > LIMITS.fileBytes) {
    throw refusal("too-large", "tooLarge");
  }
  // Mail and version control change these, and no browser shows them.
  const { html, signature } = splitSignature(toText(file).replace(/\r\n?/g, "\n").trim());
  const version = Number(VERSION_TAG.exec(html)?.[1]);
  if (version > VERSION) throw refusal("newer-version", "newerVersion");
  if (version !== VERSION) throw refusal("invalid-result", "notAResult");
  if (!html.includes("</html>")) throw refusal("changed-result", "cutShort");

  const stored = unseal(RECORD_TAG.exec(html)?.[1] ?? "");
  if (!stored) throw refusal("changed-result", "damagedRecord");
  const { record, fingerprint } = stored;
  if (!isOurWording(record.wording)) throw refusal("changed-result", "unknownWording");
  if (html !== laidOut(record, stored)) throw refusal("changed-result", "showsOtherwise");
  if (!signature) return { record, fingerprint };
  if (!isSignatureOf(signature, fingerprint)) throw refusal("changed-result", "brokenSignature");
  return { record, fingerprint, signedBy: signature.publicKey };
}

/** Adds a signature to a new file. `sign` holds the private half of `publicKey`, which is in PEM form. */
export function signResult(file: string, publicKey: string, sign: (bytes: Uint8Array) => Uint8Array): string {
  const fingerprint = sha256(fromBase64(RECORD_TAG.exec(file)![1]!));
  const value = toBase64(sign(signedBytes(fingerprint)));
  return `${file.trimEnd()}${signatureLine({ publicKey: publicKeysIn(publicKey)[0]!, value })}\n`;
}

function unseal(encoded: string): (Seal & OpenedResult) | undefined {
  try {
    const json = fromBase64(encoded);
    const record = JSON.parse(toText(json)) as ResultRecord;
    // Base64 has spare bits, in which a change would otherwise pass.
    return isRecord(record) ? { record, encoded: toBase64(json), fingerprint: sha256(json) } : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if the record asks for a sentence that its wording lacks. */
function laidOut(record: ResultRecord, stored: Seal): string | undefined {
  try {
    return layOut(record, stored).trim();
  } catch {
    return undefined;
  }
}

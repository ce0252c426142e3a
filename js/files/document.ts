import { LIMITS } from "../limits.js";
import { formatOf, type Format } from "./file-types.js";
import { asRefusal, refusal } from "./refusals.js";
import { assertTextFits } from "./text-limit.js";

type Reader = (bytes: Uint8Array, name: string) => string | Promise<string>;

const READERS: Record<Format, () => Promise<Reader>> = {
  office: async () => (await import("./readers/office.js")).readOffice,
  pdf: async () => (await import("./pdf/read.js")).readPdf,
  rtf: async () => (await import("./readers/rtf.js")).readRtf,
  html: async () => (await import("./readers/html.js")).readHtml,
  text: async () => (await import("./readers/text.js")).readText,
};

/** Renaming a file does not convert it, so its first bytes overrule its extension. */
const SIGNATURES: [string, Format][] = [
  ["%PDF-", "pdf"],
  ["{\\rtf", "rtf"],
  ["PK\x03\x04", "office"],
];

/**
 * The text of a document, as near as its format allows to what was typed or pasted into it.
 * Rejects with a `PivotmarkError` whose message gives the reason and the remedy.
 */
export async function readDocument(name: string, bytes: Uint8Array): Promise<string> {
  const named = formatOf(name);
  if (bytes.length === 0) throw refusal("empty-file");
  if (bytes.length > LIMITS.fileBytes) throw refusal("file-too-large");

  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const format = SIGNATURES.find(([signature]) => head.startsWith(signature))?.[1] ?? named;
  const read = await READERS[format]().catch((error: unknown) => {
    throw refusal("reader-unavailable", error);
  });
  try {
    const text = await read(bytes, name);
    if (!/\S/.test(text)) throw refusal("empty-file");
    assertTextFits(text.length);
    assertTextFits(new TextEncoder().encode(text).length);
    return text;
  } catch (error) {
    throw asRefusal(error, "damaged-file");
  }
}

import { LIMITS } from "../limits.js";
import { formatOf, type Format } from "./file-types.js";
import { asRefusal, refusal } from "./refusals.js";
import { assertTextFits } from "./text-limit.js";

type Reader = (bytes: Uint8Array, name: string) => string | Promise<string>;

/** The three sets of libraries that documents need. `text` also reads .html and .rtf. */
export type ReaderName = "office" | "pdf" | "text";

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
  const readers = { office: readOfficeDocument, pdf: readPdfDocument, text: readTextDocument };
  return readers[readerOf(name, bytes)](name, bytes);
}

/** Which of the next three reads a document. A bundle that imports only one of them leaves the others out. */
export function readerOf(name: string, bytes: Uint8Array): ReaderName {
  const format = trueFormatOf(name, bytes);
  return format === "office" || format === "pdf" ? format : "text";
}

export function readOfficeDocument(name: string, bytes: Uint8Array): Promise<string> {
  return readWith(name, bytes, async () => (await import("./readers/office.js")).readOffice);
}

export function readPdfDocument(name: string, bytes: Uint8Array): Promise<string> {
  return readWith(name, bytes, async () => (await import("./pdf/read.js")).readPdf);
}

export function readTextDocument(name: string, bytes: Uint8Array): Promise<string> {
  return readWith(name, bytes, async (format) => {
    if (format === "rtf") return (await import("./readers/rtf.js")).readRtf;
    if (format === "html") return (await import("./readers/html.js")).readHtml;
    return (await import("./readers/text.js")).readText;
  });
}

function trueFormatOf(name: string, bytes: Uint8Array): Format {
  const named = formatOf(name);
  if (bytes.length === 0) throw refusal("empty-file");
  if (bytes.length > LIMITS.fileBytes) throw refusal("file-too-large");
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  return SIGNATURES.find(([signature]) => head.startsWith(signature))?.[1] ?? named;
}

async function readWith(
  name: string,
  bytes: Uint8Array,
  load: (format: Format) => Promise<Reader>,
): Promise<string> {
  const read = await load(trueFormatOf(name, bytes)).catch((error: unknown) => {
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

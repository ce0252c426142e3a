// The first step of reading, which needs no WebAssembly. Each reader loads on first use.
import { LIMITS } from "../limits.js";
import { hasText, type Blocks } from "./blocks.js";
import { formatOf, type Format } from "./file-types.js";
import { isReceipt } from "./names.js";
import { typedAnswerIn } from "./receipts.js";
import { asRefusal, refusal, unlessUnavailable } from "./refusals.js";

type Reader = (bytes: Uint8Array, name: string) => Blocks | Promise<Blocks>;

/** The three sets of libraries that documents need. `text` also reads .html and .rtf. */
export type ReaderName = "office" | "pdf" | "text";

/** Which of the next three reads a document. A bundle that imports only one of them leaves the others out. */
export function readerOf(name: string, bytes: Uint8Array): ReaderName {
  const format = checkedFormatOf(name, bytes);
  return format === "office" || format === "pdf" ? format : "text";
}

export function readOfficeBlocks(name: string, bytes: Uint8Array): Promise<Blocks> {
  return readWith(name, bytes, async () => (await import("./readers/office.js")).readOffice);
}

export function readPdfBlocks(name: string, bytes: Uint8Array): Promise<Blocks> {
  return readWith(name, bytes, async () => (await import("./pdf/read.js")).readPdf);
}

export function readTextBlocks(name: string, bytes: Uint8Array): Promise<Blocks> {
  return readWith(name, bytes, async (format) => {
    if (format === "rtf") return (await import("./readers/rtf.js")).readRtf;
    const { decodeText } = await import("./readers/text.js");
    if (format === "text") return () => readPlainText(decodeText(bytes), name);
    if (format === "web-archive") return (await import("./readers/web-archive.js")).readWebArchive;
    const { readHtml } = await import("./readers/html.js");
    return () => readHtml(decodeText(bytes), name);
  });
}

async function readPlainText(text: string, name: string): Promise<Blocks> {
  const answer = isReceipt(name) ? typedAnswerIn(text) : undefined;
  return answer?.startsWith("<") ? readHtmlBlocks(answer) : { text: answer ?? text, unread: [] };
}

/** The blocks of HTML in a string, such as the clipboard's. */
export async function readHtmlBlocks(html: string): Promise<Blocks> {
  if (html.length > LIMITS.fileBytes) throw refusal("file-too-large");
  return (await unlessUnavailable(import("./readers/html.js"))).readHtml(html);
}

function checkedFormatOf(name: string, bytes: Uint8Array): Format {
  const format = formatOf(name, bytes);
  if (bytes.length === 0) throw refusal("empty-file");
  if (bytes.length > LIMITS.fileBytes) throw refusal("file-too-large");
  return format;
}

async function readWith(
  name: string,
  bytes: Uint8Array,
  load: (format: Format) => Promise<Reader>,
): Promise<Blocks> {
  const read = await unlessUnavailable(load(checkedFormatOf(name, bytes)));
  try {
    const blocks = await read(bytes, name);
    assertHasText(blocks);
    return blocks;
  } catch (error) {
    throw asRefusal(error, "damaged-file");
  }
}

/** Why a file gave no text at all, by the part of it that was not read. */
const NOTHING_READ = {
  "scanned-pages": "no-text-layer",
  pictures: "no-text-layer",
  "garbled-text": "garbled-text",
  "damaged-pages": "damaged-file",
  "embedded-part": "unsupported-type",
} as const;

function assertHasText({ text = "", paragraphs = [], pages = [], unread: [unread] }: Blocks): void {
  if (/\S/.test(text) || paragraphs.some(hasText) || pages.some(({ lines }) => lines.some(hasText))) return;
  throw refusal(unread ? NOTHING_READ[unread.kind] : "empty-file");
}

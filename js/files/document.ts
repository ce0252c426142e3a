import type { Document } from "../document.js";
import type { Blocks } from "./blocks.js";
import { readerOf, readHtmlBlocks, readOfficeBlocks, readPdfBlocks, readTextBlocks } from "./read-blocks.js";
import { unlessUnavailable } from "./refusals.js";
import { assertTextFits } from "./text-limit.js";

/**
 * A file's text, as near as its format allows to what was typed or pasted into it, with its formatting and
 * what could not be read. Rejects with a `PivotmarkError` whose message gives the reason and the remedy.
 */
export async function openDocument(name: string, bytes: Uint8Array): Promise<Document> {
  const readers = { office: readOfficeBlocks, pdf: readPdfBlocks, text: readTextBlocks };
  return layOut(await readers[readerOf(name, bytes)](name, bytes));
}

/** The same for HTML in a string, such as the clipboard's. The text may be empty. */
export async function openHtml(html: string): Promise<Document> {
  return layOut(await readHtmlBlocks(html));
}

/** Joins a reader's blocks into a document. For all but plain text, this loads a small WebAssembly file. */
export async function layOut(blocks: Blocks): Promise<Document> {
  let document: Document;
  if (blocks.text === undefined) {
    document = await (await unlessUnavailable(import("./lay-out.js"))).layOutInRust(blocks);
  } else {
    document = { text: blocks.text, formatting: [], unread: blocks.unread };
  }
  assertTextFits(document.text.length);
  assertTextFits(new TextEncoder().encode(document.text).length);
  return document;
}

/** The text of `openDocument`. */
export async function readDocument(name: string, bytes: Uint8Array): Promise<string> {
  return (await openDocument(name, bytes)).text;
}

export async function readOfficeDocument(name: string, bytes: Uint8Array): Promise<string> {
  return (await layOut(await readOfficeBlocks(name, bytes))).text;
}

export async function readPdfDocument(name: string, bytes: Uint8Array): Promise<string> {
  return (await layOut(await readPdfBlocks(name, bytes))).text;
}

export async function readTextDocument(name: string, bytes: Uint8Array): Promise<string> {
  return (await layOut(await readTextBlocks(name, bytes))).text;
}

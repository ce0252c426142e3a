import "./hide-worker-port.js";
import "./polyfills.js";
// This build of pdf.js has its worker's code inside, so it runs in the calling thread and fetches nothing.
import { getDocument, VerbosityLevel, type PDFDocumentProxy } from "unpdf/pdfjs";
import { PivotmarkError } from "../../error.js";
import { textOf, type Blocks } from "../blocks.js";
import { refusal } from "../refusals.js";
import { assertTextFits } from "../text-limit.js";
import { bodyOf } from "./furniture.js";
import { PageSources } from "./page-source.js";
import { readPage, type PdfPage } from "./page.js";
import { isOnlyScans, unreadOf } from "./unread.js";

const DAMAGED_PAGE: PdfPage = {
  ...{ width: 1, height: 1, lines: [] },
  ...{ pictured: 0, outlineSize: 0, garbledLetters: 0, damaged: true },
};

export async function readPdf(bytes: Uint8Array): Promise<Blocks> {
  const task = getDocument({
    // pdf.js takes the buffer away from its owner.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    disableFontFace: true,
    fontExtraProperties: true,
    // Decoding a scan takes seconds, and only a picture's place matters.
    maxImageSize: 0,
    useSystemFonts: true,
    useWorkerFetch: false,
    useWasm: false,
  });
  try {
    const pdf = await task.promise;
    const pages = bodyOf(await readPages(pdf, new PageSources(bytes)));
    const unread = unreadOf(pages);
    if (await isOnlyACover(pdf)) unread.push({ kind: "embedded-part", pages: [] });
    const isBlank = unread.length === 0 && pages.every(({ lines }) => lines.length === 0);
    if (isBlank || isOnlyScans(pages, unread)) throw refusal("no-text-layer");
    return { pages, unread };
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException"
      ? refusal("locked-file", error)
      : error;
  } finally {
    await task.destroy();
  }
}

async function readPages(pdf: PDFDocumentProxy, sources: PageSources): Promise<PdfPage[]> {
  const pages: PdfPage[] = [];
  let length = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    try {
      pages.push(await readPage(await pdf.getPage(number), sources));
    } catch (error) {
      if (error instanceof PivotmarkError) throw error;
      pages.push(DAMAGED_PAGE);
    }
    for (const line of pages.at(-1)?.lines ?? []) assertTextFits((length += textOf(line).length));
  }
  return pages;
}

/** A portfolio and an XFA form keep their content elsewhere. Their pages only ask for another viewer. */
async function isOnlyACover(pdf: PDFDocumentProxy): Promise<boolean> {
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  return Boolean(info.IsCollectionPresent || (info.IsXFAPresent && !info.IsAcroFormPresent));
}

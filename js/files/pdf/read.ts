import "./hide-worker-port.js";
// This build of pdf.js has its worker's code inside, so it runs in the calling thread and fetches nothing.
import { getDocument, VerbosityLevel, type PDFPageProxy } from "unpdf/pdfjs";
import { PLAIN, type Blocks } from "../blocks.js";
import { refusal } from "../refusals.js";
import { assertTextFits } from "../text-limit.js";
import { bodyOf } from "./furniture.js";
import { linesOf, type Page, type Piece } from "./lines.js";

export async function readPdf(bytes: Uint8Array): Promise<Blocks> {
  const task = getDocument({
    // pdf.js takes the buffer away from its owner.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    disableFontFace: true,
    useSystemFonts: true,
    useWorkerFetch: false,
    useWasm: false,
  });
  try {
    const pdf = await task.promise;
    const pages: Page[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await readPage(await pdf.getPage(number));
      for (const line of page.lines) assertTextFits((length += line.text.length));
      pages.push(page);
    }
    const body = bodyOf(pages).map((page) => ({
      ...page,
      lines: page.lines.map(({ text, ...place }) => ({ ...place, runs: [{ ...PLAIN, text }] })),
    }));
    if (body.every(({ lines }) => lines.length === 0)) throw refusal("no-text-layer");
    return { pages: body, unread: [] };
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException"
      ? refusal("locked-file", error)
      : error;
  } finally {
    await task.destroy();
  }
}

/** A page's lines, turned so that most of its text is upright. Text at other angles is a stamp or a label. */
async function readPage(page: PDFPageProxy): Promise<Page> {
  const content = await page.getTextContent({ disableNormalization: true });
  page.cleanup();
  const items = content.items.filter((item) => "str" in item).filter(({ str }) => str);
  const angleOf = ([a = 1, b = 0]: number[]): number =>
    (Math.round((Math.atan2(b, a) * 18) / Math.PI) * 10 + 360) % 360;
  const lengthAt = (angle: number): number =>
    items.reduce((sum, { str, transform }) => sum + (angleOf(transform) === angle ? str.length : 0), 0);
  const rotation = [0, 90, 180, 270].reduce((best, angle) =>
    lengthAt(angle) > lengthAt(best) ? angle : best,
  );

  const viewport = page.getViewport({ scale: 1, rotation });
  const pieces = items
    .filter(({ transform }) => angleOf(transform) === rotation)
    .map(({ str, transform: [, , c, d, x, y], width }): Piece => {
      const [left, baseline] = viewport.convertToViewportPoint(x, y) as [number, number];
      return { text: str, left, right: left + width, baseline, size: Math.hypot(c, d) };
    });
  return { width: viewport.width, height: viewport.height, lines: linesOf(pieces) };
}

import { textOf } from "../blocks.js";
import { commonest, type PdfLine } from "./lines.js";
import type { PdfPage } from "./page.js";

/** Shares of the page's height: where headers and footers can be, and where a browser prints its own. */
const MARGIN = 0.13;
const OUTER_MARGIN = 0.05;
/** LaTeX's margins are wider, and it puts the page's number this far up. */
const NUMBER_MARGIN = 0.25;
/** In points. A small or landscape page has margins as wide as any other. */
const LEAST_MARGIN = 100;
/** Print below this share of the body's size is small. */
const SMALL_PRINT = 0.92;
/** In points: the size of a browser's header. */
const BROWSER_PRINT = 8;
/** A longer line is no header or footer, whatever pages it repeats on or how small it is. */
const LONGEST_FURNITURE = 200;
const PAGE_NUMBER =
  /^(?:page\s)?[-–\s]*(?:\d{1,4}|x{0,3}(?:ix|iv|v?i{1,3}|v)|x)(?:\s?(?:\/|of)\s?\d{1,4})?[-–\s]*$/i;

const edgeDistance = ({ baseline }: PdfLine, { height }: PdfPage): number =>
  Math.min(baseline, height - baseline) / height;

/** Equal for a header or footer on every page, though its page number changes. */
const placeAndWording = (line: PdfLine): string =>
  `${Math.round(line.baseline / 2)} ${textOf(line).replace(/\d+/g, "#")}`;

/** The pages without their headers, footers, page numbers and footnotes. */
export function bodyOf(pages: PdfPage[]): PdfPage[] {
  const all = pages.flatMap((page) => page.lines.filter((line) => edgeDistance(line, page) >= OUTER_MARGIN));
  const bodySize = commonest(all.map((line) => [Math.round(line.size), textOf(line).length])) ?? 0;
  const repeats = new Map<string, number>();
  for (const { lines } of pages) {
    for (const key of new Set(lines.map(placeAndWording))) repeats.set(key, (repeats.get(key) ?? 0) + 1);
  }

  return pages.map((page, index) => {
    const margin = Math.max(MARGIN, LEAST_MARGIN / page.height);
    const lowest = page.lines.reduce((most, { baseline }) => Math.max(most, baseline), 0);
    const isFurniture = (line: PdfLine): boolean => {
      const [text, distance] = [textOf(line), edgeDistance(line, page)];
      if (line.typed || line.cell || text.length > LONGEST_FURNITURE) return false;
      const isCentredAtFoot =
        line.baseline === lowest && line.left > page.width / 3 && distance < NUMBER_MARGIN;
      if (distance > margin) return isCentredAtFoot && PAGE_NUMBER.test(text);
      return (
        (repeats.get(placeAndWording(line)) ?? 0) >= Math.max(2, pages.length / 3) ||
        PAGE_NUMBER.test(text) ||
        // "Surname 2", set to the right as style guides ask.
        (line.left > page.width / 2 && text.endsWith(` ${index + 1}`)) ||
        (line.size <= Math.max(SMALL_PRINT * bodySize, BROWSER_PRINT) && distance < OUTER_MARGIN)
      );
    };
    return { ...page, lines: withoutFootnotes(page.lines.filter((line) => !isFurniture(line))) };
  });
}

/** Footnotes are the small print below the body, from a line that starts with a mark that the body has. */
function withoutFootnotes(lines: PdfLine[]): PdfLine[] {
  const markedSizes = new Map(lines.flatMap(({ noteMarks, size }) => noteMarks.map((mark) => [mark, size])));
  let start = lines.length;
  let largest = 0;
  for (let at = lines.length - 1; at > 0 && !lines[at]!.typed; at--) {
    const line = lines[at]!;
    largest = Math.max(largest, line.size);
    if (largest < SMALL_PRINT * (markedSizes.get(/^\d+/.exec(textOf(line))?.[0] ?? "") ?? 0)) start = at;
  }
  return lines.slice(0, start);
}

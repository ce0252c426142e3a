import { commonest, type Line, type Page } from "./lines.js";

/** Shares of the page's height: where headers and footers can be, and where a browser prints its own. */
const MARGIN = 0.13;
const OUTER_MARGIN = 0.05;
/** In points. A small or landscape page has margins as wide as any other. */
const LEAST_MARGIN = 100;
const PAGE_NUMBER = /^(?:page\s)?[-–\s]*\d{1,4}(?:\s?(?:\/|of)\s?\d{1,4})?[-–\s]*$/i;

const edgeDistance = ({ baseline }: Line, { height }: Page): number =>
  Math.min(baseline, height - baseline) / height;

/** Equal for a header or footer on every page, though its page number changes. */
const placeAndWording = ({ baseline, text }: Line): string =>
  `${Math.round(baseline / 2)} ${text.replace(/\d+/g, "#")}`;

/** The pages without their headers, footers, page numbers and footnotes. */
export function bodyOf(pages: Page[]): Page[] {
  const bodySize = commonest(
    pages.flatMap(({ lines }) => lines.map(({ size, text }) => [size, text.length] as const)),
  );
  const isSmall = ({ size }: Line): boolean => size < 0.92 * (bodySize ?? 0);
  const repeats = new Map<string, number>();
  for (const { lines } of pages) {
    for (const key of new Set(lines.map(placeAndWording))) repeats.set(key, (repeats.get(key) ?? 0) + 1);
  }

  return pages.map((page, index) => {
    const isFurniture = (line: Line): boolean =>
      (repeats.get(placeAndWording(line)) ?? 0) >= Math.max(2, pages.length / 3) ||
      PAGE_NUMBER.test(line.text) ||
      // "Surname 2", set to the right as style guides ask.
      (line.left > page.width / 2 && line.text.endsWith(` ${index + 1}`)) ||
      (isSmall(line) && edgeDistance(line, page) < OUTER_MARGIN);
    const margin = Math.max(MARGIN, LEAST_MARGIN / page.height);
    const lines = page.lines.filter((line) => edgeDistance(line, page) > margin || !isFurniture(line));

    // Footnotes are the small print below the body, from the first line that starts with a number.
    const belowBody = lines.findLastIndex((line) => !isSmall(line)) + 1;
    const notes = lines.findIndex(
      (line, at) => at >= belowBody && line.baseline > page.height / 2 && /^\d/.test(line.text),
    );
    return { ...page, lines: belowBody > 0 && notes >= 0 ? lines.slice(0, notes) : lines };
  });
}

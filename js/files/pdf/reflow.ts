import { endsSentence, Paragraphs, TYPED_MARKER } from "../paragraphs.js";
import { commonest, type Line, type Page } from "./lines.js";

/** A line among those that run down one page or one column. */
interface PlacedLine extends Line {
  /** The space left between its end and the right margin. */
  room: number;
  /** The distance to the next baseline. The last line of a page or a column has none. */
  advance: number | undefined;
}

/** With fewer lines than this, the longest says little about where the margin is. */
const LINES_TO_SHOW_MARGIN = 6;

/** Undoes the layout: wrapped lines are joined, and gaps, indents and short lines end paragraphs. */
export function reflow(pages: Page[]): string {
  const lines = place(pages);
  const pitch = linePitch(lines);
  const paragraphs = new Paragraphs();
  let text = "";
  let inItem = false;
  lines.forEach((line, index) => {
    const next = lines[index + 1];
    if (!text) inItem = TYPED_MARKER.test(line.text);
    text += line.text;
    const gap = line.advance !== undefined && line.advance > (pitch + 0.25) * line.size;
    if (next && !gap && wraps(line, next, inItem)) {
      text += joint(line.text);
      return;
    }
    paragraphs.add({ text });
    text = "";
    // A page's end hides any gap, so the words decide.
    const listGoesOn = inItem && TYPED_MARKER.test(next?.text ?? "");
    const hiddenGap = line.advance === undefined && endsSentence(line.text) && !listGoesOn;
    if (gap || hiddenGap) paragraphs.add({ text: "" });
  });
  return paragraphs.toString();
}

function place(pages: Page[]): PlacedLine[] {
  const rightmost = (lines: Line[]): number => lines.reduce((most, { right }) => Math.max(most, right), 0);
  const widest = rightmost(pages.flatMap(({ lines }) => lines));
  return pages.flatMap((page) =>
    columnsOf(page.lines).flatMap((column) => {
      let margin = column.length < LINES_TO_SHOW_MARGIN ? widest : rightmost(column);
      // Prose wraps in mid-sentence. Without that this is verse or a list, which may never reach the margin.
      const midSentence = column.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text));
      if (midSentence.length < column.length / 10) {
        const leftmost = column.reduce((least, { left }) => Math.min(least, left), Infinity);
        margin = Math.max(margin, page.width - leftmost);
      }
      return column.map((line, index) => {
        const next = column[index + 1];
        return { ...line, room: margin - line.right, advance: next && next.baseline - line.baseline };
      });
    }),
  );
}

/** A new column starts where the text jumps back up the page. */
function columnsOf(lines: Line[]): Line[][] {
  const columns: Line[][] = [];
  for (const line of lines) {
    const column = columns.at(-1);
    if (column && line.baseline > (column.at(-1)?.baseline ?? 0)) column.push(line);
    else columns.push([line]);
  }
  return columns;
}

/** The usual distance between the lines of one paragraph, in font sizes. */
function linePitch(lines: PlacedLine[]): number {
  const STEPS = 20;
  const advances = lines.flatMap(({ advance, size, text }): [number, number][] =>
    advance === undefined ? [] : [[(STEPS * advance) / size, endsSentence(text) ? 0.1 : 1]],
  );
  return (commonest(advances) ?? STEPS) / STEPS;
}

/** Whether `next` continues `line`, having moved down only because its first word did not fit. */
function wraps(line: PlacedLine, next: PlacedLine, inItem: boolean): boolean {
  if (Math.abs(line.size - next.size) > 0.15 * line.size) return false;
  const ended = endsSentence(line.text);
  if (TYPED_MARKER.test(next.text) && (ended || inItem)) return false;
  const indent = next.left - line.left;
  if (ended && !inItem && indent > line.size && indent < 5 * line.size) return false;

  // The word's width is estimated from its share of the line. In mid-sentence, doubt favours a wrap.
  const letters = next.text.search(/ |$/) + 1;
  const wordWidth = (letters * (next.right - next.left)) / next.text.length;
  return line.room < (ended ? 1.15 * wordWidth + 0.3 * line.size : 1.5 * wordWidth + 2 * line.size);
}

/** What stood at a wrap. After a hyphen the line end stays: the detector decides whether the word had one. */
function joint(wrapped: string): string {
  if (/\S[-\u00AD\u2010]$/.test(wrapped)) return "\n";
  return /\S[—–/]$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。，、]$/u.test(wrapped) ? "" : " ";
}

// Turns a row of glyphs into a line of words.
import { append, PLAIN, type Line, type Look, type Run } from "../blocks.js";
import { inTypedOrder } from "./direction.js";
import type { Glyph } from "./drawing.js";
import type { Font } from "./fonts.js";
import { isMark, isSpace, rightOf, type Row } from "./rows.js";

export interface PdfLine extends Line {
  /** The numbers of the footnotes that it refers to. They are left out of its text. */
  noteMarks: string[];
}

/** In font sizes. Kerning leaves less than this between letters, and a squeezed space more. */
const WORD_GAP = 0.15;
/** The most that letters are spread apart, in font sizes, and the share by which kerning varies that. */
const TRACKING = { most: 0.6, tolerance: 0.4 };
/** In font sizes: a gap that no glyph's false width explains. */
const TAB = 2;
/** The scripts of India and South-East Asia. Their glyphs' widths say little about where the next one stands. */
const CLUSTERED = /^[\u0900-\u109F\u1780-\u17FF]/;
/** Those of them that put no space between words. */
const UNSPACED = /^[\u0E00-\u109F\u1780-\u17FF]/;
/** A footnote's mark is smaller than this share of its line's size. */
const MARK_SIZE = 0.85;

/**
 * `spacedFonts` are those in which the writer sets spaces, and does not only leave gaps. On a page that runs
 * from right to left, `mirror` is its width: lines then start at `left` there too.
 */
export function lineOf(row: Row, spacedFonts: Set<Font>, mirror: number | undefined): PdfLine {
  const glyphs = inTypedOrder(withSpaces(row, spacedFonts), mirror !== undefined);
  const shown = glyphs.filter((glyph) => !isSpace(glyph));
  const size = commonest(shown.map(({ pen }) => [Math.round(10 * pen.size) / 10, 1])) ?? 0;
  const baseline = (shown.find(({ pen }) => Math.abs(pen.size - size) < 0.1) ?? row[0]!).y;
  const startOf = (glyph: Glyph): number => (mirror === undefined ? glyph.x : mirror - rightOf(glyph));
  const endOf = (glyph: Glyph): number => startOf(glyph) + glyph.width;

  const runs: Run[] = [];
  const noteMarks: string[] = [];
  let [left, right] = [Infinity, -Infinity];
  let firstWordEnd: number | undefined;
  let secondWordStart: number | undefined;
  let spaces = "";
  let spacePen: Look = PLAIN;
  let inMark = false;
  for (const glyph of glyphs) {
    const { text, pen, y } = glyph;
    const previous = runs.at(-1);
    if (isSpace(glyph)) {
      if (previous) spaces += text;
      spacePen = pen;
      inMark = false;
      continue;
    }
    const isNoteMark = previous && /^\d$/.test(text) && pen.size < MARK_SIZE * size && y < baseline - 1;
    if (isNoteMark) noteMarks.push((inMark ? noteMarks.pop() : "") + text);
    inMark = Boolean(isNoteMark);
    if (previous && spaces) {
      firstWordEnd ??= right;
      secondWordStart ??= startOf(glyph);
      append(runs, spaces, spacePen);
      spaces = "";
    }
    if (!isNoteMark) append(runs, text, pen);
    [left, right] = [Math.min(left, startOf(glyph)), Math.max(right, endOf(glyph))];
  }
  const face = commonest(shown.map(({ pen }) => [`${pen.font.family} ${pen.colour}`, 1])) ?? "";
  return {
    ...{ runs, left, right, baseline, size, face, noteMarks },
    ...{ firstWordEnd: firstWordEnd ?? right, secondWordStart: secondWordStart ?? right },
  };
}

/** Adds a space at each gap that is wider than the letters' own spacing. */
function withSpaces(row: Row, spacedFonts: Set<Font>): Row {
  let end = row[0]!.x;
  const gaps = row.map((glyph) => {
    if (isMark(glyph)) return 0;
    const gap = (glyph.x - end) / glyph.pen.size;
    end = Math.max(end, rightOf(glyph));
    return gap;
  });
  const sorted = gaps.slice(1).sort((a, b) => a - b);
  const usual = sorted[Math.floor(sorted.length / 3)] ?? 0;
  const isSpread = usual > 0 && usual <= TRACKING.most && (sorted.at(-1) ?? 0) > usual + WORD_GAP;

  function isBetweenWords(previous: Glyph, index: number): boolean {
    const gap = gaps[index]!;
    if (gap <= WORD_GAP) return false;
    const hasSpaces = spacedFonts.has(previous.pen.font);
    if (UNSPACED.test(previous.text) || (hasSpaces && CLUSTERED.test(previous.text))) return gap > TAB;
    if (!hasSpaces) return gap > WORD_GAP + (isSpread ? usual : 0);
    // Spread letters have three like gaps in a row. A word of one letter has only two.
    const isLike = (other = 0): boolean => Math.abs(other - gap) < TRACKING.tolerance * gap;
    const isEven = [-2, -1, 0].some((from) => [0, 1, 2].every((step) => isLike(gaps[index + from + step])));
    return gap > TRACKING.most || !(isEven || isLike(usual));
  }

  const spaced: Row = [];
  for (const [index, glyph] of row.entries()) {
    const previous = row[index - 1];
    if (previous && isBetweenWords(previous, index) && !isSpace(previous) && !isSpace(glyph)) {
      spaced.push({ ...glyph, text: " " });
    }
    spaced.push(glyph);
  }
  return spaced;
}

/** The value that the most weight falls on. */
export function commonest<T>(weighted: (readonly [value: T, weight: number])[]): T | undefined {
  const totals = new Map<T, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}

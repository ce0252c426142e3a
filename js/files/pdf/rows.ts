// Gathers a page's glyphs into rows, each from left to right. The rows stay in the file's order, which is
// reading order.
import type { Glyph } from "./drawing.js";

export type Row = Glyph[];

/** In font sizes: how far above or below its row a raised or lowered glyph may stand. */
const BASELINE_TOLERANCE = 0.6;
/** A first letter this many times the size of the next is an initial. */
const INITIAL_SIZE = 1.9;
/** In font sizes. */
const CAPITAL_HEIGHT = 0.75;
/** Looking for each initial's row takes a pass over the page. */
const MOST_INITIALS = 20;
/** In font sizes: a jump that ends a piece of text, so that another piece may belong in between. */
const PIECE_GAP = 0.15;

/** The vowel marks of Hebrew and Arabic. Drawn from left to right, they come before their letter. */
const LEADING_MARK = /^(?=\p{Mn})[\u0591-\u06ED]/u;

export const rightOf = (glyph: Glyph): number => glyph.x + glyph.width;
export const isSpace = ({ text }: Glyph): boolean => text !== "" && text.trim() === "";
export const isMark = ({ text, width }: Glyph): boolean => width === 0 || /^\p{Mn}+$/u.test(text);

/** `isApart` keeps glyphs on one baseline in different rows, as those of two table cells are. */
export function rowsOf(glyphs: Glyph[], isApart: (glyph: Glyph, other: Glyph) => boolean): Row[] {
  const rows: Row[] = [];
  let anchor: Glyph | undefined;
  for (const glyph of glyphs) {
    if (anchor && sharesBaseline(glyph, anchor) && !isApart(glyph, anchor)) {
      rows.at(-1)?.push(glyph);
      if (glyph.pen.size >= anchor.pen.size && !isMark(glyph)) anchor = glyph;
    } else {
      rows.push([(anchor = glyph)]);
    }
  }
  return withInitials(rows.filter((row) => !row.every(isSpace)).map(leftToRight));
}

function sharesBaseline(glyph: Glyph, anchor: Glyph): boolean {
  const [small, large] = [
    Math.min(glyph.pen.size, anchor.pen.size),
    Math.max(glyph.pen.size, anchor.pen.size),
  ];
  const isInitial = large >= INITIAL_SIZE * small;
  // A drop cap may be drawn after the row that shares its baseline.
  if (isInitial && glyph.pen.size === large && glyph.x < anchor.x) return false;
  return Math.abs(glyph.y - anchor.y) <= BASELINE_TOLERANCE * (isInitial ? small : large);
}

/** Letters that the main font lacks are often drawn after the rest of their row. */
function leftToRight(row: Row): Row {
  const pieces: { left: number; right: number; glyphs: Row }[] = [];
  let marks: Row = [];
  for (const glyph of row) {
    if (LEADING_MARK.test(glyph.text) && glyph !== row.at(-1)) {
      marks.push(glyph);
      continue;
    }
    const piece = pieces.at(-1);
    const jump = piece ? Math.abs(glyph.x - piece.right) / glyph.pen.size : Infinity;
    if (piece && jump <= (isMark(glyph) ? 1 : PIECE_GAP)) {
      for (const mark of marks) piece.glyphs.push(mark);
      piece.glyphs.push(glyph);
      if (!isMark(glyph)) piece.right = rightOf(glyph);
    } else {
      // A mark stands at the end of its letter, where the next one starts too.
      const left = isMark(glyph) ? glyph.x - PIECE_GAP * glyph.pen.size : glyph.x;
      pieces.push({ left, right: rightOf(glyph), glyphs: [...marks, glyph] });
    }
    marks = [];
  }
  return pieces.sort((a, b) => a.left - b.left).flatMap(({ glyphs }) => glyphs);
}

/** Moves each drop cap to the start of the highest row that stands beside it. */
function withInitials(rows: Row[]): Row[] {
  const candidates = rows.filter((row) => row.length <= 3 && row.some(({ text }) => /\p{Lu}/u.test(text)));
  const moved = new Set<Row>();
  for (const initial of candidates.slice(0, MOST_INITIALS)) {
    const [cap, end] = [initial[0]!, rightOf(initial.at(-1)!)];
    const isBeside = ([first]: Row): boolean =>
      first !== undefined &&
      cap.pen.size >= INITIAL_SIZE * first.pen.size &&
      Math.abs(first.x - end) < 1.5 * first.pen.size &&
      first.y > cap.y - CAPITAL_HEIGHT * cap.pen.size &&
      first.y < cap.y + first.pen.size / 2;
    const row = rows.filter(isBeside).sort((a, b) => a[0]!.y - b[0]!.y)[0];
    const first = row?.[0];
    if (!row || !first) continue;
    const width = (first.x - cap.x) / initial.length;
    row.unshift(...initial.map(({ text }, at) => ({ ...first, text, x: cap.x + at * width, width })));
    moved.add(initial);
  }
  return rows.filter((row) => !moved.has(row));
}

/** In font sizes: the least space between a line's number and its text. */
const NUMBER_GAP = 0.7;
const FEWEST_LINE_NUMBERS = 3;

/** Drops numbers that stand in a margin, outside all of the text, and count up in even steps. */
export function withoutLineNumbers(rows: Row[]): Row[] {
  for (const side of ["left", "right"] as const) {
    const numbers = rows.map((row) => numberAtEdge(row, side));
    const rest = rows.map((row, index) => row.filter((glyph) => !numbers[index]?.includes(glyph)));
    const found = numbers.filter((digits) => digits.length > 0);
    if (found.length < FEWEST_LINE_NUMBERS) continue;
    // A page's number and its header need not keep to the margins, so the middle row stands for the text.
    const edges = rest.flatMap((row) => (row[0] ? [side === "left" ? row[0].x : rightOf(row.at(-1)!)] : []));
    const edge = edges.sort((a, b) => (side === "left" ? a - b : b - a))[Math.floor(edges.length / 8)] ?? NaN;
    const outside = new Set(found.filter(([digit]) => (side === "left" ? digit!.x < edge : digit!.x > edge)));
    const values = Array.from(outside, (digits) => Number(digits.map(({ text }) => text).join("")));
    const step = values[1]! - values[0]!;
    const counts = step > 0 && values.every((value, index) => value === values[0]! + index * step);
    if (!counts || values.length < FEWEST_LINE_NUMBERS) continue;
    return rows
      .map((row, at) => (outside.has(numbers[at]!) ? rest[at]! : row))
      .filter((row) => row.length > 0);
  }
  return rows;
}

function numberAtEdge(row: Row, side: "left" | "right"): Row {
  const LONGEST = 5;
  const shown = row.filter((glyph) => !isSpace(glyph));
  const inward = side === "left" ? shown.slice(0, LONGEST + 1) : shown.slice(-LONGEST - 1).reverse();
  for (const [index, glyph] of inward.entries()) {
    if (!/^\d$/.test(glyph.text)) break;
    const next = inward[index + 1];
    const gap = next ? Math.max(next.x - rightOf(glyph), glyph.x - rightOf(next)) / next.pen.size : Infinity;
    if (gap >= NUMBER_GAP && index < LONGEST) return inward.slice(0, index + 1).sort((a, b) => a.x - b.x);
  }
  return [];
}

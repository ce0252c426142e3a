// Stretches of a text, in UTF-16 offsets.
import type { Tokens } from "../report.js";

export interface Span {
  start: number;
  end: number;
}

/** A block ends at the first line end past this length. */
const BLOCK = 1500;
/** A paragraph longer than this is cut, which shows as a line break. */
const LONGEST_BLOCK = 8000;

/** The first of `length` indices that passes a test which, once passed, stays passed. */
function search(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The indices of the tokens that overlap a span: the first, and one past the last. */
export function tokensIn({ start, end }: Tokens, span: Span): [number, number] {
  return [search(end.length, (i) => end[i]! > span.start), search(end.length, (i) => start[i]! >= span.end)];
}

/** Those of the sorted `spans` that overlap another. */
export function overlapping<T extends Span>(spans: readonly T[], other: Span): T[] {
  return spans.slice(
    search(spans.length, (i) => spans[i]!.end > other.start),
    search(spans.length, (i) => spans[i]!.start >= other.end),
  );
}

export function inOrder<T extends Span>(spans: readonly T[]): T[] {
  return [...spans].sort((a, b) => a.start - b.start);
}

/** Cuts a text into blocks that can be drawn apart. */
export function blocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  for (let start = 0; start < text.length; start = blocks.at(-1)!.end) {
    const ahead = text.slice(start, start + LONGEST_BLOCK);
    let length = ahead.indexOf("\n", BLOCK) + 1;
    if (length === 0 && start + ahead.length === text.length) length = ahead.length;
    if (length === 0) length = ahead.lastIndexOf(" ") + 1;
    if (length === 0) length = ahead.length - Number(/[\ud800-\udbff]/.test(ahead.at(-1)!));
    blocks.push({ start, end: start + length });
  }
  return blocks;
}

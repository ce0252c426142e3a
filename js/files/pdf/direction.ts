import type { Row } from "./rows.js";

const RIGHT_TO_LEFT = /^(?!\p{N})[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const STRONG = /^[\p{L}\p{N}]/u;

/** Whether more of the letters are of scripts that run from right to left than of others. */
export function runsRightToLeft(glyphs: Row): boolean {
  const count = glyphs.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length;
  return count > 0 && 2 * count > glyphs.filter(({ text }) => /^\p{L}/u.test(text)).length;
}

/** Puts a row that is in the order of the page into the order in which it was typed. */
export function inTypedOrder(row: Row, pageRunsRightToLeft: boolean): Row {
  if (!row.some(({ text }) => RIGHT_TO_LEFT.test(text))) return row;
  const reversed = pageRunsRightToLeft || runsRightToLeft(row);
  const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);
  const isLeftToRight = (text: string): boolean => STRONG.test(text) && !RIGHT_TO_LEFT.test(text);
  if (reversed) return reverseStretches(row.toReversed(), isLeftToRight, isRightToLeft);
  // A number within right-to-left words goes with them, but its own digits run from left to right.
  const isOtherLetter = (text: string): boolean => isLeftToRight(text) && !/^\p{N}/u.test(text);
  return reverseStretches(row, isRightToLeft, isOtherLetter, (stretch) =>
    reverseStretches(stretch, isLeftToRight, isRightToLeft),
  );
}

/** Reverses each stretch that starts and ends with a glyph that `belongs`, and holds none that `ends` it. */
function reverseStretches(
  row: Row,
  belongs: (text: string) => boolean,
  ends: (text: string) => boolean,
  finish = (stretch: Row): Row => stretch,
): Row {
  const result = [...row];
  for (let start = 0; start < row.length; start++) {
    if (!belongs(row[start]!.text)) continue;
    let last = start;
    for (let at = start; at < row.length && !ends(row[at]!.text); at++) if (belongs(row[at]!.text)) last = at;
    finish(row.slice(start, last + 1).reverse()).forEach((glyph, offset) => (result[start + offset] = glyph));
    start = last;
  }
  return result;
}

import { areaOf, type Box, type Glyph } from "./drawing.js";

/** A scanning app's stamp, or a name, is shorter than this. */
export const LONGEST_STAMP = 80;
/** Each picture is held against each glyph, so on a page with more they are not looked at one by one. */
const MOST_PICTURES = 200;

/** In square points. A picture with text over it is a background, or a scan whose text was recognized. */
export function bareAreaOf(pictures: Box[], glyphs: Glyph[]): number {
  const isBare = ([left, top, right, bottom]: Box): boolean =>
    pictures.length > MOST_PICTURES ||
    glyphs.filter(({ x, y }) => x > left && x < right && y > top && y < bottom).length <= LONGEST_STAMP;
  return pictures.filter(isBare).reduce((sum, box) => sum + areaOf(box), 0);
}

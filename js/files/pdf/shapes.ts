// The shapes that stand for something in the text: a browser's bullets, and horizontal rules.
import type { Line } from "../blocks.js";
import type { Box } from "./drawing.js";

/** In font sizes: a bullet's width, how far its middle is above the baseline, and its distance from the text. */
const BULLET = { narrowest: 0.18, widest: 0.55, highest: 0.7, farthest: 2 };
/** In points. */
const THICKEST_RULE = 3;
/** In font sizes: a line nearer to the baseline than this underlines the text. */
const FARTHEST_UNDERLINE = 0.8;
/** A rule spans at least this share of the text's width. */
const SHORTEST_RULE = 0.85;
/** Each line is held against each shape. A page with more of them is a drawing. */
const MOST_SHAPES = 2000;

/** Sets `bullet` and `rule` on the lines that have one. */
export function applyShapes(lines: Line[], shapes: Box[]): void {
  if (shapes.length > MOST_SHAPES) return;
  for (const line of lines) line.bullet = shapes.some((shape) => isBulletOf(line, shape));

  const left = lines.reduce((least, line) => Math.min(least, line.left), Infinity);
  const right = lines.reduce((most, line) => Math.max(most, line.right), 0);
  const uprights = shapes.filter((box) => widthOf(box) <= THICKEST_RULE && heightOf(box) > 2 * THICKEST_RULE);
  for (const box of shapes) {
    if (heightOf(box) > THICKEST_RULE || widthOf(box) < SHORTEST_RULE * (right - left)) continue;
    const y = box[1];
    // The border of a table or a box meets upright lines.
    if (uprights.some(([, top, , bottom]) => y > top - THICKEST_RULE && y < bottom + THICKEST_RULE)) continue;
    const above = lines.find(({ baseline }, index) => baseline < y && (lines[index + 1]?.baseline ?? 0) > y);
    if (above && !above.cell && y - above.baseline > FARTHEST_UNDERLINE * above.size) above.rule = true;
  }
}

const widthOf = ([left, , right]: Box): number => right - left;
const heightOf = ([, top, , bottom]: Box): number => bottom - top;

function isBulletOf({ left, baseline, size }: Line, shape: Box): boolean {
  const [width, height] = [widthOf(shape) / size, heightOf(shape) / size];
  const [distance, raised] = [(left - shape[2]) / size, (baseline - shape[1]) / size - height / 2];
  return (
    width > BULLET.narrowest &&
    width < BULLET.widest &&
    Math.abs(width - height) < width / 4 &&
    raised > 0 &&
    raised < BULLET.highest &&
    distance > 0 &&
    distance < BULLET.farthest
  );
}

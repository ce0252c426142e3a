/** Text at a place on the page, in points from the top left corner. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
}

export type Line = Piece;

export interface Page {
  width: number;
  height: number;
  lines: Line[];
}

/** A bullet, also as the private-use character of a symbol font. */
const DRAWN_BULLET = /^[•◦▪●○■\uE000-\uF8FF]\s*/;

/** Joins pieces that follow each other on one baseline. They stay in the file's order, which is reading order. */
export function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (!piece.text.trim()) {
      spaced = true;
      continue;
    }
    if (!line || Math.abs(piece.baseline - line.baseline) > 0.6 * Math.max(piece.size, line.size)) {
      lines.push({ ...piece });
    } else {
      if (spaced || piece.left - line.right > 0.2 * line.size) line.text += " ";
      if (!isNoteMark(piece, line)) line.text += piece.text;
      if (piece.right - piece.left > line.right - line.left) {
        line.size = piece.size;
        line.baseline = piece.baseline;
      }
      line.left = Math.min(line.left, piece.left);
      line.right = Math.max(line.right, piece.right);
    }
    spaced = false;
  }
  for (const line of lines) line.text = line.text.replace(/ {2,}/g, " ").trim().replace(DRAWN_BULLET, "- ");
  return lines;
}

function isNoteMark(piece: Piece, line: Line): boolean {
  return /^\d{1,3}$/.test(piece.text) && piece.size < 0.85 * line.size && piece.baseline < line.baseline - 1;
}

/** The value that the most weight falls on, after rounding to a whole point. */
export function commonest(weighted: (readonly [value: number, weight: number])[]): number | undefined {
  const totals = new Map<number, number>();
  for (const [value, weight] of weighted) {
    totals.set(Math.round(value), (totals.get(Math.round(value)) ?? 0) + weight);
  }
  return [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0];
}

import type { PDFPageProxy } from "unpdf/pdfjs";
import { PLAIN, type Page } from "../blocks.js";
import { answersOf, type Answer } from "./annotations.js";
import { runsRightToLeft } from "./direction.js";
import { drawingOf, type Box, type Glyph } from "./drawing.js";
import { spell, withAccentsOnLetters, withActualTexts, withoutOverprints } from "./letters.js";
import { lineOf, type PdfLine } from "./lines.js";
import type { PageSources } from "./page-source.js";
import { bareAreaOf } from "./pictures.js";
import { isSpace, rowsOf, withoutLineNumbers } from "./rows.js";
import { applyShapes } from "./shapes.js";
import { tagsOf, type Tags } from "./structure.js";

/** A page's lines, and how much else is on it. */
export interface PdfPage extends Page {
  lines: PdfLine[];
  /** The share of it that is covered by pictures with no text over them. */
  pictured: number;
  outlineSize: number;
  garbledLetters: number;
  damaged: boolean;
}

type Viewport = ReturnType<PDFPageProxy["getViewport"]>;

/** Less text at a right angle to the rest is a label. Text at other angles is a stamp. */
const SHORTEST_TURNED_TEXT = 200;
/** A guess at the letters in a piece of text whose glyphs are unknown. */
const LETTERS_PER_STRING = 10;
/** In bytes. A page that is meant to be blank takes fewer. */
const LARGEST_BLANK_PAGE = 200;

export async function readPage(page: PDFPageProxy, sources: PageSources): Promise<PdfPage> {
  const answers = await answersOf(page);
  const drawnOnly = new Set(answers.filter(({ text }) => !text).map(({ id }) => id));
  const drawing = await drawingOf(page, (id) => drawnOnly.has(id));
  const tags = drawing.glyphs.some(({ pen }) => pen.markedContent !== undefined)
    ? await tagsOf(page)
    : new Map();
  const pageObject = page.ref?.num ?? NaN;
  const actualTexts = drawing.spans > 0 ? sources.actualTexts(pageObject) : [];
  page.cleanup();

  const pictureArea = bareAreaOf(drawing.pictures, drawing.glyphs);
  const byAngle = [0, 90, 180, 270]
    .map((angle) => ({ angle, glyphs: drawing.glyphs.filter(({ pen }) => pen.angle === angle) }))
    .sort((a, b) => b.glyphs.length - a.glyphs.length)
    .filter(({ glyphs }, rank) => rank === 0 || glyphs.length >= SHORTEST_TURNED_TEXT);
  let garbledLetters = LETTERS_PER_STRING * drawing.lostStrings;
  const lines = byAngle.flatMap(({ angle, glyphs }, rank) => {
    const viewport = page.getViewport({ scale: 1, rotation: angle });
    const placed = upright(glyphs, viewport);
    const { legible, garbled } = spell(
      actualTexts.length === drawing.spans ? withActualTexts(placed, actualTexts) : placed,
    );
    garbledLetters += garbled;
    const turned = linesOf(legible, tags, drawing.shapes, viewport);
    return rank === 0 ? withAnswers(turned, answers, viewport) : turned;
  });
  const { width, height } = page.getViewport({ scale: 1, rotation: byAngle[0]?.angle ?? 0 });
  return {
    ...{ width, height, lines, garbledLetters, outlineSize: drawing.outlineSize },
    pictured: pictureArea / (width * height),
    damaged: drawing.isCutShort || (drawing.isBlank && sources.storedSize(pageObject) > LARGEST_BLANK_PAGE),
  };
}

/** The glyphs that are on the page, measured from its top left corner as it is turned to read them. */
function upright(glyphs: Glyph[], viewport: Viewport): Glyph[] {
  return glyphs.filter((glyph) => {
    [glyph.x, glyph.y] = viewport.convertToViewportPoint(glyph.x, glyph.y) as [number, number];
    const { x, y, width, pen } = glyph;
    return x + width >= 0 && x <= viewport.width && y >= 0 && y <= viewport.height && pen.size > 0;
  });
}

function uprightBox(box: Box, viewport: Viewport): Box {
  const [x1, y1, x2, y2] = viewport.convertToViewportRectangle(box) as Box;
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

function linesOf(
  glyphs: Glyph[],
  tags: Map<number | undefined, Tags>,
  shapes: Box[],
  viewport: Viewport,
): PdfLine[] {
  const tagsAt = (glyph: Glyph | undefined): Tags | undefined => tags.get(glyph?.pen.markedContent);
  const letters = withAccentsOnLetters(withoutOverprints(glyphs));
  const rows = rowsOf(letters, (glyph, other) => tagsAt(glyph)?.cell !== tagsAt(other)?.cell);
  const mirror = runsRightToLeft(letters) ? viewport.width : undefined;
  const spacedFonts = new Set(letters.filter(isSpace).map(({ pen }) => pen.font));
  const hasCells = rows.some((row) => tagsAt(row[0])?.cell);
  const lines = (hasCells ? rows : withoutLineNumbers(rows))
    .map((row) => ({ ...lineOf(row, spacedFonts, mirror), ...tagsAt(row.findLast(tagsAt)) }))
    .filter(({ runs }) => runs.length > 0);
  const boxes = shapes.map((shape) => uprightBox(shape, viewport));
  applyShapes(
    lines,
    mirror ? boxes.map(([l, top, r, bottom]) => [mirror - r, top, mirror - l, bottom]) : boxes,
  );
  return lines;
}

/** Puts each answer after the lines that stand above it or beside its top. */
function withAnswers(lines: PdfLine[], answers: Answer[], viewport: Viewport): PdfLine[] {
  const SIZE = 12;
  const waiting = answers
    .filter(({ text }) => text)
    .map(({ text, box }): PdfLine => {
      const [left, top, right] = uprightBox(box, viewport);
      const place = { left, right, firstWordEnd: right, secondWordStart: right, baseline: top + SIZE };
      return { ...place, runs: [{ ...PLAIN, text }], size: SIZE, face: "", noteMarks: [], typed: true };
    })
    .sort((a, b) => b.baseline - a.baseline || b.left - a.left);
  const merged: PdfLine[] = [];
  for (const line of lines) {
    const isBefore = (answer?: PdfLine): boolean =>
      answer !== undefined && answer.baseline + SIZE < line.baseline;
    while (isBefore(waiting.at(-1))) merged.push(waiting.pop()!);
    merged.push(line);
  }
  return merged.concat(waiting.reverse());
}

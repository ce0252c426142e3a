// Follows a page's drawing operations. pdf.js's own text content has already guessed at spaces and order,
// and lacks the fonts' names, shapes and pictures.
import { AnnotationMode, OPS, Util, type PDFPageProxy } from "unpdf/pdfjs";
import type { Look } from "../blocks.js";
import { assertTextFits } from "../text-limit.js";
import { loadFont, type Font } from "./fonts.js";

type Matrix = number[];

/** How a stretch of glyphs is set. */
export interface Pen extends Look {
  font: Font;
  size: number;
  colour: string;
  /** In degrees, anticlockwise, to the nearest ten. */
  angle: number;
  /** Its number in the page's structure tree. */
  markedContent: number | undefined;
}

/** Lengths are in points, in the page's own coordinates until `upright` has turned them. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  width: number;
  pen: Pen;
  /** Which of the page's `/Span` marks it stands in, counted from 0. */
  span: number | undefined;
}

export type Box = [left: number, top: number, right: number, bottom: number];

export const areaOf = ([left, top, right, bottom]: Box): number => (right - left) * (bottom - top);

export interface Drawing {
  glyphs: Glyph[];
  shapes: Box[];
  pictures: Box[];
  /** How many numbers describe its shapes. Letters that are drawn as outlines take very many. */
  outlineSize: number;
  /** How many pieces of text are in fonts that could not be loaded. */
  lostStrings: number;
  spans: number;
  isBlank: boolean;
  /** It ends in the middle of a text, as it does where pdf.js has met an error. */
  isCutShort: boolean;
}

/** What `save` and `restore` keep. */
interface State {
  matrix: Matrix;
  font: Font | undefined;
  fontSize: number;
  characterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  outlined: boolean;
  colour: string;
}

/** A glyph, or a move back in thousandths of the font size. */
type Shown = { unicode: string; width: number; isSpace: boolean } | number;

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** The rendering mode with which writers thicken a font that has no bold of its own. */
const FILL_AND_STROKE = 2;
/** The tangent of the least slant that stands for italic. */
const LEAST_SLANT = 0.15;
/** In square points. A smaller unit square is a change of scale. */
const SMALLEST_PICTURE = 1000;

/** `isRead` tells, by an annotation's id, whether to follow how it is drawn. */
export async function drawingOf(page: PDFPageProxy, isRead: (id: string) => boolean): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.ENABLE });
  const fonts = new Map<string, Font>();
  for (const [index, operation] of fnArray.entries()) {
    const id = fontSetBy(operation, argsArray[index])?.[0];
    if (id !== undefined && !fonts.has(id)) fonts.set(id, await loadFont(page, id));
  }
  const plotter = new Plotter(fonts);
  let skipping = false;
  for (const [index, operation] of fnArray.entries()) {
    if (operation === OPS.beginAnnotation) skipping = !isRead(argsArray[index][0]);
    if (!skipping) plotter.follow(operation, argsArray[index] ?? []);
  }
  plotter.notePicture();
  const isCutShort = fnArray.lastIndexOf(OPS.beginText) > fnArray.lastIndexOf(OPS.endText);
  return { ...plotter.drawing, isBlank: fnArray.length === 0, isCutShort };
}

function fontSetBy(operation: number, args: unknown[]): [id: string, size: number] | undefined {
  if (operation === OPS.setFont) return args as [string, number];
  if (operation !== OPS.setGState) return undefined;
  return (args[0] as [string, [string, number]][]).find(([key]) => key === "Font")?.[1];
}

class Plotter {
  readonly drawing = {
    ...{ glyphs: [] as Glyph[], shapes: [] as Box[], pictures: [] as Box[] },
    ...{ outlineSize: 0, lostStrings: 0, spans: 0 },
  };
  readonly #saved: State[] = [];
  readonly #marks: { markedContent?: number | undefined; span?: number | undefined }[] = [];
  #state = initialState();
  #lineMatrix = IDENTITY;
  /** How far along its line the next glyph stands. */
  #advance = 0;
  /** How many forms or annotations the drawing is inside. */
  #nesting = 0;
  /** The latest unit square, while nothing has been drawn in it. */
  #unused: Matrix | undefined;

  constructor(private readonly fonts: Map<string, Font>) {}

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- pdf.js does not type the operands.
  follow(operation: number, args: any[]): void {
    const state = this.#state;
    const font = fontSetBy(operation, args);
    if (font) return void Object.assign(state, { font: this.fonts.get(font[0]), fontSize: font[1] });
    switch (operation) {
      case OPS.save:
        return this.#save();
      case OPS.restore:
        return this.#restore();
      case OPS.transform:
        return this.#transform(args);
      case OPS.paintFormXObjectBegin:
        this.#nesting++;
        this.#save();
        return this.#transform(args[0] ?? IDENTITY);
      case OPS.paintFormXObjectEnd:
        this.#nesting--;
        return this.#restore();
      case OPS.beginAnnotation:
        this.#nesting++;
        this.#state = { ...initialState(), matrix: Util.transform(args[2], args[3]) };
        return;
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps: {
        const outer = this.#marks.at(-1);
        const isSpan = args[0] === "Span" && this.#nesting === 0;
        const markedContent = Number.isInteger(args[1]) ? args[1] : outer?.markedContent;
        return void this.#marks.push({ markedContent, span: isSpan ? this.drawing.spans++ : outer?.span });
      }
      case OPS.endMarkedContent:
        return void this.#marks.pop();
      case OPS.constructPath:
        return this.#drawShape(args[0], args[1]?.[0]?.length ?? 0, args[2]);
      case OPS.shadingFill:
        return void (this.#unused = undefined);
      case OPS.setFillRGBColor:
        return void (state.colour = args[0]);
      default:
        return void this.#followText(operation, args);
    }
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- As above.
  #followText(operation: number, [first, second]: any[]): unknown {
    const state = this.#state;
    switch (operation) {
      case OPS.beginText:
        return this.#startLine(IDENTITY);
      case OPS.setTextMatrix:
        return this.#startLine(first);
      case OPS.setLeadingMoveText:
        state.leading = -second;
        return this.#moveLine(first, second);
      case OPS.moveText:
        return this.#moveLine(first, second);
      case OPS.nextLine:
        return this.#moveLine(0, -state.leading);
      case OPS.setLeading:
        return (state.leading = first);
      case OPS.setCharSpacing:
        return (state.characterSpacing = first);
      case OPS.setWordSpacing:
        return (state.wordSpacing = first);
      case OPS.setHScale:
        return (state.stretch = first / 100);
      case OPS.setTextRise:
        return (state.rise = first);
      case OPS.setTextRenderingMode:
        return (state.outlined = first === FILL_AND_STROKE);
      case OPS.showText:
        return state.font && this.#show(first, state.font);
      default:
        return undefined;
    }
  }

  /**
   * Pictures are not decoded, so pdf.js leaves them out of the operations. Each still shows, as a unit square
   * that was stretched to its size and in which nothing else was drawn.
   */
  notePicture(): void {
    const box = this.#unused && boxAround([0, 0, 1, 1], this.#unused);
    if (box && areaOf(box) >= SMALLEST_PICTURE) this.drawing.pictures.push(box);
    this.#unused = undefined;
  }

  #save(): void {
    this.#saved.push({ ...this.#state });
  }

  #restore(): void {
    this.notePicture();
    this.#state = this.#saved.pop() ?? this.#state;
  }

  #transform(matrix: Matrix): void {
    this.#unused = this.#state.matrix = Util.transform(this.#state.matrix, matrix);
  }

  #drawShape(paint: number, size: number, bounds: number[] | null): void {
    if (paint === OPS.endPath || !bounds) return;
    this.drawing.shapes.push(boxAround(bounds, this.#state.matrix));
    this.drawing.outlineSize += size;
    this.#unused = undefined;
  }

  #startLine(matrix: Matrix): void {
    this.#lineMatrix = matrix;
    this.#advance = 0;
  }

  #moveLine(x: number, y: number): void {
    this.#startLine(Util.transform(this.#lineMatrix, [1, 0, 0, 1, x, y]));
  }

  #show(shown: Shown[], font: Font): void {
    const { matrix, fontSize, characterSpacing, wordSpacing, rise, outlined, colour } = this.#state;
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = Util.transform(matrix, this.#lineMatrix);
    // The direction in which the text runs, as long as one unit of it is on the page.
    const [alongX, alongY] = font.vertical ? [-c, -d] : [a * this.#state.stretch, b * this.#state.stretch];
    const [unit, direction] = [Math.hypot(alongX, alongY), Math.sign(fontSize)];
    const area = Math.abs(a * d - b * c);
    const { markedContent, span } = this.#marks.at(-1) ?? {};
    const pen: Pen = {
      ...{ font, colour, markedContent, code: font.code, bold: font.bold || outlined },
      italic: font.italic || Math.abs(a * c + b * d) > LEAST_SLANT * area,
      size: (Math.abs(fontSize) * font.scale * area) / Math.hypot(a, b),
      angle:
        (Math.round((Math.atan2(direction * alongY, direction * alongX) * 18) / Math.PI) * 10 + 360) % 360,
    };
    for (const glyph of shown) {
      if (typeof glyph === "number") {
        this.#advance += ((font.vertical ? glyph : -glyph) / 1000) * fontSize;
        continue;
      }
      const width = (font.vertical ? 1 : glyph.width * font.unit) * fontSize;
      const [x, y] = [e + alongX * this.#advance + c * rise, f + alongY * this.#advance + d * rise];
      this.drawing.glyphs.push({ text: glyph.unicode, x, y, width: Math.abs(width) * unit, pen, span });
      this.#advance += width + characterSpacing + (glyph.isSpace ? wordSpacing : 0);
    }
    assertTextFits(this.drawing.glyphs.length);
    if (font.broken) this.drawing.lostStrings++;
    this.#unused = undefined;
  }
}

function boxAround(bounds: number[], matrix: Matrix): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  Util.axialAlignedBoundingBox(bounds, matrix, box);
  return box;
}

function initialState(): State {
  return {
    ...{ matrix: IDENTITY, font: undefined, fontSize: 0, characterSpacing: 0, wordSpacing: 0 },
    ...{ stretch: 1, leading: 0, rise: 0, outlined: false, colour: "#000000" },
  };
}

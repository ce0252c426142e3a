import type { PDFPageProxy } from "unpdf/pdfjs";
import type { Look } from "../blocks.js";
import { isMonospace } from "../readers/style-names.js";

export interface Font extends Look {
  /** The name without its subset tag, weight and slant. */
  family: string;
  /** Of a glyph's width, in font sizes. */
  unit: number;
  /** The letters' size at a font size of 1. */
  scale: number;
  vertical: boolean;
  /** Its glyphs are small drawings, as in the bitmap fonts of TeX. */
  drawn: boolean;
  /** It has no table of letters, so its glyphs' numbers stand in for them. */
  unmapped: boolean;
  /** pdf.js could not load it, and gives none of its glyphs. */
  broken: boolean;
}

/** What pdf.js tells of a font. For one that it could not load, it has an error message instead. */
interface LoadedFont {
  name?: string;
  bold?: boolean;
  italic?: boolean;
  fontMatrix?: number[];
  bbox?: number[];
  vertical?: boolean;
  isType3Font?: boolean;
  composite?: boolean;
  toUnicode?: { firstChar?: number };
}

/** With the names of TeX's Computer Modern and of URW's fonts. */
const BOLD = /bold|black|heavy|demi|-medi(ital)?$|^(cm|sf)(ss)?(bx|b\d|bi)/i;
const ITALIC = /ital|oblique|slant|[-,](bold)?it$|^(cm|sf)(bx)?(ti|sl|bi)\d/i;
const USUAL_UNIT = 0.001;

export async function loadFont(page: PDFPageProxy, id: string): Promise<Font> {
  // A font arrives in the same task as the operations that use it, or never.
  if (!page.commonObjs.has(id)) await new Promise((resolve) => setTimeout(resolve));
  const loaded: LoadedFont | string | null = page.commonObjs.has(id) ? page.commonObjs.get(id) : null;
  const font = typeof loaded === "object" && loaded ? loaded : {};
  const name = (font.name ?? "").replace(/^[A-Z]{6}\+/, "");
  const unit = font.fontMatrix?.[0] ?? USUAL_UNIT;
  const [, bottom = 0, , top = 0] = font.bbox ?? [];
  return {
    bold: BOLD.test(name) || font.bold === true,
    italic: ITALIC.test(name) || font.italic === true,
    code: isMonospace(name),
    family: name.replace(/(PS)?(MT)?([-,].*)?$|^(CM|SF)[A-Z]+\d+$/, "$4"),
    unit,
    // Some bitmap fonts count in pixels, and are set at the size of one pixel.
    scale: (font.isType3Font && Math.abs(unit) >= 0.1 && Math.abs((top - bottom) * unit)) || 1,
    vertical: font.vertical === true,
    drawn: font.isType3Font === true,
    unmapped: font.composite === true && font.toUnicode?.firstChar !== undefined,
    broken: font !== loaded,
  };
}

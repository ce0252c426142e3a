// From the glyphs that are drawn to the letters that they stand for.
import type { Glyph } from "./drawing.js";
import type { Font } from "./fonts.js";

/** Replaces the glyphs of each span that has an actual text with one glyph that spells it. */
export function withActualTexts(glyphs: Glyph[], texts: (string | undefined)[]): Glyph[] {
  const result: Glyph[] = [];
  let cluster: Glyph | undefined;
  for (const glyph of glyphs) {
    const text = glyph.span === undefined ? undefined : texts[glyph.span];
    if (text === undefined) result.push(glyph);
    else if (!cluster || cluster.span !== glyph.span) result.push((cluster = { ...glyph, text }));
    else if (glyph.width > 0 && Math.abs(glyph.y - cluster.y) < cluster.pen.size) {
      // Marks above and below have no width, and say nothing of where the cluster stands.
      if (cluster.width === 0) Object.assign(cluster, { x: glyph.x, y: glyph.y });
      const right = Math.max(cluster.x + cluster.width, glyph.x + glyph.width);
      cluster.x = Math.min(cluster.x, glyph.x);
      cluster.width = right - cluster.x;
    }
  }
  return result;
}

/** TeX's bitmap fonts name no letters. These are the places where its two encodings differ from ASCII. */
const TEX_T1: Record<string, string> = {
  ...{ "\x1B": "ff", "\x1C": "fi", "\x1D": "fl", "\x1E": "ffi", "\x1F": "ffl", "\x10": "“", "\x11": "”" },
  ...{ "\x12": "„", "\x13": "«", "\x14": "»", "\x15": "–", "\x16": "—", "\x19": "ı", "\x88": "•" },
  ...{ "×": "Œ", "÷": "œ", ÿ: "ß" },
};
const TEX_OT1: Record<string, string> = {
  ...{ "\x0B": "ff", "\x0C": "fi", "\x0D": "fl", "\x0E": "ffi", "\x0F": "ffl", "\x10": "ı", "\x12": "`" },
  ...{ "\x13": "´", "\x18": "¸", "\x19": "ß", "\x7F": "¨", "\\": "“", '"': "”", "{": "–", "|": "—" },
};
/** Ligatures, and Arabic letters in the forms that they take within a word. */
const PRESENTATION_FORM = /[\uFB00-\uFDEF\uFE70-\uFEFC]/g;

const NO_LETTER = /^[\p{Cc}\p{Co}\p{Cn}\uFFFD]/u;
/** A font that numbers its glyphs from 33 in the order of their use gives these for its commonest letters. */
const RARE_PUNCTUATION = /^[!"#$%&'*]/;
/** The shares, and the number of different marks, past which a font's glyphs cannot be what it claims. */
const MOST = { noLetters: 0.08, rarePunctuation: 0.2, rareMarks: 5 };
/** Prose has a space in every six letters. A font without a table has this few of the glyph numbered 32. */
const FEWEST_SPACES = 0.02;
/** A font with fewer different glyphs holds bullets or symbols. */
const SMALLEST_ALPHABET = 12;

/** Spells each glyph out, and parts those of fonts that say nothing usable about their letters. */
export function spell(glyphs: Glyph[]): { legible: Glyph[]; garbled: number } {
  const byFont = new Map<Font, Glyph[]>();
  for (const glyph of glyphs) {
    const { font } = glyph.pen;
    if (!byFont.get(font)?.push(glyph)) byFont.set(font, [glyph]);
  }
  const garbledFonts = new Set<Font>();
  for (const [font, set] of byFont) {
    if (font.drawn) decodeTex(set);
    if (isGarbled(font, set)) garbledFonts.add(font);
  }
  const legible = glyphs.filter(({ pen }) => !garbledFonts.has(pen.font));
  for (const glyph of legible) {
    glyph.text = glyph.text
      .replace(/[\t\n\r]/g, " ")
      .replace(/\p{Cc}/gu, "")
      .replace(PRESENTATION_FORM, (form) => form.normalize("NFKC"));
  }
  return { legible, garbled: glyphs.length - legible.length };
}

function decodeTex(glyphs: Glyph[]): void {
  // TeX sets no spaces, so a font that has them is another program's, such as a browser's.
  if (glyphs.some(({ text }) => text === " ")) return;
  const isOt1 = glyphs.some(({ text }) => text >= "\x0B" && text <= "\x0F");
  for (const glyph of glyphs) glyph.text = (isOt1 ? TEX_OT1 : TEX_T1)[glyph.text] ?? glyph.text;
}

function isGarbled(font: Font, glyphs: Glyph[]): boolean {
  const texts = glyphs.map(({ text }) => text);
  if (new Set(texts).size < SMALLEST_ALPHABET) {
    return texts.length > SMALLEST_ALPHABET && texts.every((text) => /^[\0\uFFFD]?$/.test(text));
  }
  const matching = (pattern: RegExp): string[] => texts.filter((text) => pattern.test(text) && text !== "\t");
  const punctuation = matching(RARE_PUNCTUATION);
  return (
    matching(NO_LETTER).length > MOST.noLetters * texts.length ||
    (punctuation.length > MOST.rarePunctuation * texts.length &&
      new Set(punctuation).size > MOST.rareMarks) ||
    (font.unmapped && matching(/^ /).length < FEWEST_SPACES * texts.length)
  );
}

/** In font sizes: how far a shadow, or a second stroke that thickens a letter, lies from the first. */
const OVERPRINT = { across: 0.15, down: 0.2 };

/** Keeps the first of the same glyphs at one place. */
export function withoutOverprints(glyphs: Glyph[]): Glyph[] {
  // The places taken by each letter, in square cells of this many points.
  const CELL = 2;
  const CELLS_PER_ROW = 2 ** 15;
  const taken = new Map<string, Map<number, Glyph>>();
  return glyphs.filter((glyph) => {
    const { text, x, y, width, pen } = glyph;
    const cells = taken.get(text) ?? new Map<number, Glyph>();
    const across = Math.min(OVERPRINT.across * pen.size, width / 2, CELL);
    const down = Math.min(OVERPRINT.down * pen.size, CELL);
    for (let column = Math.floor((x - across) / CELL); column <= (x + across) / CELL; column++) {
      for (let row = Math.floor((y - down) / CELL); row <= (y + down) / CELL; row++) {
        const first = cells.get(row * CELLS_PER_ROW + column);
        if (first && Math.abs(first.x - x) <= across && Math.abs(first.y - y) <= down) return false;
      }
    }
    taken.set(text, cells.set(Math.floor(y / CELL) * CELLS_PER_ROW + Math.floor(x / CELL), glyph));
    return true;
  });
}

const COMBINING: Record<string, string> = {
  ...{
    "`": "\u0300",
    "´": "\u0301",
    ˆ: "\u0302",
    "^": "\u0302",
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
  },
  ...{ "˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030A", "˝": "\u030B", ˇ: "\u030C" },
  ...{ "¸": "\u0327", "˛": "\u0328" },
};

/** TeX draws an accent as a glyph of its own, over the letter that comes next or that came last. */
export function withAccentsOnLetters(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((accent, index) => {
    const mark = accent.text.length === 1 && COMBINING[accent.text];
    if (!mark) return true;
    const middle = accent.x + accent.width / 2;
    const letter = [glyphs[index + 1], glyphs[index - 1]].find(
      (glyph) =>
        glyph &&
        /^\p{L}$/u.test(glyph.text) &&
        middle > glyph.x &&
        middle < glyph.x + glyph.width &&
        Math.abs(glyph.y - accent.y) < glyph.pen.size / 2,
    );
    if (letter) letter.text = (letter.text.replace("ı", "i").replace("ȷ", "j") + mark).normalize();
    return !letter;
  });
}

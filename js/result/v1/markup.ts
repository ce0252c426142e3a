// HTML and CSS in which a user's text stays text.

/** Text that is already HTML. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | false | undefined | Part[];

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Control characters but the tab and the line feed, and half characters, which no file can hold. */
// eslint-disable-next-line no-control-regex
const UNWRITABLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]/gu;
const LINE_END = /\r\n|[\r\v\f]/g;
/** What could make a name pass for another: line ends, and the controls of writing direction. */
const MISLEADING = /[\n-\r\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (!part) return "";
  const writable = part.replace(LINE_END, "\n").replace(UNWRITABLE, "\uFFFD");
  return writable.replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

/** A template whose parts are escaped, unless they are `Markup`. A part that is false or undefined is left out. */
export function markup(pieces: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(pieces.map((piece, index) => piece + sourceOf(parts[index])).join(""));
}

export const oneLine = (name: string): string => name.replace(MISLEADING, "\uFFFD");

/** A CSS string, in which all but letters and digits are escaped. */
export function cssString(text: string): Markup {
  const escape = (character: string): string => `\\${character.codePointAt(0)!.toString(16)} `;
  return new Markup(`"${text.replace(/[^A-Za-z0-9]/gu, escape)}"`);
}

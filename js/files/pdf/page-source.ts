// Writers of Indic and Arabic text say what a cluster of glyphs spells in an /ActualText beside it. pdf.js
// drops that, so it is looked up in the page's source. Where this finds nothing, the glyphs are read as they are.
import { Unzlib } from "fflate";
import { LIMITS } from "../../limits.js";

const latin1 = new TextDecoder("latin1");

const SPAN =
  /\/Span\s*(<<(?:\((?:\\[^]|[^\\)]){0,2000}\)|<[^<>]{0,8000}>|[^()<>]){0,200}>>|\/[^\s/]{1,127})\s*BDC/g;
const ACTUAL_TEXT = /\/ActualText\s*(?:<([^>]*)>|\(((?:\\[^]|[^\\)])*)\))/;
/** Deflate expands about 1,000 times at most, so one step overshoots the limit by 16 MB at most. */
const INFLATE_STEP = 2 ** 14;
/** A dictionary's keys are looked for this far into its object. */
const LONGEST_DICTIONARY = 2 ** 14;

/** The content streams of a file that keeps its pages as plain objects, as LibreOffice and browsers do. */
export class PageSources {
  #objects: Map<number, Uint8Array> | undefined;
  #bytesLeft: number = LIMITS.fileBytes;

  constructor(private readonly file: Uint8Array) {}

  /** How many bytes the file holds for a page's drawing. */
  storedSize(pageObject: number): number {
    return this.#streamsOf(pageObject).reduce((sum, { data }) => sum + data.length, 0);
  }

  /** For each of a page's `/Span` marks in order, the text that replaces its glyphs, if it has one. */
  actualTexts(pageObject: number): (string | undefined)[] {
    try {
      const source = this.#streamsOf(pageObject).map((stream) => this.#unpack(stream));
      return Array.from(source.join("\n").matchAll(SPAN), ([, properties = ""]) => actualTextIn(properties));
    } catch {
      // The streams are encrypted, packed in another way, or past the limit.
      return [];
    }
  }

  #streamsOf(pageObject: number): { dictionary: string; data: Uint8Array }[] {
    const objects = (this.#objects ??= objectsOf(this.file));
    const headOf = (object?: Uint8Array): string => latin1.decode(object?.subarray(0, LONGEST_DICTIONARY));
    const contents = /\/Contents\s*(\[[^\]]*|\d+ \d+ R)/.exec(headOf(objects.get(pageObject)))?.[1] ?? "";
    return Array.from(contents.matchAll(/\b(\d+) \d+ R/g)).flatMap(([, number]) => {
      const object = objects.get(Number(number));
      const dictionary = /^[^]*?stream\r?\n/.exec(headOf(object))?.[0];
      return object && dictionary ? [{ dictionary, data: object.subarray(dictionary.length) }] : [];
    });
  }

  #unpack({ dictionary, data }: { dictionary: string; data: Uint8Array }): string {
    let source = "";
    const take = (chunk: Uint8Array): void => {
      if ((this.#bytesLeft -= chunk.length) < 0) throw new RangeError("The streams unpack past the limit.");
      source += latin1.decode(chunk);
    };
    const inflater = dictionary.includes("/FlateDecode") ? new Unzlib(take) : { push: take };
    for (let at = 0; at < data.length; at += INFLATE_STEP)
      inflater.push(data.subarray(at, at + INFLATE_STEP));
    return source;
  }
}

/** Each object's bytes, by its number. A later object replaces an earlier one, as in an updated file. */
function objectsOf(file: Uint8Array): Map<number, Uint8Array> {
  const objects = new Map<number, Uint8Array>();
  let open: { number: number; start: number } | undefined;
  for (const match of latin1.decode(file).matchAll(/\b(\d{1,9}) \d{1,5} obj\b|endstream|endobj/g)) {
    if (open) objects.set(open.number, file.subarray(open.start, match.index));
    open = match[1] ? { number: Number(match[1]), start: match.index + match[0].length } : undefined;
  }
  return objects;
}

function actualTextIn(properties: string): string | undefined {
  const [, hex, literal] = ACTUAL_TEXT.exec(properties) ?? [];
  const units = hex?.replace(/\s/g, "").match(/^feff((?:[\da-f]{4})*)$/i)?.[1];
  if (units !== undefined)
    return units.replace(/.{4}/g, (unit) => String.fromCharCode(Number.parseInt(unit, 16)));
  // Writers spell all but ASCII in hexadecimal UTF-16.
  return literal && /^(?:[ -[\]-~]|\\[()\\])+$/.test(literal) ? literal.replace(/\\(.)/g, "$1") : undefined;
}

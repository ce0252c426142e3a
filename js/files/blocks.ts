// What a reader finds in a file. src/document/blocks.rs has the same shapes, and says what each field means.
import type { Unread } from "../document.js";
import { assertTextFits } from "./text-limit.js";

/** A file's content before it is laid out. It is plain data, so a worker can post it. */
export interface Blocks {
  /** A plain text, which needs no layout. */
  text?: string;
  paragraphs?: Paragraph[];
  pages?: Page[];
  unread: Unread[];
}

export interface Look {
  bold: boolean;
  italic: boolean;
  code: boolean;
}

export interface Run extends Look {
  text: string;
}

export interface Paragraph {
  runs: Run[];
  heading?: number | undefined;
  item?: Item | undefined;
  cell?: Cell | undefined;
  code?: boolean;
  quote?: boolean;
  rule?: boolean;
}

export interface Item {
  depth: number;
  number?: string | undefined;
  continued?: boolean;
}

export interface Cell {
  column: number;
  continued?: boolean;
  header?: boolean;
}

export interface Page {
  width: number;
  height: number;
  lines: Line[];
}

export interface Line {
  runs: Run[];
  left: number;
  right: number;
  baseline: number;
  size: number;
  firstWordEnd: number;
  secondWordStart: number;
  face: string;
  bullet?: boolean;
  rule?: boolean;
  typed?: boolean;
  block?: number;
  heading?: number;
  cell?: Cell;
  quote?: boolean;
}

export const PLAIN: Look = { bold: false, italic: false, code: false };

const MAX = { heading: 6, depth: 0xff, column: 0xffff };
const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const textOf = ({ runs }: { runs: Run[] }): string => runs.map(({ text }) => text).join("");
export const hasText = ({ runs }: { runs: Run[] }): boolean => runs.some(({ text }) => /\S/.test(text));

/** Adds text to the last run if it looks the same, and otherwise starts a run. */
export function append(runs: Run[], text: string, { bold, italic, code }: Look): void {
  const last = runs.at(-1);
  if (last?.bold === bold && last.italic === italic && last.code === code) last.text += text;
  else if (text) runs.push({ text, bold, italic, code });
}

/** Gathers a document's paragraphs, within the limit on text. */
export class Body {
  readonly paragraphs: Paragraph[] = [];
  readonly unread: Unread[] = [];
  /** The characters so far, counting one for each paragraph's end. */
  length = 0;
  #afterBlankLine = true;

  /** The paragraphs of one item or cell share one object for it, which records that it has begun. */
  add({ runs, heading, item, cell, code = false, quote = false, rule = false }: Paragraph): void {
    const shown = hasText({ runs });
    const isBlankLine = !shown && !code && !rule && (!cell || cell.continued === true);
    if (isBlankLine && this.#afterBlankLine) return;
    this.#afterBlankLine = isBlankLine;
    for (const { text } of runs) this.length += text.length;
    assertTextFits((this.length += 1 + (item?.number?.length ?? 0)));
    this.paragraphs.push({
      runs,
      heading: heading && clamp(heading, 1, MAX.heading),
      item: item && { ...item, depth: clamp(item.depth, 0, MAX.depth) },
      cell: cell && { ...cell, column: clamp(cell.column, 0, MAX.column) },
      code,
      quote,
      rule,
    });
    if (item && shown) item.continued = true;
    if (cell) cell.continued = true;
  }

  /** Takes in a document that is embedded at this place, without the blank line that may end it. */
  include({ paragraphs = [], unread }: Blocks): void {
    const last = paragraphs.at(-1);
    for (const { item, cell, ...rest } of last && !hasText(last) ? paragraphs.slice(0, -1) : paragraphs) {
      this.add({ ...rest, item: item && { ...item }, cell: cell && { ...cell } });
    }
    for (const { kind } of unread) this.leaveUnread(kind);
  }

  leaveUnread(kind: Unread["kind"]): void {
    if (!this.unread.some((part) => part.kind === kind)) this.unread.push({ kind, pages: [] });
  }

  toBlocks(): Blocks {
    return { paragraphs: this.paragraphs, unread: this.unread };
  }
}

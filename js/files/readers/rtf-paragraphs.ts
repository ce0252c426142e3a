import { hasText, textOf, type Body, type Cell, type Item, type Run } from "../blocks.js";
import { numberIn } from "./list-markers.js";
import { dropOwnLook, hasOwnLook, type Role } from "./style-names.js";

/** The paragraph properties in force, by their control words. `\pard` clears them. */
export type Layout = Partial<Record<string, number>>;

export const LAYOUT_WORDS = /^(s|outlinelevel|ilvl|li|fi|intbl|brdrb|qc)$/;

export interface OpenParagraph {
  runs: Run[];
  /** A list marker that the writer has spelled out for readers that know no lists. */
  marker: string;
}

const BODY_TEXT_LEVEL = 9;
/** pandoc and TextEdit type the marker and a tab, in a paragraph whose first line hangs. */
const TYPED_MARKER = /^\t?([•–◦▪-]|\w{1,4}[.)])\t/;

/** Turns RTF's paragraphs, which have properties but no structure, into headings, items and cells. */
export class RtfParagraphs {
  #cell: Cell = { column: 0 };
  /** The indents of the typed items that are open, from the outermost. */
  #indents: number[] = [];

  constructor(private readonly body: Body) {}

  add({ runs, marker }: OpenParagraph, layout: Layout, styleRole: Role, endsCell: boolean): void {
    const role = { ...styleRole };
    const { outlinelevel = BODY_TEXT_LEVEL } = layout;
    if (outlinelevel < BODY_TEXT_LEVEL) role.heading = outlinelevel + 1;
    // Each paragraph spells out the look of its style.
    if (hasOwnLook(role)) dropOwnLook({ runs });
    const cell = endsCell || layout.intbl ? this.#cell : undefined;
    if (layout.qc && /^—{5}$/.test(textOf({ runs }))) return this.body.add({ runs: [], rule: true });
    const rule = Boolean(role.rule || (layout.brdrb && !cell)) && !hasText({ runs });
    const item = marker.trim()
      ? { depth: layout.ilvl ?? 0, number: numberIn(marker) }
      : this.#typedItem(runs, layout);
    this.body.add({ ...role, runs, item, cell, rule });
    if (endsCell) this.#cell = { column: this.#cell.column + 1 };
  }

  endRow(): void {
    this.#cell = { column: 0 };
  }

  #typedItem([first]: Run[], { fi = 0, li = 0 }: Layout): Item | undefined {
    const match = first && fi < 0 && TYPED_MARKER.exec(first.text);
    if (!match) {
      const depth = this.#indents.lastIndexOf(li);
      this.#indents.length = depth + 1;
      return depth < 0 ? undefined : { depth, continued: true };
    }
    first.text = first.text.slice(match[0].length);
    while ((this.#indents.at(-1) ?? -Infinity) >= li) this.#indents.pop();
    return { depth: this.#indents.push(li) - 1, number: numberIn(match[0]) };
  }
}

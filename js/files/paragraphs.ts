import { assertTextFits } from "./text-limit.js";

export interface Paragraph {
  text: string;
  /** Set on an item of an automatic list: what a person would have typed before it, such as "1." or "-". */
  marker?: string | undefined;
}

/** A list marker that is part of the text. */
export const TYPED_MARKER = /^\s*(?:[-*•]|\d{1,3}[.)])\s/;
const SENTENCE_END = /[.!?:]["'”’)*]{0,2}\s*$/;
const LONGEST_VERSE_LINE = 70;

export const endsSentence = (text: string): boolean => SENTENCE_END.test(text);

/**
 * Gathers a document's paragraphs and joins them as a model writes them: a blank line between
 * paragraphs, and one line end between list items or lines of verse.
 */
export class Paragraphs {
  readonly #blocks: Block[] = [];
  #length = 0;

  /** A paragraph with nothing in it counts as a blank line. */
  add({ text, marker }: Paragraph): void {
    const lines = text.replace(/\n\s*\n/g, "\n\n").replace(/^\n+|\n+$/g, "");
    if (!/\S/.test(lines)) {
      const last = this.#blocks.at(-1);
      if (last) last.blankAfter = true;
      return;
    }
    const marked = marker ? `${marker} ${lines}` : lines;
    assertTextFits((this.#length += marked.length + 1));
    this.#blocks.push({ text: marked, listed: Boolean(marker), blankAfter: false });
  }

  toString(): string {
    const lineByLine = isLineByLine(this.#blocks.slice(0, -1));
    return this.#blocks
      .map((block, index) => {
        const next = this.#blocks[index + 1];
        if (!next) return block.text;
        const tight = lineByLine || (block.listed && next.listed) || isVerse(block, next);
        return block.text + (tight && !block.blankAfter ? "\n" : "\n\n");
      })
      .join("");
  }
}

interface Block {
  text: string;
  listed: boolean;
  blankAfter: boolean;
}

const isItem = ({ text, listed }: Block): boolean => listed || TYPED_MARKER.test(text);
const isShort = ({ text }: Block): boolean => text.length <= LONGEST_VERSE_LINE;

/** Text pasted without formatting becomes a paragraph for each line, and shows it by blank lines after prose. */
function isLineByLine(blocks: Block[]): boolean {
  const prose = blocks.filter((block) => !isShort(block) && !isItem(block) && !block.text.endsWith(":"));
  const spaced = prose.filter((block) => block.blankAfter);
  return blocks.some((block) => block.blankAfter) && 2 * spaced.length >= prose.length;
}

function isVerse(block: Block, next: Block): boolean {
  const isLine = (line: Block): boolean => isShort(line) && !isItem(line) && !/^[#*]|\n|:$/.test(line.text);
  return isLine(block) && isLine(next) && !endsSentence(block.text);
}

import { append, Body, textOf, type Blocks, type Cell, type Item, type Look, type Run } from "../blocks.js";
import { canvasAnswerKind } from "../names.js";
import { ClassFonts, type Declarations } from "./css.js";
import { appearanceOf, isBlock, isLeftOut, PAGE_APPEARANCE, type Appearance } from "./html-style.js";
import { integerOf, listNumber, numberIn } from "./list-markers.js";
import { walkHtml, type Attributes, type Visit } from "./markup.js";
import { inches, Pictures } from "./pictures.js";
import { dropOwnLook } from "./style-names.js";

interface List {
  depth: number;
  /** Missing in a list with bullets. */
  numbering?: { next: number; style: string | undefined };
}

/** Where an element's text goes. */
interface Context {
  appearance: Appearance;
  list?: List | undefined;
  item?: Item | undefined;
  row?: { nextColumn: number } | undefined;
  cell?: Cell | undefined;
  /** Takes the text that is not the body's: a style sheet, or a list marker that Word has spelled out. */
  aside?: string[] | undefined;
}

const NUMBER_STYLES = new Map([
  ["lower-alpha", "a"],
  ["lower-latin", "a"],
  ["upper-alpha", "A"],
  ["upper-latin", "A"],
  ["lower-roman", "i"],
  ["upper-roman", "I"],
]);
const EMOJI = /^\p{Extended_Pictographic}[\p{Extended_Pictographic}\p{Emoji_Component}]*$/u;

/** The visible text of a page or of a fragment, such as the clipboard holds. */
export function readHtml(html: string, fileName = "", isFramed = false): Blocks {
  const body = new Body();
  const fonts = new ClassFonts();
  const pictures = new Pictures();
  let awaitsCanvasHeading = canvasAnswerKind(fileName) === "text";
  let context: Context = { appearance: PAGE_APPEARANCE };
  let runs: Run[] = [];
  let hasLineBreak = false;
  // Whitespace collapses to one space, which is written only once a word follows it on the same line.
  let atLineStart = true;
  let pendingSpace: Look | undefined;

  function endParagraph(): void {
    const { appearance, item, cell } = context;
    const { heading, quote, preformatted } = appearance;
    // Whitespace between blocks is the source's own layout, even where a style keeps whitespace.
    if (hasLineBreak || /[^ \t\n]/.test(textOf({ runs }))) {
      body.add({ runs, heading, item, cell, quote, code: preformatted });
    }
    runs = [];
    hasLineBreak = false;
    startLine();
  }

  function startLine(): void {
    atLineStart = true;
    pendingSpace = undefined;
  }

  function breakLine(): void {
    append(runs, "\n", context.appearance);
    startLine();
  }

  function writeWords(words: string): void {
    if (pendingSpace) append(runs, " ", pendingSpace);
    append(runs, words, context.appearance);
    pendingSpace = undefined;
    atLineStart = awaitsCanvasHeading = false;
  }

  function write(text: string): void {
    const { appearance, aside } = context;
    if (aside) return void aside.push(text);
    if (appearance.invisible) return;
    if (appearance.whitespace === "kept") return writeWords(text);
    (appearance.whitespace === "line-ends" ? text.split("\n") : [text]).forEach((line, index) => {
      if (index > 0) breakLine();
      for (const part of line.replace(/[ \t\n\f]+/g, " ").split(/(^ | $)/)) {
        if (part === " " && !atLineStart) pendingSpace ??= appearance;
        else if (part && part !== " ") writeWords(part);
      }
    });
  }

  function open(name: string, attributes: Attributes): Visit {
    const style = fonts.styleOf(name, attributes.class, attributes.style);
    if (isLeftOut(name, attributes, style)) return "skip";
    if (awaitsCanvasHeading && /^h[1-6]$/.test(name)) {
      awaitsCanvasHeading = false;
      return "skip";
    }
    const outer = context;
    const block = isBlock(name, style);
    if (block) endParagraph();
    context = { ...outer, appearance: appearanceOf(name, attributes, style, outer.appearance) };
    placeInList(context, name, attributes, style);
    placeInTable(context, name, attributes);
    const close = openContent(name, attributes, style);
    return () => {
      close?.();
      if (block) endParagraph();
      const { cell } = context;
      if (cell && cell !== outer.cell && !cell.continued) body.add({ runs: [], cell });
      context = outer;
    };
  }

  /** What an element shows by itself, and what remains to be done at its end. */
  function openContent(name: string, attributes: Attributes, style: Declarations): (() => void) | undefined {
    const { item, appearance } = context;
    if (name === "style" || style.get("mso-list") === "ignore") {
      const aside: string[] = (context.aside = []);
      return () => {
        if (name === "style") fonts.addSheet(aside.join(""));
        else if (item) item.number = numberIn(aside.join(""));
      };
    }
    if (name === "iframe") {
      if (attributes.srcdoc && isFramed) body.leaveUnread("embedded-part");
      else if (attributes.srcdoc) body.include(readHtml(attributes.srcdoc, "", true));
      context.aside = [];
    } else if (name === "br" && !appearance.invisible) {
      breakLine();
      hasLineBreak = true;
    } else if (name === "hr") {
      body.add({ runs: [], rule: true });
    } else if (name === "input" && /^(text|)$/i.test(attributes.type ?? "")) {
      write(attributes.value ?? "");
    } else if (name === "img") {
      if (EMOJI.test(attributes.alt ?? "")) write(attributes.alt ?? "");
      const extent = (side: string): number => inches(style.get(side) ?? `${attributes[side]}px`);
      // With one side given, the picture is taken to be square.
      pictures.add(extent("width") || extent("height"), extent("height") || extent("width"));
    } else if (name === "q") {
      write("“");
      return () => write("”");
    } else if (style.has("mso-outline-level") && name === "p") {
      return () => dropOwnLook({ runs });
    }
    return undefined;
  }

  walkHtml(html.replace(/\r\n?/g, "\n"), { open, text: write });
  endParagraph();
  pictures.report(body);
  return body.toBlocks();
}

function placeInList(context: Context, name: string, attributes: Attributes, style: Declarations): void {
  const { list } = context;
  const listStyle = style.get("list-style-type") ?? "";
  if (name === "ol" || name === "ul" || name === "menu") {
    // Google Docs saves a nested list beside its parent, with the depth at the end of its class.
    const depth = integerOf(/\blst-kix_\w+-(\d)\b/.exec(attributes.class ?? "")?.[1]);
    const numbering = {
      next: integerOf(attributes.start) ?? 1,
      style: NUMBER_STYLES.get(listStyle) ?? attributes.type,
    };
    context.list = { depth: depth ?? (list ? list.depth + 1 : 0), ...(name === "ol" && { numbering }) };
  } else if (name === "li") {
    const level = integerOf(attributes["aria-level"] ?? attributes["data-aria-level"]);
    const item: Item = (context.item = { depth: level ? level - 1 : (list?.depth ?? 0) });
    const numbering = list?.numbering;
    if (!numbering) return;
    numbering.next = integerOf(attributes.value) ?? numbering.next;
    item.number = `${listNumber(numbering.next++, NUMBER_STYLES.get(listStyle) ?? numbering.style)}.`;
  } else {
    // Word writes an item as a paragraph with its level in its style.
    const level = integerOf(/\blevel(\d)/.exec(style.get("mso-list") ?? "")?.[1]);
    if (level) context.item = { depth: level - 1 };
  }
}

function placeInTable(context: Context, name: string, attributes: Attributes): void {
  if (name === "table" || name === "tr") {
    if (context.cell) context.cell.continued = true;
    context.row = { nextColumn: 0 };
  } else if ((name === "td" || name === "th") && context.row) {
    context.cell = { column: context.row.nextColumn, header: name === "th" };
    context.row.nextColumn += Math.max(integerOf(attributes.colspan) ?? 1, 1);
  }
}

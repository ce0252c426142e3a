import { canvasAnswerKind } from "../names.js";
import { Paragraphs } from "../paragraphs.js";
import { BULLET, integerOf, listNumber } from "./list-markers.js";
import { walkHtml, type Attributes, type Visit } from "./markup.js";
import { readText } from "./text.js";

const BLOCK =
  /^(p|div|h[1-6]|li|[uod]l|d[td]|pre|blockquote|t[dhr]|table|caption|section|article|main|header|footer|aside|figure|figcaption|address|center|hr)$/;
const UNSEEN = /^(title|script|style|template|noscript|svg|nav|iframe|select|button|del|rt)$/;
const HIDING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*hidden|mso-element\s*:\s*(foot|end|comment|header)/i;
const KEEPS_WHITESPACE = /white-space\s*:\s*(pre|break-spaces)/i;
/** How LibreOffice, Word and Google Docs link to footnotes and comments and back. */
const NOTE_LINK = /^#(sd(foot|end)note|_ftn|_edn|_msocom|ftnt|cmnt)/;

function isLeftOut(name: string, { hidden, style = "", href = "", id = "", title }: Attributes): boolean {
  // LibreOffice writes page headers, footers and notes as these divs.
  const isPageFurniture = title === "header" || title === "footer" || /^sd(foot|end)note/.test(id);
  return (
    UNSEEN.test(name) ||
    hidden !== undefined ||
    HIDING_STYLE.test(style) ||
    NOTE_LINK.test(href) ||
    (name === "div" && isPageFurniture)
  );
}

export function readHtml(bytes: Uint8Array, fileName: string): string {
  const paragraphs = new Paragraphs();
  let awaitsCanvasHeading = canvasAnswerKind(fileName) === "text";
  let text = "";
  let marker: string | undefined;
  let list: { next: number; style: string | undefined } | undefined;
  let preformatted = false;
  // Whitespace collapses to one space, which is written only once a word follows it on the same line.
  let position: "line-start" | "in-word" | "after-space" = "line-start";

  function endParagraph(): void {
    if (text) {
      paragraphs.add({ text, marker });
      marker = undefined;
    }
    text = "";
    position = "line-start";
  }

  function open(name: string, attributes: Attributes): Visit {
    if (isLeftOut(name, attributes)) return "skip";
    if (awaitsCanvasHeading && /^h[1-6]$/.test(name)) {
      awaitsCanvasHeading = false;
      return "skip";
    }
    const isBlock = BLOCK.test(name);
    const outer = { list, preformatted };
    if (isBlock) endParagraph();
    preformatted ||= name === "pre" || KEEPS_WHITESPACE.test(attributes.style ?? "");
    if (name === "br") {
      text += "\n";
      position = "line-start";
    } else if (name === "ol") {
      list = { next: integerOf(attributes.start) ?? 1, style: attributes.type };
    } else if (name === "ul") {
      list = undefined;
    } else if (name === "li") {
      if (list) list.next = integerOf(attributes.value) ?? list.next;
      marker = list ? `${listNumber(list.next++, list.style)}.` : BULLET;
    }
    return () => {
      if (isBlock) endParagraph();
      if (name === "li") marker = undefined;
      ({ list, preformatted } = outer);
    };
  }

  function write(chunk: string): void {
    if (!preformatted && chunk === " ") {
      if (position === "in-word") position = "after-space";
    } else if (chunk) {
      text += position === "after-space" ? ` ${chunk}` : chunk;
      position = "in-word";
      awaitsCanvasHeading = false;
    }
  }

  walkHtml(readText(bytes).replace(/\r\n?/g, "\n"), {
    open,
    text(chunk) {
      if (preformatted) return write(chunk);
      for (const part of chunk.replace(/[ \t\n\f]+/g, " ").split(/(^ | $)/)) write(part);
    },
  });
  endParagraph();
  return paragraphs.toString();
}

import { Paragraphs } from "../paragraphs.js";
import { docxNumbering } from "./docx-numbering.js";
import { applyProperty, docxStyles, type Formatting } from "./docx-styles.js";
import { walkXml, type Attributes, type Visit } from "./markup.js";

/** Earlier states of tracked changes, the second copy of a text box, tab stops, and phonetic guides. */
const LEFT_OUT = new Set(["del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "tabs", "rt"]);
const CHARACTERS = new Map([
  ["tab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);

interface OpenParagraph {
  text: string;
  formatting: Formatting;
  run: Formatting;
  inProperties?: boolean;
  /** Its paragraph mark is a tracked deletion, so the next paragraph continues it. */
  merged?: boolean;
}

/** The body text of a .docx. Headers, footers, notes and comments are in other parts, which are not read. */
export function readDocx(document: string, styles: string, numbering: string): string {
  const withStyle = docxStyles(styles);
  const nextMarker = docxNumbering(numbering);
  const paragraphs = new Paragraphs();
  let paragraph: OpenParagraph = { text: "", formatting: {}, run: {} };
  let carried = "";
  let inText = false;
  // A field is its instruction, which may hold other fields, and then the result that a reader sees.
  let fieldDepth = 0;
  let instructionDepth: number | undefined;

  function write(text: string): void {
    const hidden = withStyle(paragraph.run).hidden ?? withStyle(paragraph.formatting).hidden;
    if (!hidden && instructionDepth === undefined) paragraph.text += text;
  }

  function openParagraph(): Visit {
    // A text box's paragraphs come out before the paragraph that anchors it, which stays whole.
    const outer = paragraph;
    paragraph = { text: carried, formatting: {}, run: {} };
    carried = "";
    return () => {
      const { text, formatting, merged } = paragraph;
      const { list, level } = withStyle(formatting);
      if (merged) carried = text;
      else paragraphs.add({ text, marker: nextMarker(list, level) });
      paragraph = outer;
    };
  }

  function markField(type: string | undefined): void {
    if (type === "begin") {
      fieldDepth++;
      instructionDepth ??= fieldDepth;
      return;
    }
    if (instructionDepth === fieldDepth) instructionDepth = undefined;
    if (type === "end") fieldDepth--;
  }

  function open(name: string, attributes: Attributes): Visit {
    if (paragraph.inProperties && (name === "del" || name === "moveFrom")) paragraph.merged = true;
    if (LEFT_OUT.has(name)) return "skip";
    if (name === "p") return openParagraph();
    if (name === "pPr") {
      paragraph.inProperties = true;
      return () => (paragraph.inProperties = false);
    }
    if (name === "t") {
      inText = true;
      return () => (inText = false);
    }
    const character = CHARACTERS.get(name);
    if (character) write(character);
    else if (name === "r") paragraph.run = {};
    else if (name === "fldChar") markField(attributes.fldCharType);
    else {
      // Run properties among a paragraph's own describe only its mark.
      const ofParagraph = paragraph.inProperties && name !== "vanish" && name !== "rStyle";
      applyProperty(ofParagraph ? paragraph.formatting : paragraph.run, name, attributes);
    }
    return undefined;
  }

  walkXml(document, { open, text: (text) => inText && write(text) });
  paragraphs.add({ text: carried });
  return paragraphs.toString();
}

import { append, Body, hasText, type Blocks, type Cell, type Run } from "../blocks.js";
import { parseDeclarations } from "./css.js";
import { docxNumbering } from "./docx-numbering.js";
import { applyProperty, DocxStyles, type Formatting } from "./docx-styles.js";
import { integerOf } from "./list-markers.js";
import { walkXml, type Attributes, type Visit } from "./markup.js";
import { holdsText, inches, Pictures } from "./pictures.js";
import { dropOwnLook } from "./style-names.js";

export interface DocxParts {
  document: string;
  styles: string;
  numbering: string;
  /** The documents inside this one that could be read, by the id of their relationship. */
  embedded: Map<string | undefined, Blocks>;
}

/** Earlier states of tracked changes, tab stops, phonetic guides, and the look of tables and pages. */
const LEFT_OUT = new Set([
  ...["del", "moveFrom", "pPrChange", "rPrChange", "tcPrChange", "tabs", "rt"],
  ...["tblPr", "tblPrEx", "tcBorders", "tcMar", "sectPr", "sdtPr", "sdtEndPr"],
]);
const CHARACTERS = new Map([
  ["tab", "\t"],
  ["ptab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);
const EMU_PER_INCH = 914_400;

interface OpenParagraph {
  runs: Run[];
  formatting: Formatting;
  /** `formatting` with its styles, which is known once the text begins. */
  whole?: ReturnType<DocxStyles["ofParagraph"]>;
  run: Formatting;
  inProperties?: boolean;
  /** Its paragraph mark is a tracked deletion, so the next paragraph continues it. */
  merged?: boolean;
  rule?: boolean;
}

/** The body of a .docx. Headers, footers, notes and comments are in other parts, which are not read. */
export function readDocx(parts: DocxParts): Blocks {
  const styles = new DocxStyles(parts.styles);
  const nextItem = docxNumbering(parts.numbering);
  const body = new Body();
  const pictures = new Pictures();
  let paragraph: OpenParagraph = { runs: [], formatting: {}, run: {} };
  let carried: Run[] = [];
  let cell: Cell | undefined;
  let nextColumn = 0;
  let inText = false;
  // A field is its instruction, which may hold other fields, and then the result that a reader sees.
  let fieldDepth = 0;
  let instructionDepth: number | undefined;
  // Content comes in several forms for several readers. The first form that gives something is taken.
  let thingsRead = 0;
  let readBeforeAlternatives = 0;
  let frame: [width: number, height: number] = [0, 0];

  function write(text: string): void {
    if (text) thingsRead++;
    const look = styles.lookOf(paragraph.run, (paragraph.whole ??= styles.ofParagraph(paragraph.formatting)));
    if (look && instructionDepth === undefined) append(paragraph.runs, text, look);
  }

  function openParagraph(): Visit {
    // A text box's paragraphs come out before the paragraph that anchors it, which stays whole.
    const outer = paragraph;
    paragraph = { runs: carried, formatting: {}, run: {} };
    carried = [];
    return () => {
      if (paragraph.merged) carried = paragraph.runs;
      else addParagraph(paragraph);
      paragraph = outer;
    };
  }

  function addParagraph({
    runs,
    formatting,
    whole = styles.ofParagraph(formatting),
    rule,
  }: OpenParagraph): void {
    const item = nextItem(whole.list, whole.level);
    if (item) item.depth ||= whole.depth ?? 0;
    if (whole.role.heading && formatting.outlineLevel !== undefined) dropOwnLook({ runs });
    const isRule = Boolean(rule || whole.role.rule || (whole.bottomBorder && !cell)) && !hasText({ runs });
    body.add({ ...whole.role, runs, item, cell, rule: isRule });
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

  function include(id: string | undefined): void {
    thingsRead++;
    const blocks = parts.embedded.get(id);
    if (blocks) body.include(blocks);
    else body.leaveUnread("embedded-part");
  }

  function open(name: string, attributes: Attributes): Visit {
    if (paragraph.inProperties && (name === "del" || name === "moveFrom")) paragraph.merged = true;
    if (LEFT_OUT.has(name)) return "skip";
    switch (name) {
      case "p":
        return openParagraph();
      case "pPr":
        paragraph.inProperties = true;
        return () => (paragraph.inProperties = false);
      case "rPr": {
        if (!paragraph.inProperties) return;
        // Run properties among a paragraph's own describe only its mark.
        const { formatting } = paragraph;
        paragraph.formatting = {};
        return () => (paragraph.formatting = formatting);
      }
      case "r":
        paragraph.run = {};
        return;
      case "t":
        inText = true;
        return () => (inText = false);
      case "sym":
      case "symEx":
        return void write(symbolOf(attributes));
      case "fldChar":
        return void markField(attributes.fldCharType);
      case "AlternateContent": {
        const outer = readBeforeAlternatives;
        readBeforeAlternatives = thingsRead;
        return () => (readBeforeAlternatives = outer);
      }
      case "Choice":
      case "Fallback":
        return thingsRead > readBeforeAlternatives ? "skip" : undefined;
      case "tbl": {
        const outer = { cell, nextColumn };
        return () => ({ cell, nextColumn } = outer);
      }
      case "tr":
        nextColumn = 0;
        return;
      case "tc":
        cell = { column: nextColumn++ };
        return;
      case "gridSpan":
        nextColumn += (integerOf(attributes.val) ?? 1) - 1;
        return;
      case "altChunk":
      case "subDoc":
        return void include(attributes.id);
      case "OLEObject":
        return void (holdsText(attributes.ProgID ?? "") && include(attributes.id));
      case "extent":
        frame = [Number(attributes.cx) / EMU_PER_INCH, Number(attributes.cy) / EMU_PER_INCH];
        return;
      case "rect":
      case "shape": {
        const style = parseDeclarations(attributes.style);
        // The picture of an embedded object is only its preview.
        frame = "ole" in attributes ? [0, 0] : [inches(style.get("width")), inches(style.get("height"))];
        paragraph.rule ||= "hr" in attributes;
        return;
      }
      case "blip":
      case "imagedata":
        thingsRead++;
        pictures.add(...frame);
        frame = [0, 0];
        return;
    }
    const character = CHARACTERS.get(name);
    if (character) write(character);
    else applyProperty(paragraph.inProperties ? paragraph.formatting : paragraph.run, name, attributes);
    return undefined;
  }

  walkXml(parts.document, { open, text: (text) => inText && write(text) });
  body.add({ runs: carried });
  pictures.report(body);
  return body.toBlocks();
}

/** The letters of the Symbol font, in the places of A to Z and a to z. */
const GREEK = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
/** What Word's AutoCorrect makes of ":)", ":|", ":(", "<--" and "-->". */
const WINGDINGS: Record<number, string> = { 0x4a: "☺", 0x4b: "😐", 0x4c: "☹", 0xdf: "←", 0xe0: "→" };

/** A character that is given by its number. A symbol font's own are numbered from 0xF000, or from 0. */
function symbolOf({ char = "", font = "" }: Attributes): string {
  const code = Number.parseInt(char, 16);
  if (font === "Symbol") return GREEK[(code & 0xff) - "A".charCodeAt(0)] ?? "";
  if (/^W(ing|eb)dings/.test(font)) return (font === "Wingdings" && WINGDINGS[code & 0xff]) || "";
  return code >= 0x20 && code <= 0x10ffff && code >> 8 !== 0xf0 ? String.fromCodePoint(code) : "";
}

import iconv from "iconv-lite";
import { append, Body, type Blocks } from "../blocks.js";
import { refusal } from "../refusals.js";
import { MAX_DEPTH } from "./nesting.js";
import { holdsText, Pictures } from "./pictures.js";
import { LAYOUT_WORDS, RtfParagraphs, type Layout, type OpenParagraph } from "./rtf-paragraphs.js";
import { RtfTables } from "./rtf-tables.js";
import { rtfTokens } from "./rtf-tokens.js";

const LEFT_OUT =
  /^(colortbl|info|(header|footer)[lrf]?|footnote|annotation|fldinst|list(override)?table|revtbl|nonshppict|shprslt|nonesttables|sp|xe|tc|pn|objdata)$/;
/** A group that starts with `\*` is for readers that know its first word. These are the ones with text to show. */
const KNOWN = /^(shpinst|shptxt|shppict|do|dptxbxtext|ud|cs|moMath(Para)?|objclass|nesttableprops)$/;
/** TextEdit ends a paragraph with a backslash at the end of a line. */
const PARAGRAPH_END = /^(par|cell|nestcell|sect|page|column|\n|\r)$/;
const CHARACTERS = new Map(
  Object.entries({
    ...{ line: "\n", tab: "\t", emdash: "—", endash: "–", bullet: "•", emspace: " ", enspace: " " },
    ...{ lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", "~": "\u00A0", _: "-", qmspace: " " },
    ...{ zwj: "\u200D", zwnj: "\u200C", pmartabql: "\t", pmartabqc: "\t", pmartabqr: "\t" },
  }),
);
const SWITCHES = new Map<string, keyof Characters>([
  ["v", "hidden"],
  ["deleted", "deleted"],
  ["b", "bold"],
  ["i", "italic"],
]);
const TWIPS_PER_INCH = 1440;

/** The character properties in force. `\plain` clears them. */
interface Characters {
  hidden?: boolean;
  deleted?: boolean;
  bold?: boolean;
  italic?: boolean;
  font?: number | undefined;
}

/** What a group inherits from the one around it. */
interface Group {
  paragraph: OpenParagraph;
  destination: "text" | "marker" | "fonttbl" | "stylesheet" | "objclass" | "pict" | "nowhere";
  /** In `\upr`, which holds its text twice: where the second copy, in Unicode, goes. */
  unicodeDestination?: Group["destination"];
  characters: Characters;
  layout: Layout;
  /** How many characters follow each `\u` for readers that know no Unicode. */
  substitutes: number;
}

export function readRtf(bytes: Uint8Array): Blocks {
  const body = new Body();
  const paragraphs = new RtfParagraphs(body);
  const tables = new RtfTables();
  const pictures = new Pictures();
  const outerGroups: Group[] = [];
  const paragraph = { runs: [], marker: "" };
  let group: Group = { paragraph, destination: "nowhere", characters: {}, layout: {}, substitutes: 1 };
  let picture: Partial<Record<string, number>> = {};
  let position: "group-start" | "after-star" | "within" = "within";
  let substitutesLeft = 0;
  // A character of two bytes may be split between tokens, so bytes wait for the next token that is not text.
  const pending = new Uint8Array(bytes.length);
  let pendingLength = 0;

  const isShown = (): boolean => !group.characters.hidden && !group.characters.deleted;

  function write(text: string): void {
    const { destination, paragraph, characters } = group;
    if (destination === "fonttbl" || destination === "stylesheet") tables.write(text);
    else if (destination === "objclass" && holdsText(text.trim())) body.leaveUnread("embedded-part");
    else if (destination === "marker" && isShown()) paragraph.marker += text;
    else if (destination === "text" && isShown()) {
      const { bold = false, italic = false, font } = characters;
      // TextEdit writes a line break as the line separator.
      append(paragraph.runs, text.replaceAll("\u2028", "\n"), {
        bold,
        italic,
        code: tables.isMonospace(font),
      });
    }
  }

  function decodePending(): void {
    const [text, encoding] = [pending.subarray(0, pendingLength), tables.encodingOf(group.characters.font)];
    const isKnown: boolean = iconv.encodingExists(encoding);
    // Every code page agrees with ASCII.
    if (!isKnown && text.some((byte) => byte > 0x7f)) body.leaveUnread("garbled-text");
    write(iconv.decode(text, isKnown ? encoding : "ascii"));
    pendingLength = 0;
  }

  function endParagraph(endsCell = false): void {
    paragraphs.add(group.paragraph, group.layout, tables.roleOf(group.layout.s), endsCell);
    Object.assign(group.paragraph, { runs: [], marker: "" });
  }

  function enterDestination(word: string): void {
    const { destination, unicodeDestination } = group;
    if (word === "ud" && unicodeDestination) group.destination = unicodeDestination;
    else if (word === "rtf" && outerGroups.length === 1) group.destination = "text";
    else if (LEFT_OUT.test(word) || (position === "after-star" && !KNOWN.test(word)))
      group.destination = "nowhere";
    else if (word === "upr")
      Object.assign(group, { destination: "nowhere", unicodeDestination: destination });
    else if (destination !== "text") return;
    else if (word === "fonttbl" || word === "stylesheet" || word === "objclass") group.destination = word;
    else if (word === "listtext" || word === "pntext") group.destination = "marker";
    else if (word === "shptxt" || word === "dptxbxtext") group.paragraph = { runs: [], marker: "" };
    else if (word === "pict") [group.destination, picture] = [word, {}];
  }

  function control(word: string, value: number | undefined): void {
    enterDestination(word);
    position = word === "*" && position === "group-start" ? "after-star" : "within";
    tables.control(word, value, group.destination);
    const character = word === "u" ? String.fromCharCode(value ?? 0) : CHARACTERS.get(word);
    const isSubstitute = substitutesLeft > 0 && word !== "u";
    substitutesLeft = word === "u" ? group.substitutes : 0;
    const property = SWITCHES.get(word);
    if (character) write(isSubstitute && /\S/.test(character) ? "" : character);
    else if (word === "uc") group.substitutes = Math.max(value ?? 1, 0);
    else if (word === "plain") group.characters = {};
    else if (word === "f") group.characters = { ...group.characters, font: value };
    else if (property) group.characters = { ...group.characters, [property]: value !== 0 };
    else if (group.destination === "pict" && word.startsWith("pic")) picture[word] = value ?? 0;
    else if (group.destination !== "text") return;
    else if (word === "pard") group.layout = {};
    else if (LAYOUT_WORDS.test(word)) group.layout = { ...group.layout, [word]: value ?? 1 };
    else if (word === "row" || word === "nestrow") paragraphs.endRow();
    else if (PARAGRAPH_END.test(word) && isShown()) endParagraph(word.endsWith("cell"));
  }

  function closeGroup(outer: Group): void {
    if (group.destination === "pict" && outer.destination !== "pict") {
      const { picwgoal = 0, pichgoal = 0, picscalex = 100, picscaley = 100 } = picture;
      pictures.add(
        (picwgoal * picscalex) / 100 / TWIPS_PER_INCH,
        (pichgoal * picscaley) / 100 / TWIPS_PER_INCH,
      );
    }
    if (outer.paragraph !== group.paragraph && group.paragraph.runs.length > 0) endParagraph();
    group = outer;
  }

  // One brace too many would end the document early, so only the file's last brace does.
  const end = bytes.lastIndexOf("}".charCodeAt(0)) + 1;
  let isClosed = false;
  for (const token of rtfTokens(bytes.subarray(0, end || undefined))) {
    if (token.kind === "bytes") {
      if (group.destination !== "nowhere" && group.destination !== "pict") {
        for (const byte of token.bytes.subarray(substitutesLeft)) pending[pendingLength++] = byte;
      }
      substitutesLeft = Math.max(substitutesLeft - token.bytes.length, 0);
      if (token.bytes.some((byte) => byte > " ".charCodeAt(0))) position = "within";
      continue;
    }
    if (pendingLength > 0) decodePending();
    if (token.kind === "control") {
      control(token.word, token.value);
      continue;
    }
    substitutesLeft = 0;
    position = token.kind === "open" ? "group-start" : "within";
    isClosed = token.kind === "close" && outerGroups.length === 1;
    if (token.kind === "open") {
      if (outerGroups.push(group) > MAX_DEPTH) throw refusal("markup-too-deep");
      group = { ...group };
    } else if (outerGroups.length > 1) closeGroup(outerGroups.pop()!);
  }
  // If the outermost group never closed, the file was cut short.
  if (!isClosed) throw refusal("damaged-file");
  endParagraph();
  pictures.report(body);
  return body.toBlocks();
}

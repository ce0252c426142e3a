import iconv from "iconv-lite";
import { Paragraphs } from "../paragraphs.js";
import { refusal } from "../refusals.js";
import { BULLET } from "./list-markers.js";
import { MAX_DEPTH } from "./nesting.js";
import { rtfTokens } from "./rtf-tokens.js";

const LEFT_OUT =
  /^(fonttbl|colortbl|stylesheet|info|pict|object|(header|footer)[lrf]?|footnote|annotation|fldinst|list(override)?table|nonshppict|shprslt|sp|xe|tc|pn)$/;
/** `\*` marks a group that a reader may skip. These are the ones that hold the text of a text box. */
const TEXT_BOX = /^(shpinst|shptxt)$/;
/** TextEdit ends a paragraph with a backslash at the end of a line. */
const PARAGRAPH_END = /^(par|cell|nestcell|sect|page|\n|\r)$/;
const CHARACTERS = new Map(
  Object.entries({
    ...{ line: "\n", tab: "\t", emdash: "—", endash: "–", bullet: "•", emspace: " ", enspace: " " },
    ...{ lquote: "‘", rquote: "’", ldblquote: "“", rdblquote: "”", "~": "\u00A0", _: "-" },
  }),
);
/** The code page of each `\fcharset` that names one. */
const CODE_PAGES: Record<number, number> = {
  ...{ 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258 },
  ...{ 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250 },
};

/** What a group inherits from the one around it. */
interface Group {
  paragraph: { text: string; marker: string };
  destination: "text" | "marker" | "nowhere";
  hidden?: boolean;
  deleted?: boolean;
  font?: number | undefined;
  /** How many characters follow each `\u` for readers that know no Unicode. */
  substitutes: number;
}

export function readRtf(bytes: Uint8Array): string {
  const paragraphs = new Paragraphs();
  const outerGroups: Group[] = [];
  const fontCodePages = new Map<number | undefined, number | undefined>();
  let group: Group = { paragraph: { text: "", marker: "" }, destination: "nowhere", substitutes: 1 };
  let documentCodePage = 1252;
  let optional = false;
  let substitutesLeft = 0;
  // A character of two bytes may be split between tokens, so bytes wait for the next token that is not text.
  const pending = new Uint8Array(bytes.length);
  let pendingLength = 0;

  const isShown = (): boolean => !group.hidden && !group.deleted;

  function write(text: string): void {
    if (group.destination !== "nowhere" && isShown()) group.paragraph[group.destination] += text;
  }

  function decodePending(): void {
    const codePage = fontCodePages.get(group.font) ?? documentCodePage;
    write(iconv.decode(pending.subarray(0, pendingLength), `cp${codePage}`));
    pendingLength = 0;
  }

  function endParagraph(): void {
    const { text, marker } = group.paragraph;
    const shown = marker.trim();
    paragraphs.add({
      // TextEdit writes a line break as the line separator.
      text: text.replaceAll("\u2028", "\n"),
      marker: shown && (/\d|\w[.)]/.test(shown) ? shown : BULLET),
    });
    Object.assign(group.paragraph, { text: "", marker: "" });
  }

  function control(word: string, value: number | undefined): void {
    if (LEFT_OUT.test(word) || (optional && !TEXT_BOX.test(word))) group.destination = "nowhere";
    optional = word === "*";
    const character = word === "u" ? String.fromCharCode(value ?? 0) : CHARACTERS.get(word);
    substitutesLeft = word === "u" ? group.substitutes : 0;
    if (character) write(character);
    else if (word === "rtf" && outerGroups.length === 1) group.destination = "text";
    else if (word === "uc") group.substitutes = Math.max(value ?? 1, 0);
    else if (word === "f") group.font = value;
    else if (word === "fcharset") fontCodePages.set(group.font, CODE_PAGES[value ?? 0]);
    else if (word === "ansicpg" && iconv.encodingExists(`cp${value}`)) documentCodePage = Number(value);
    else if (word === "v") group.hidden = value !== 0;
    else if (word === "deleted") group.deleted = value !== 0;
    else if (word === "plain") group.hidden = group.deleted = false;
    else if (group.destination !== "text") return;
    else if (word === "listtext" || word === "pntext") group.destination = "marker";
    else if (word === "shptxt") group.paragraph = { text: "", marker: "" };
    else if (PARAGRAPH_END.test(word) && isShown()) endParagraph();
  }

  for (const token of rtfTokens(bytes)) {
    if (token.kind === "bytes") {
      if (group.destination !== "nowhere") {
        for (const byte of token.bytes.subarray(substitutesLeft)) pending[pendingLength++] = byte;
      }
      substitutesLeft = Math.max(substitutesLeft - token.bytes.length, 0);
      continue;
    }
    if (pendingLength > 0) decodePending();
    if (token.kind === "control") {
      control(token.word, token.value);
      continue;
    }
    substitutesLeft = 0;
    if (token.kind === "open") {
      if (outerGroups.push(group) > MAX_DEPTH) throw refusal("markup-too-deep");
      group = { ...group };
      continue;
    }
    const outer = outerGroups.pop();
    const isLast = !outer || outerGroups.length === 0;
    if (isLast || (outer.paragraph !== group.paragraph && group.paragraph.text)) endParagraph();
    if (isLast) return paragraphs.toString();
    group = outer;
  }
  // The outermost group never closed: the file was cut short.
  throw refusal("damaged-file");
}

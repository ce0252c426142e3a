import { isMonospace, roleOfStyle, type Role } from "./style-names.js";

/** The encoding of each `\fcharset` that names one. */
const CHARSETS: Record<number, string> = {
  ...{ 77: "macintosh", 85: "macgreek", 86: "macturkish", 88: "maccenteuro", 89: "maccyrillic" },
  ...{ 78: "cp932", 79: "cp949", 80: "cp936", 81: "cp950", 128: "cp932", 129: "cp949", 134: "cp936" },
  ...{ 136: "cp950", 161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256" },
  ...{ 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850" },
};
/** The encoding that each of a document's first words stands for. */
const CHARACTER_SETS = new Map([
  ["mac", "macintosh"],
  ["pc", "cp437"],
  ["pca", "cp850"],
]);
/** The Macintosh's code pages, by the `\fcharset` of each. */
const MAC_CHARSETS: Record<number, number> = {
  10000: 77,
  10001: 78,
  10002: 81,
  10003: 79,
  10006: 85,
  10007: 89,
  10008: 80,
  10029: 88,
  10081: 86,
};
const WESTERN = "cp1252";

const encodingOf = (codePage: number): string => CHARSETS[MAC_CHARSETS[codePage] ?? NaN] ?? `cp${codePage}`;

interface Entry {
  name: string;
  encoding?: string | undefined;
}

/** What an RTF file's header defines: its code page, its fonts and its styles. */
export class RtfTables {
  defaultFont: number | undefined;
  readonly #entries = new Map<string, Entry>();
  readonly #roles = new Map<number | undefined, Role>();
  readonly #monospace = new Map<number | undefined, boolean>();
  #current: Entry = { name: "" };
  #encoding = WESTERN;
  /** The encoding of `\fcharset0`. Windows programs write that for whichever is the document's own. */
  #ansiEncoding = WESTERN;

  /** Takes a control word from anywhere in the file. `table` is the table that it stands in, if any. */
  control(word: string, value: number | undefined, table: string): void {
    if ((table === "fonttbl" && word === "f") || (table === "stylesheet" && /^[cdt]?s$/.test(word))) {
      this.#entries.set(`${word}${value}`, (this.#current = { name: "" }));
    } else if (word === "fcharset") {
      this.#current.encoding ??= value === 0 ? this.#ansiEncoding : CHARSETS[value ?? 0];
    } else if (word === "cpg" && value) this.#current.encoding = encodingOf(value);
    else if (word === "deff") this.defaultFont = value;
    else if (word === "ansicpg" && value) this.#encoding = this.#ansiEncoding = encodingOf(value);
    else this.#encoding = CHARACTER_SETS.get(word) ?? this.#encoding;
  }

  /** Takes text from a table. A semicolon ends an entry's name. */
  write(text: string): void {
    const [name = "", rest] = text.split(";", 2);
    this.#current.name += name;
    if (rest !== undefined) this.#current = { name: "" };
  }

  encodingOf(font = this.defaultFont): string {
    return this.#entries.get(`f${font}`)?.encoding ?? this.#encoding;
  }

  isMonospace(font = this.defaultFont): boolean {
    if (!this.#monospace.has(font)) this.#monospace.set(font, isMonospace(this.#nameOf(`f${font}`)));
    return this.#monospace.get(font) === true;
  }

  roleOf(style: number | undefined): Role {
    if (!this.#roles.has(style)) this.#roles.set(style, roleOfStyle(this.#nameOf(`s${style}`)));
    return this.#roles.get(style) ?? {};
  }

  #nameOf(key: string): string {
    return this.#entries.get(key)?.name.trim() ?? "";
  }
}

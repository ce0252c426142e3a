import { isMonospace, roleOfStyle, type Role } from "./style-names.js";

/** The code page of each `\fcharset` that names one. */
const CODE_PAGES: Record<number, number> = {
  ...{ 77: 10000, 78: 932, 79: 949, 80: 936, 81: 950, 85: 10006, 86: 10081, 88: 10029, 89: 10007 },
  ...{ 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256 },
  ...{ 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850 },
};
/** The code page that each of a document's first words stands for. */
const CHARACTER_SETS = new Map([
  ["mac", 10000],
  ["pc", 437],
  ["pca", 850],
]);
const WESTERN = 1252;

interface Entry {
  name: string;
  codePage?: number | undefined;
}

/** What an RTF file's header defines: its code page, its fonts and its styles. */
export class RtfTables {
  defaultFont: number | undefined;
  readonly #entries = new Map<string, Entry>();
  readonly #roles = new Map<number | undefined, Role>();
  readonly #monospace = new Map<number | undefined, boolean>();
  #current: Entry = { name: "" };
  #codePage = WESTERN;
  /** The code page of `\fcharset0`. Windows programs write that for whichever is the document's own. */
  #ansiCodePage = WESTERN;

  /** Takes a control word from anywhere in the file. `table` is the table that it stands in, if any. */
  control(word: string, value: number | undefined, table: string): void {
    if ((table === "fonttbl" && word === "f") || (table === "stylesheet" && /^[cdt]?s$/.test(word))) {
      this.#entries.set(`${word}${value}`, (this.#current = { name: "" }));
    } else if (word === "fcharset") {
      this.#current.codePage ??= value === 0 ? this.#ansiCodePage : CODE_PAGES[value ?? 0];
    } else if (word === "cpg") this.#current.codePage = value;
    else if (word === "deff") this.defaultFont = value;
    else if (word === "ansicpg" && value) this.#codePage = this.#ansiCodePage = value;
    else this.#codePage = CHARACTER_SETS.get(word) ?? this.#codePage;
  }

  /** Takes text from a table. A semicolon ends an entry's name. */
  write(text: string): void {
    const [name = "", rest] = text.split(";", 2);
    this.#current.name += name;
    if (rest !== undefined) this.#current = { name: "" };
  }

  codePageOf(font = this.defaultFont): number {
    return this.#entries.get(`f${font}`)?.codePage ?? this.#codePage;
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

// What the names of styles and fonts say about text. The names are those of Word, LibreOffice and pandoc.
import type { Look, Paragraph } from "../blocks.js";

export type Role = Pick<Paragraph, "heading" | "code" | "quote" | "rule"> & { tableHeader?: true };

const ROLES: [RegExp, Role][] = [
  [/^title$/, { heading: 1 }],
  [/^((intense |block )?quot(e|ations?)|block text)$/, { quote: true }],
  [/^(source code|html preformatted|preformatted text|code( block)?)$/, { code: true }],
  [/^horizontal (line|rule)$/, { rule: true }],
  [/^table heading$/, { tableHeader: true }],
];

const LOOKS: [RegExp, Partial<Look>][] = [
  [/^strong( emphasis)?$/, { bold: true }],
  [/^emphasis$/, { italic: true }],
  [/^(verbatim char|source[ _]text|teletype|html (code|keyboard|sample|typewriter))$/, { code: true }],
];

const MONOSPACE =
  /mono(?!type|ton)|nimbusmon|courier|consolas|menlo|monaco|inconsolata|typewriter|lucida ?console|(source|fira|cascadia) ?code|^(cm|sf)(i|sl)?tt\d/i;

function find<T>(table: [RegExp, T][], name: string): T | undefined {
  return table.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];
}

/** The part that a paragraph style of this name plays. */
export function roleOfStyle(name: string): Role {
  const level = /^heading (\d+)$/i.exec(name)?.[1];
  return level ? { heading: Number(level) } : (find(ROLES, name) ?? {});
}

/** What a character style of this name marks, however the file makes it look. */
export const lookOfStyle = (name: string): Partial<Look> => find(LOOKS, name) ?? {};

export const isMonospace = (font: string): boolean => MONOSPACE.test(font);

/** Whether a paragraph's style looks as it does because of its role, so that its look marks nothing. */
export const hasOwnLook = ({ heading, quote, tableHeader }: Role): boolean =>
  Boolean(heading || quote || tableHeader);

/** For a heading whose style is spelled out on its text: what all of it has is the heading's own look. */
export function dropOwnLook({ runs }: Paragraph): void {
  for (const look of ["bold", "italic"] as const) {
    if (runs.every((run) => run[look] || !/\S/.test(run.text))) for (const run of runs) run[look] = false;
  }
}

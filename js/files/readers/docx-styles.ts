import type { Look } from "../blocks.js";
import { withInheritance } from "./inheritance.js";
import { integerOf } from "./list-markers.js";
import { walkXml, type Attributes } from "./markup.js";
import { hasOwnLook, isMonospace, lookOfStyle, roleOfStyle, type Role } from "./style-names.js";

/** The properties of a style, a paragraph or a run that change which text is shown, or what it is. */
export interface Formatting extends Partial<Look> {
  /** The style that this is based on. */
  parent?: string | undefined;
  role?: Role;
  /** 0 for a heading of the highest level. */
  outlineLevel?: number | undefined;
  hidden?: boolean;
  sized?: boolean;
  list?: string | undefined;
  level?: number | undefined;
  /** The depth that a style such as "List Bullet 2" stands for, though its list has only one level. */
  depth?: number;
  bottomBorder?: boolean;
}

const BODY_TEXT_LEVEL = 9;

/** Records a property element in `formatting`, if it is one that matters. */
export function applyProperty(formatting: Formatting, name: string, { val, ascii }: Attributes): void {
  const isOn = val !== "0" && val !== "false" && val !== "off";
  if (name === "pStyle" || name === "rStyle" || name === "basedOn") formatting.parent = val;
  else if (name === "vanish") formatting.hidden = isOn;
  else if (name === "b") formatting.bold = isOn;
  else if (name === "i") formatting.italic = isOn;
  else if (name === "rFonts" && ascii) formatting.code = isMonospace(ascii);
  else if (name === "sz") formatting.sized = true;
  else if (name === "numId") formatting.list = val;
  else if (name === "ilvl") formatting.level = integerOf(val);
  else if (name === "outlineLvl") formatting.outlineLevel = integerOf(val);
  else if (name === "bottom") formatting.bottomBorder = val !== "none" && val !== "nil";
}

/** A document's styles, which complete direct formatting. */
export class DocxStyles {
  readonly #styleOf: (id: string | undefined) => Formatting;

  constructor(xml: string) {
    const styles = new Map<string | undefined, Formatting>();
    let current: Formatting = {};
    // Most of the part is Word's table of unused styles, which comes first and is not worth parsing.
    walkXml(xml.slice(xml.lastIndexOf("latentStyles>") + 1), {
      open(name, attributes) {
        if (name === "style" && attributes.type === "table") return "skip";
        if (name === "style") styles.set(attributes.styleId ?? "", (current = {}));
        else if (name === "name") applyName(current, attributes.val ?? "");
        else applyProperty(current, name, attributes);
        return undefined;
      },
    });
    this.#styleOf = withInheritance(styles);
  }

  ofParagraph(direct: Formatting): Formatting & { role: Role } {
    const whole = { ...this.#styleOf(direct.parent), ...direct };
    const role = { ...whole.role };
    const level = whole.outlineLevel;
    if (level !== undefined) role.heading = level < BODY_TEXT_LEVEL ? level + 1 : undefined;
    return { ...whole, role };
  }

  /** How a run looks, or nothing if it is hidden. */
  lookOf(direct: Formatting, paragraph: Formatting & { role: Role }): Look | undefined {
    const style = this.#styleOf(direct.parent);
    if (direct.hidden ?? style.hidden ?? paragraph.hidden) return undefined;
    const inherited: Formatting = hasOwnLook(paragraph.role) ? {} : paragraph;
    // A pasted heading brings its size and its weight along, on each run.
    const own: Formatting = paragraph.role.heading && direct.sized ? {} : direct;
    return {
      bold: own.bold ?? style.bold ?? inherited.bold ?? false,
      italic: own.italic ?? style.italic ?? inherited.italic ?? false,
      code: direct.code ?? style.code ?? inherited.code ?? false,
    };
  }
}

function applyName(style: Formatting, name: string): void {
  const role = roleOfStyle(name);
  if (Object.keys(role).length > 0) style.role = role;
  const level = /^list (?:bullet|number) (\d)$/i.exec(name)?.[1];
  Object.assign(style, lookOfStyle(name), level && { depth: Number(level) - 1 });
}

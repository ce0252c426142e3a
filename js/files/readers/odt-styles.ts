import type { Look } from "../blocks.js";
import { isBoldWeight } from "./css.js";
import { withInheritance } from "./inheritance.js";
import type { Attributes, Visit } from "./markup.js";
import { isMonospace, lookOfStyle, roleOfStyle, type Role } from "./style-names.js";

export interface OdtStyle extends Partial<Look> {
  parent?: string | undefined;
  role?: Role;
  hidden?: boolean;
  /** It is direct formatting that sets a size, as a pasted heading does along with its weight. */
  sized?: boolean;
  bottomBorder?: boolean;
  listStyle?: string | undefined;
}

type Family = "paragraph" | "text";

/** An .odt's styles, gathered as their elements go by. Direct formatting is written as styles too. */
export class OdtStyles {
  readonly #styles = new Map<string | undefined, OdtStyle>();
  readonly #listLevels = new Map<string, Attributes>();
  readonly #monospaceFonts = new Set<string | undefined>();
  readonly #resolve = withInheritance(this.#styles);
  #current: OdtStyle = {};
  #listName = "";
  #isDirect = false;

  open(name: string, attributes: Attributes): Visit {
    if (name === "automatic-styles") {
      this.#isDirect = true;
      return () => (this.#isDirect = false);
    }
    if (name === "style") {
      const { family = "", "parent-style-name": parent, "list-style-name": listStyle } = attributes;
      const shownName = (attributes.name ?? "").replaceAll("_20_", " ");
      const role = roleOfStyle(shownName);
      this.#current = { parent: parent && `${family} ${parent}`, ...lookOfStyle(shownName) };
      if (Object.keys(role).length > 0) this.#current.role = role;
      if (listStyle !== undefined) this.#current.listStyle = listStyle;
      this.#styles.set(`${family} ${attributes.name}`, this.#current);
      return () => (this.#current = {});
    }
    if (name === "list-style") this.#listName = attributes.name ?? "";
    else if (name.startsWith("list-level-style-")) {
      this.#listLevels.set(`${attributes.level} ${this.#listName}`, attributes);
    } else if (name === "font-face" && isMonospace(attributes["font-family"] ?? "")) {
      this.#monospaceFonts.add(attributes.name);
    } else if (name === "text-properties") this.#applyTextProperties(attributes);
    else if (name === "paragraph-properties" && attributes["border-bottom"]) {
      this.#current.bottomBorder = attributes["border-bottom"] !== "none";
    }
    return undefined;
  }

  #applyTextProperties(attributes: Attributes): void {
    const style = this.#current;
    const { display, "font-weight": weight, "font-style": slant } = attributes;
    const font = attributes["font-name"] ?? attributes["font-family"];
    if (display) style.hidden = display === "none";
    if (weight) style.bold = isBoldWeight(weight);
    if (slant) style.italic = slant !== "normal";
    if (font) style.code = isMonospace(font) || this.#monospaceFonts.has(font);
    if (this.#isDirect && attributes["font-size"]) style.sized = true;
  }

  /** The style of this name, with what it inherits. */
  get(family: Family, name: string | undefined): OdtStyle {
    return this.#resolve(`${family} ${name}`);
  }

  /** How a list of this style marks its items at a depth. */
  listLevel(listStyle: string | undefined, depth: number): Attributes {
    return this.#listLevels.get(`${depth + 1} ${listStyle}`) ?? {};
  }
}

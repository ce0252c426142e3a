/** Values by property, in lower case. */
export type Declarations = Map<string, string>;

const IMPORTANT = /! ?important$/;

/** The declarations of a `style` attribute or a rule. The last of a property wins. */
export function parseDeclarations(source = ""): Declarations {
  const declarations: Declarations = new Map();
  for (const declaration of source.toLowerCase().split(";")) {
    const colon = declaration.indexOf(":");
    if (colon < 0) continue;
    const value = declaration.slice(colon + 1).trim();
    declarations.set(declaration.slice(0, colon).trim(), value.replace(IMPORTANT, "").trim());
  }
  return declarations;
}

/** Whether a `font-weight`, of CSS or of OpenDocument, is bold. */
export const isBoldWeight = (weight: string): boolean => /^(bold|bolder|[6-9]00)$/.test(weight);

const FONT_PROPERTIES = ["font-weight", "font-style", "font-family"];

/**
 * The fonts that style sheets give to classes, which is how Google Docs and TextEdit save bold and italic.
 * Nothing else is taken from a sheet: a rule that is misread must never hide text.
 */
export class ClassFonts {
  readonly #rules = new Map<string, Declarations>();

  addSheet(sheet: string): void {
    for (const rule of sheet.toLowerCase().split("}")) {
      const [selectors = "", body] = rule.split("{");
      const fonts = [...parseDeclarations(body)].filter(([name]) => FONT_PROPERTIES.includes(name));
      for (const selector of selectors.slice(selectors.lastIndexOf(";") + 1).split(",")) {
        const known = this.#rules.get(selector.trim()) ?? [];
        if (fonts.length > 0) this.#rules.set(selector.trim(), new Map([...known, ...fonts]));
      }
    }
  }

  /** An element's own declarations, over those of its classes. */
  styleOf(name: string, classes = "", style?: string): Declarations {
    const own = parseDeclarations(style);
    if (this.#rules.size === 0) return own;
    const selectors = classes.toLowerCase().split(/\s+/);
    const rules = selectors.flatMap((className) => [`.${className}`, `${name}.${className}`]);
    return new Map([...rules.flatMap((selector) => [...(this.#rules.get(selector) ?? [])]), ...own]);
  }
}

import { integerOf } from "./list-markers.js";
import { walkXml, type Attributes } from "./markup.js";

/** The properties of a style, a paragraph or a run that change which text is shown. */
export interface Formatting {
  style?: string | undefined;
  hidden?: boolean;
  list?: string | undefined;
  level?: number | undefined;
}

/** Styles may be based on each other in a circle. */
const MAX_INHERITANCE = 16;

/** Records a property element in `formatting`, if it is one that matters. */
export function applyProperty(formatting: Formatting, name: string, { val }: Attributes): void {
  if (name === "pStyle" || name === "rStyle" || name === "basedOn") formatting.style = val;
  else if (name === "vanish") formatting.hidden = !/^(0|false|off)$/.test(val ?? "");
  else if (name === "numId") formatting.list = val;
  else if (name === "ilvl") formatting.level = integerOf(val);
}

/** Gives a function that completes direct formatting with what its style and that style's parents set. */
export function docxStyles(xml: string): (direct: Formatting) => Formatting {
  const styles = new Map<string | undefined, Formatting>();
  let current: Formatting = {};
  // Most of the part is Word's table of unused styles, which comes first and is not worth parsing.
  walkXml(xml.slice(xml.lastIndexOf("latentStyles>") + 1), {
    open(name, attributes) {
      if (name === "style") styles.set(attributes.styleId ?? "", (current = {}));
      else applyProperty(current, name, attributes);
      return undefined;
    },
  });
  return (direct) => {
    let resolved = direct;
    let parent = styles.get(direct.style);
    for (let step = 0; parent && step < MAX_INHERITANCE; step++, parent = styles.get(parent.style)) {
      resolved = { ...parent, ...resolved };
    }
    return resolved;
  };
}

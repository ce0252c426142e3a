/** Styles may be based on each other in a circle. */
const MAX_INHERITANCE = 16;

/** Gives a function that completes a style with what its parents set. Call that only once `styles` is whole. */
export function withInheritance<Style extends { parent?: string | undefined }>(
  styles: Map<string | undefined, Style>,
): (name: string | undefined) => Partial<Style> {
  const resolved = new Map<string | undefined, Partial<Style>>();
  return (name) => {
    let whole = resolved.get(name);
    if (whole) return whole;
    whole = {};
    let style = styles.get(name);
    for (let step = 0; style && step < MAX_INHERITANCE; step++, style = styles.get(style.parent)) {
      whole = { ...style, ...whole };
    }
    resolved.set(name, whole);
    return whole;
  };
}

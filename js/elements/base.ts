import shared from "./base.css";

/** A server can import the elements: there they extend a plain class and are never defined. */
export const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? class {};

export function define(name: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}

/** Adopted sheets need nothing from a content security policy. Each belongs to one document. */
export function adoptStyles(root: ShadowRoot, css: string): void {
  const view = root.ownerDocument.defaultView;
  if (!view || root.adoptedStyleSheets.length > 0) return;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(shared + css);
  root.adoptedStyleSheets = [sheet];
}

/**
 * Makes each of `names` a property whose changes reach `onChange` together, before the next paint. A value set
 * before the element was defined is kept. The result passes on pending changes now; at first, all are pending.
 */
export function observe<T extends HTMLElement, Name extends keyof T & string>(
  element: T,
  names: readonly Name[],
  onChange: (changed: Set<Name>) => void,
): () => void {
  let pending = new Set(names);
  const flush = (): void => {
    const changed = pending;
    pending = new Set();
    if (changed.size > 0) onChange(changed);
  };
  for (const name of names) {
    let value = element[name];
    Object.defineProperty(element, name, {
      configurable: true,
      get: () => value,
      set(next: T[Name]) {
        if (next === value) return;
        value = next;
        pending.add(name);
        queueMicrotask(flush);
      },
    });
  }
  return flush;
}

import type { Languages } from "../words/language.js";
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

export interface Observed<Values> {
  /** Passes on pending changes now. At first, all properties are pending. */
  flush(): void;
  /** Sets properties without counting that as a change. */
  setQuietly(values: Partial<Values>): void;
}

/**
 * Makes each of `names` a property whose changes reach `onChange` together, before the next paint. A value set
 * before the element was defined is kept.
 */
export function observe<T extends HTMLElement, Name extends keyof T & string>(
  element: T,
  names: readonly Name[],
  onChange: (changed: Set<Name>) => void,
): Observed<Pick<T, Name>> {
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
  const setQuietly = (values: Partial<Pick<T, Name>>): void => {
    Object.assign(element, values);
    for (const name of Object.keys(values)) pending.delete(name as Name);
  };
  return { flush, setQuietly };
}

/** The `lang` that holds for an element, through shadow roots too, or else the browser's languages. */
export function languageOf(element: Element): Languages {
  const host = (element.getRootNode() as Partial<ShadowRoot>).host;
  return element.closest("[lang]")?.getAttribute("lang") || (host ? languageOf(host) : navigator.languages);
}

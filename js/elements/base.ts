import shared from "./base.css";

const sheets = new Map<string, CSSStyleSheet>();

function sheetOf(css: string): CSSStyleSheet {
  if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)!.replaceSync(css);
  return sheets.get(css)!;
}

/** A server can import the elements: there they extend a plain class and are never defined. */
export const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? class {};

export function define(name: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}

/** Adopted sheets need nothing from a content security policy. */
export function attachStyledShadow(host: HTMLElement, css: string): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [shared, css].map(sheetOf);
  return root;
}

/**
 * Makes each of `names` a property that calls `onChange`, keeping a value that was set before the element was
 * defined. Changes made together are reported together, before the next paint.
 */
export function observe<T extends HTMLElement, Name extends keyof T & string>(
  element: T,
  names: Name[],
  onChange: (changed: Set<Name>) => void,
): void {
  let changed = new Set<Name>();
  const flush = (): void => {
    const batch = changed;
    changed = new Set();
    onChange(batch);
  };
  for (const name of names) {
    let value = element[name];
    Object.defineProperty(element, name, {
      configurable: true,
      get: () => value,
      set(next: T[Name]) {
        if (next === value) return;
        value = next;
        if (changed.size === 0) queueMicrotask(flush);
        changed.add(name);
      },
    });
  }
}

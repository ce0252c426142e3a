type Child = Node | string | false | null | undefined;
type Attribute = string | number | boolean | undefined | ((event: Event) => unknown);

/** For every field that takes a key, a text or a name. Writing aids can send it to a server, and form fillers keep it. */
export const PRIVATE = {
  spellcheck: "false",
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  writingsuggestions: "false",
  translate: "no",
  "data-gramm": "false",
};

/** Builds an element. Strings become text, never markup, and `on…` attributes become listeners. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

/** Saves data as a file, under a name with nothing in it that a file system could misread. */
export function download(name: string, data: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([data], { type }));
  h("a", { href: url, download: name.replace(/[\p{C}\\/:*?"<>|]+|^\.+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

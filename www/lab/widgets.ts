import { h } from "../../js/dom/build.js";

export interface Control {
  element: HTMLElement;
  value(): number;
}

type Range = { min: number; max: number; step: number; value: number };

function control(label: string, input: HTMLInputElement | HTMLSelectElement, reading?: Node): Control {
  return {
    element: h("label", { class: "field" }, h("span", {}, label, reading), input),
    value: () => Number(input.value),
  };
}

export function slider(label: string, range: Range, onChange: () => void): Control {
  // A screen reader takes the value from the slider itself.
  const reading = h("span", { "aria-hidden": "true" }, ` = ${range.value}`);
  const input = h("input", { type: "range", ...range });
  input.addEventListener("input", () => {
    reading.textContent = ` = ${input.value}`;
    onChange();
  });
  return control(label, input, reading);
}

export function numberField(label: string, range: Range): Control {
  return control(label, h("input", { type: "number", required: true, ...range }));
}

/** A choice of shares, shown as percentages. */
export function shareChoice(label: string, shares: number[], chosen: number, onchange: () => void): Control {
  const option = (value: number) => h("option", { value, selected: value === chosen }, percent(value));
  return control(label, h("select", { onchange }, ...shares.map(option)));
}

export function controls(...items: (Control | HTMLElement)[]): HTMLElement {
  return h(
    "div",
    { class: "lab-controls" },
    ...items.map((item) => ("element" in item ? item.element : item)),
  );
}

/** Keeps each formula on one line. */
export function unbroken(text: string): string {
  return text.replace(/ ([−≈/]) /g, "\u00A0$1\u00A0");
}

/** One experiment, with a few sentences on what it shows. */
export function part(title: string, about: string, ...content: Node[]): HTMLElement {
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("h2", {}, title),
    h("p", {}, unbroken(about)),
    ...content,
  );
}

export function columns(...sides: Node[][]): HTMLElement {
  return h("div", { class: "lab-columns" }, ...sides.map((side) => h("div", {}, ...side)));
}

/** A table whose first column heads its rows. It scrolls where it does not fit. */
export function table(caption: string, heads: string[], rows: (string | Node)[][]): HTMLElement {
  const row = ([head, ...cells]: (string | Node)[]) =>
    h("tr", {}, h("th", { scope: "row" }, head), ...cells.map((cell) => h("td", {}, cell)));
  return h(
    "div",
    { class: "lab-table", role: "group", "aria-label": caption, tabindex: 0 },
    h(
      "table",
      {},
      h("caption", {}, caption),
      h("thead", {}, h("tr", {}, ...heads.map((head) => h("th", { scope: "col" }, head)))),
      h("tbody", {}, ...rows.map(row)),
    ),
  );
}

/** A share as a figure over a bar of that length. */
export function bar(share: number): HTMLElement {
  const element = h("span", { class: "lab-bar" }, fixed(share));
  element.style.backgroundSize = `${100 * share}% 4px`;
  return element;
}

const withMinus = (text: string): string => text.replace("-", "−");

export function fixed(value: number): string {
  return withMinus(value.toFixed(3));
}

/** To three significant digits. */
export function rounded(value: number): string {
  return withMinus((value || 0).toLocaleString("en", { maximumSignificantDigits: 3 }));
}

export function percent(share: number): string {
  return `${rounded(100 * share)}%`;
}

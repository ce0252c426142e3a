// Small pieces of form that the profile bar and the set-up steps share.
import { h, withCode } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { word } from "./words.js";

let ids = 0;
const newId = (): string => `setup-${ids++}`;

export const paragraph = (text: string): HTMLElement => h("p", {}, ...withCode(text));
export const hint = (text: string): HTMLElement => h("p", { class: "hint" }, ...withCode(text));

export function field(label: string, control: HTMLElement, help?: string): HTMLElement {
  control.id = newId();
  const description = help === undefined ? undefined : Object.assign(hint(help), { id: newId() });
  if (description) control.setAttribute("aria-describedby", description.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, description);
}

/** Radio buttons, of which none is selected. */
export function choices(
  legend: string,
  labels: string[],
  onChoose: (index: number) => unknown,
): { element: HTMLElement; radios: HTMLInputElement[] } {
  const name = newId();
  const radios = labels.map((_, index) =>
    h("input", { type: "radio", name, onchange: () => onChoose(index) }),
  );
  const options = radios.map((radio, index) => h("label", {}, radio, labels[index]));
  const element = h("fieldset", { class: "choices" }, h("legend", {}, legend), ...options);
  return { element, radios };
}

/** A button that asks for a file. Picking the same file again counts, since it may have been mended. */
export function filePicker(
  label: string,
  onPick: (file: File) => unknown,
): { element: HTMLElement; focus(): void } {
  const input = h("input", { type: "file", hidden: true, "aria-label": label });
  input.onchange = () => {
    const [file] = input.files!;
    input.value = "";
    if (file) onPick(file);
  };
  const opener = button(label, () => input.click());
  return { element: h("span", {}, opener, input), focus: () => opener.focus() };
}

export async function readFile(file: File, limit: number): Promise<Uint8Array> {
  if (file.size > limit) throw new Error(word("overLimit", { megabytes: limit / 2 ** 20 }));
  return new Uint8Array(await file.arrayBuffer());
}

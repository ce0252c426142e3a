// The checker's two text boxes and its sample buttons.
import { h } from "../dom/build.js";
import { PRIVATE } from "../dom/private.js";

export interface Sample {
  label: string;
  text: string;
}

export class CheckerForm {
  readonly essay: HTMLTextAreaElement = h("textarea", {
    id: "essay",
    part: "essay",
    dir: "auto",
    ...PRIVATE,
  });
  readonly exclude: HTMLTextAreaElement = h("textarea", {
    id: "exclude",
    rows: 1,
    dir: "auto",
    "aria-describedby": "exclude-hint",
    ...PRIVATE,
  });
  readonly #samples = h("div", { class: "row samples", hidden: true });
  readonly element: HTMLElement = h(
    "div",
    { class: "form controls", part: "form" },
    h("div", { class: "row spread" }, h("label", { for: "essay", "data-string": "essay" }), this.#samples),
    this.essay,
    h("label", { for: "exclude", "data-string": "exclude" }),
    this.exclude,
    h("p", { id: "exclude-hint", class: "hint", "data-string": "excludeHint" }),
  );

  constructor(readonly onEdit: () => void) {
    this.element.addEventListener("input", onEdit);
  }

  showSamples(samples: readonly Sample[]): void {
    const choose = (text: string): void => {
      this.essay.value = text;
      this.essay.scrollTop = 0;
      this.onEdit();
    };
    this.#samples.hidden = samples.length === 0;
    this.#samples.replaceChildren(
      h("span", { class: "hint", "data-string": "samples" }),
      ...samples.map(({ label, text }) =>
        h("button", { type: "button", onclick: () => choose(text) }, label),
      ),
    );
  }
}

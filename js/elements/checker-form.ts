// The checker's two text boxes and its sample buttons.
import type { Document } from "../document.js";
import { h } from "../dom/build.js";
import { once } from "../dom/button.js";
import { PRIVATE } from "../dom/private.js";
import { LIMITS } from "../limits.js";
import { readRichText } from "./clipboard.js";
import { edited, plainDocument, spliced } from "./edits.js";

export interface Sample {
  label: string;
  text: string;
  /** What the sample is. It shows while the sample is in the box. */
  description?: string;
}

/** Inserting so that it can be undone takes Chromium quadratic time. */
const LONGEST_UNDOABLE = 30_000;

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
  readonly #buttons = h("div", { class: "row samples", hidden: true });
  readonly #description = h("p", { class: "hint description" });
  readonly #undo = h("button", { type: "button", hidden: true, "data-string": "undo" });
  readonly element: HTMLElement = h(
    "div",
    { class: "form controls", part: "form" },
    h("div", { class: "row spread" }, h("label", { for: "essay", "data-string": "essay" }), this.#buttons),
    this.essay,
    h("div", { class: "row" }, h("slot", { name: "source" }), this.#undo, this.#description),
    h("label", { for: "exclude", "data-string": "exclude" }),
    this.exclude,
    h("p", { id: "exclude-hint", class: "hint", "data-string": "excludeHint" }),
  );
  #document = plainDocument("");
  /** What a sample or a file took the place of. */
  #replaced: Document | undefined;
  #samples: readonly Sample[] = [];
  #isInserting = false;

  /** `onHugePaste` stands in for a paste that a text box would take minutes to lay out. */
  constructor(
    private readonly onEdit: () => void,
    onHugePaste: () => void,
  ) {
    this.essay.addEventListener("input", () => this.#onInput());
    this.exclude.addEventListener("input", onEdit);
    this.element.addEventListener("paste", (event) => {
      if (!event.clipboardData) return;
      if (event.clipboardData.getData("text").length > LIMITS.textBytes) {
        event.preventDefault();
        return onHugePaste();
      }
      const reading = event.target === this.essay && readRichText(event.clipboardData);
      if (!reading) return;
      event.preventDefault();
      void reading.then((pasted) => this.#insert(pasted));
    });
    this.#undo.addEventListener("click", () => {
      const replaced = this.#replaced!;
      this.#replaced = undefined;
      this.#show(replaced);
      this.essay.focus();
      onEdit();
    });
  }

  /** The essay, with whatever formatting came with it. */
  get document(): Document {
    return this.#document;
  }

  setText(text: string): void {
    this.#replaced = undefined;
    this.essay.value = text;
    this.#keep(plainDocument(this.essay.value));
  }

  /** Puts a whole document in the box, and offers to bring back what the user had there. */
  replace(document: Document): void {
    const { text } = this.#document;
    if (text.trim() && text !== document.text && !this.#sample()) this.#replaced = this.#document;
    this.#show(document);
  }

  showSamples(samples: readonly Sample[]): void {
    const choose = (text: string): void => {
      this.replace(plainDocument(text));
      this.onEdit();
    };
    this.#samples = samples;
    this.#keep(this.#document);
    this.#buttons.hidden = samples.length === 0;
    this.#buttons.replaceChildren(
      h("span", { class: "hint", "data-string": "samples" }),
      ...samples.map(({ label, text, description }) =>
        h("button", { type: "button", title: description, onclick: once(() => choose(text)) }, label),
      ),
    );
  }

  #sample(): Sample | undefined {
    return this.#samples.find(({ text }) => text === this.#document.text);
  }

  #show(document: Document): void {
    this.essay.value = document.text;
    this.essay.scrollTop = 0;
    this.#keep(document);
  }

  #keep(document: Document): void {
    this.#document = document;
    this.#description.textContent = this.#sample()?.description ?? "";
    this.#undo.hidden = !this.#replaced;
  }

  #onInput(): void {
    const { value, selectionEnd } = this.essay;
    // Inserting several lines can fire an event for each.
    if (this.#isInserting || value === this.#document.text) return;
    this.#keep(edited(this.#document, value, selectionEnd));
    this.onEdit();
  }

  #insert(pasted: Document): void {
    const { selectionStart: from, selectionEnd: to, value } = this.essay;
    this.#isInserting = true;
    // Only this command leaves a paste that the browser can undo.
    const isDone =
      pasted.text.length <= LONGEST_UNDOABLE &&
      this.essay.matches(":focus") &&
      this.essay.ownerDocument.execCommand("insertText", false, pasted.text);
    if (!isDone) this.essay.setRangeText(pasted.text, from, to, "end");
    this.#isInserting = false;
    // A box evens out line ends, so it may hold another text than it was given.
    const document = spliced(edited(this.#document, value, 0), from, to, pasted);
    this.#keep(edited(document, this.essay.value, 0));
    this.onEdit();
  }
}

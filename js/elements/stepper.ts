import { h, setText } from "../dom/build.js";

/** A note, with buttons that step round a list. */
export class Stepper<T> {
  readonly #note = h("p", { class: "hint" });
  readonly #previous = h("button", { type: "button", onclick: () => this.#step(-1) });
  readonly #next = h("button", { type: "button", onclick: () => this.#step(1) });
  readonly element: HTMLElement = h("div", { class: "row stepper" }, this.#note, this.#previous, this.#next);
  readonly #onStep: (item: T, index: number) => void;
  #items: T[] = [];
  #index: number | undefined;

  constructor(onStep: (item: T, index: number) => void) {
    this.#onStep = onStep;
  }

  show(items: T[], words: { note: string; previous: string; next: string; only: string }): void {
    [this.#items, this.#index] = [items, undefined];
    this.element.hidden = items.length === 0;
    this.#previous.hidden = items.length < 2;
    setText(this.#note, items.length > 0 ? words.note : "");
    setText(this.#previous, words.previous);
    setText(this.#next, items.length < 2 ? words.only : words.next);
  }

  #step(by: 1 | -1): void {
    const from = this.#index ?? (by === 1 ? -1 : 0);
    this.#index = (from + by + this.#items.length) % this.#items.length;
    this.#onStep(this.#items[this.#index]!, this.#index);
  }
}

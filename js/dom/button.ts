import { h } from "./build.js";

/** A listener that takes a double-click for one click. The second would act again, or on whatever had moved under it. */
export function once(onclick: (event: Event) => unknown): (event: Event) => unknown {
  return (event) => (event as MouseEvent).detail > 1 || onclick(event);
}

export function button(
  label: string,
  onclick: () => unknown,
  style?: "primary" | "quiet",
): HTMLButtonElement {
  return h("button", { type: "button", class: style, onclick: once(() => onclick()) }, label);
}

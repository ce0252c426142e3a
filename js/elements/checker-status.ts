// What stands in the verdict's place while there is none.
import { h } from "../dom/build.js";
import { button } from "../dom/button.js";
import type { CheckerStrings } from "../words/checker-strings.js";
import { errorLine } from "./verdict.js";

export function introCard(strings: CheckerStrings, ...notes: HTMLElement[]): HTMLElement {
  return h(
    "div",
    { class: "card" },
    h("h2", {}, strings.introHeading),
    h("p", {}, strings.introChecks),
    h("p", {}, strings.introLimits),
    h("p", { class: "hint" }, strings.introPrivacy),
    ...notes,
  );
}

/** Without `fraction`, the bar only shows that work goes on. */
export function progressLine(words: string, fraction?: number): HTMLElement {
  return h("label", { class: "stack hint" }, words, h("progress", { value: fraction }));
}

/** Only a check that reports its progress, as a second look does, takes long enough to cancel. */
export function checkingCard(
  fraction: number | undefined,
  strings: CheckerStrings,
  cancel: () => void,
): HTMLElement {
  return h(
    "div",
    { class: "card" },
    progressLine(strings.checking, fraction),
    fraction !== undefined && h("div", {}, button(strings.cancelCheck, cancel)),
  );
}

export function failureCard(error: unknown, strings: CheckerStrings, retry: () => void): HTMLElement {
  return h(
    "div",
    { class: "card" },
    h("h2", {}, strings.notChecked),
    errorLine(error, strings),
    h("div", {}, button(strings.retry, retry)),
  );
}

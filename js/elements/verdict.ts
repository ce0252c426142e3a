import { h, setText } from "../dom/build.js";
import type { Summary } from "../report.js";
import type { ReportStrings } from "../words/report-strings.js";
import { describeReport } from "../words/report.js";

/** The verdict, or why there is none. The heading stays in the page, so a screen reader hears when it changes. */
export class VerdictCard {
  readonly #heading = h("h2", { hidden: true });
  readonly #body = h("div", { class: "stack" });
  readonly #actions = h("slot", { name: "actions", class: "controls", hidden: true });
  readonly element: HTMLElement = h(
    "div",
    { part: "verdict" },
    h("div", { "aria-live": "polite" }, this.#heading),
    this.#body,
    this.#actions,
  );

  show(report: Summary, demo: boolean, strings: ReportStrings): void {
    const words = describeReport(report, { demo, strings });
    const fact = (name: string, value: string): HTMLElement =>
      h("div", {}, h("dt", { class: "hint" }, name), h("dd", {}, h("bdi", { dir: "ltr" }, value)));
    const scored = fact(strings.scoredTokens, report.scoredTokens.toLocaleString(strings.locale));
    this.#set(
      report.verdict,
      words.heading,
      words.pValue && h("dl", { class: "row facts" }, fact(strings.pValue, words.pValue), scored),
      h("p", {}, words.sentences.join(" ")),
      h("p", { class: "hint" }, words.profile),
      words.demo && h("p", { class: "notice" }, words.demo),
    );
    this.#actions.hidden = false;
  }

  showError(error: unknown, strings: ReportStrings): void {
    this.#set("not-checked", strings.notChecked, errorLine(error));
  }

  clear(): void {
    this.#set("", "");
  }

  #set(verdict: string, heading: string, ...body: (HTMLElement | "" | undefined)[]): void {
    this.element.dataset.verdict = verdict;
    this.element.className = verdict ? "card verdict" : "";
    this.#heading.hidden = !verdict;
    this.#actions.hidden = true;
    setText(this.#heading, heading);
    this.#body.replaceChildren(...body.filter((child) => typeof child === "object"));
  }
}

export function errorLine(error: unknown): HTMLElement {
  return h("p", { role: "alert" }, error instanceof Error ? error.message : String(error));
}

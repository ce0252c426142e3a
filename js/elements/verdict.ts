import type { Summary } from "../report.js";
import { h } from "./dom.js";
import type { ReportStrings } from "./report-strings.js";
import { describeReport } from "./words.js";

export function verdictCard(report: Summary, demo: boolean, strings: ReportStrings): HTMLElement {
  const words = describeReport(report, { demo, strings });
  const fact = (name: string, value: string): HTMLElement =>
    h("div", {}, h("dt", { class: "hint" }, name), h("dd", {}, h("bdi", { dir: "ltr" }, value)));
  return h(
    "div",
    { class: "card verdict", part: "verdict", "data-verdict": report.verdict },
    h("h2", {}, words.heading),
    words.pValue &&
      h(
        "dl",
        { class: "row facts" },
        fact(strings.pValue, words.pValue),
        fact(strings.scoredTokens, report.scoredTokens.toLocaleString(strings.locale)),
      ),
    h("p", {}, words.sentences.join(" ")),
    h("p", { class: "hint" }, words.profile),
    words.demo && h("p", { class: "notice" }, words.demo),
  );
}

export function errorCard(error: unknown, heading: string): HTMLElement {
  const message = error instanceof Error ? error.message : String(error);
  return h("div", { class: "card", part: "error", role: "alert" }, h("h2", {}, heading), h("p", {}, message));
}

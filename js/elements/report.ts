// <pivotmark-report>: a report with its text. It needs no key and no WebAssembly.
import { reportFromJSON, type ReportJSON, type SavedReport } from "../report.js";
import { attachStyledShadow, define, ElementBase, observe } from "./base.js";
import { h } from "./dom.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";
import css from "./report.css";
import { errorCard, verdictCard } from "./verdict.js";
import { withOverrides } from "./words.js";

export { REPORT_STRINGS, type ReportStrings };
export { describeReport, type Description, formatPValue } from "./words.js";

export class PivotmarkReport extends ElementBase {
  declare report: SavedReport | ReportJSON | string | undefined;
  declare text: string | undefined;
  declare demo: boolean | undefined;
  declare strings: Partial<ReportStrings> | undefined;
  readonly #root = attachStyledShadow(this, css);

  constructor() {
    super();
    observe(this, ["report", "text", "demo", "strings"], () => this.#render());
  }

  connectedCallback(): void {
    this.#render();
  }

  #render(): void {
    const strings = withOverrides(REPORT_STRINGS, this.strings);
    const [given, text] = [this.report, this.text ?? ""];
    if (!given) return this.#root.replaceChildren();
    try {
      const isRead = typeof given === "object" && ArrayBuffer.isView(given.tokens?.start);
      const report = isRead ? (given as SavedReport) : reportFromJSON(given);
      const body = h("div", { class: "text" });
      let at = 0;
      for (const { start, end } of report.passages) {
        body.append(text.slice(at, start), h("mark", {}, text.slice(start, end)));
        at = end;
      }
      body.append(text.slice(at));
      const verdict = verdictCard(report, this.demo ?? this.hasAttribute("demo"), strings);
      this.#root.replaceChildren(h("div", { class: "report" }, verdict, h("div", { class: "card" }, body)));
    } catch (error) {
      this.#root.replaceChildren(errorCard(error, strings.notChecked));
    }
  }
}

define("pivotmark-report", PivotmarkReport);

declare global {
  interface HTMLElementTagNameMap {
    "pivotmark-report": PivotmarkReport;
  }
}

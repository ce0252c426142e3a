// Every rule side by side, and the heatmap of one. It gives no verdict, and works only while it is open.
import { h } from "../dom/build.js";
import type { Document } from "../document.js";
import type { Checkable, Report, Rule, SavedReport, WorkerDetector } from "../index.js";
import type { CheckerStrings } from "../words/checker-strings.js";
import { formatPValue } from "../words/format.js";
import { errorLine } from "./verdict.js";

/** All that the checker needs of a detector. */
export interface TextDetector {
  detect(text: Checkable, options?: Parameters<WorkerDetector["detect"]>[1]): Promise<SavedReport>;
  /** The rules to explore, if it offers any. */
  readonly rules?: readonly Rule[];
  /** The host that texts are sent to, if they leave the device. */
  readonly server?: string;
}

/** A finished check. */
export interface Checked {
  detector: TextDetector;
  document: Document;
  exclude: string;
  report: Report;
}

const SUMMARIES: Record<Rule, keyof CheckerStrings> = {
  auto: "ruleAuto",
  ars: "ruleArs",
  log: "ruleLog",
  neg: "ruleNeg",
  opt: "ruleOpt",
  trgof: "ruleTrgof",
  upstream: "ruleUpstream",
};
const COLUMNS: (keyof CheckerStrings)[] = ["rule", "pValue", "statistic", "scoredTokens", "ruleSummary"];

export class Explorer {
  readonly #rule = h("select", { id: "rule", onchange: () => this.#showChosen() });
  readonly #delta = h("input", {
    id: "delta",
    type: "number",
    min: 0.001,
    max: 0.999,
    step: 0.001,
    value: 0.1,
    oninput: () => {
      this.#reports.delete("opt");
      void this.#compare();
    },
  });
  readonly #rows = h("tbody");
  readonly #view = h("pivotmark-report", { exploration: true });
  readonly element: HTMLDetailsElement = h(
    "details",
    { class: "explorer", part: "exploration", hidden: true, ontoggle: () => this.#compare() },
    h("summary", { id: "explore", "data-string": "explore" }),
    h(
      "div",
      { class: "card" },
      h("p", { class: "notice", "data-string": "exploreNote" }),
      h(
        "div",
        { class: "scrolls", tabindex: 0, role: "group", "aria-labelledby": "explore" },
        h(
          "table",
          {},
          h("thead", {}, h("tr", {}, ...COLUMNS.map((key) => h("th", { scope: "col", "data-string": key })))),
          this.#rows,
        ),
      ),
      h(
        "div",
        { class: "row" },
        h("label", { for: "rule", "data-string": "rule" }),
        this.#rule,
        h("label", { for: "delta", "data-string": "delta" }),
        this.#delta,
      ),
    ),
    this.#view,
  );
  #reports = new Map<string, Report>();
  #checked: Checked | undefined;
  #strings!: CheckerStrings;
  #running: AbortController | undefined;

  show(checked: Checked | undefined, strings: CheckerStrings): void {
    const rules = checked?.detector.rules;
    if (rules && rules.join() !== Array.from(this.#rule.options, ({ value }) => value).join())
      this.#rule.replaceChildren(...rules.map((rule) => h("option", {}, rule)));
    if (checked !== this.#checked)
      this.#reports = new Map(checked && [[checked.report.rule, checked.report]]);
    [this.#checked, this.#strings] = [checked, strings];
    this.element.hidden = !rules?.length;
    void this.#compare();
  }

  /** Gives way to a new check, which shares the worker. */
  stop(): void {
    this.#running?.abort();
  }

  async #compare(): Promise<void> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    const checked = this.element.open ? this.#checked : undefined;
    const rules = checked?.detector.rules ?? [];
    const rows = rules.map((rule) => this.#row(rule, h("td", { colspan: 3 }, this.#strings.checking)));
    this.#rows.replaceChildren(...rows);
    this.#showChosen();
    for (const [index, rule] of rules.entries()) {
      const result =
        this.#reports.get(rule) ??
        (await this.#run(checked!, rule, signal).catch((error) => errorLine(error, this.#strings)));
      if (signal.aborted) return;
      const failed = "nodeType" in result;
      rows[index]!.replaceWith(
        this.#row(rule, ...(failed ? [h("td", { colspan: 3 }, result)] : this.#cells(result))),
      );
      if (!failed) this.#reports.set(rule, result);
      this.#showChosen();
    }
  }

  #run({ detector, document, exclude }: Checked, rule: Rule, signal: AbortSignal): Promise<Report> {
    return detector.detect(document.text, {
      rule,
      exclude,
      signal,
      ...(rule === "opt" && { delta: Number(this.#delta.value) }),
    }) as Promise<Report>;
  }

  #row(rule: Rule, ...cells: HTMLElement[]): HTMLElement {
    const summary = h("td", { class: "hint" }, this.#strings[SUMMARIES[rule]]);
    return h("tr", {}, h("th", { scope: "row" }, rule), ...cells, summary);
  }

  #cells({ log10P, statistic, scoredTokens }: Report): HTMLElement[] {
    const { locale } = this.#strings;
    const numbers = [statistic, scoredTokens].map((n) =>
      n.toLocaleString(locale, { maximumFractionDigits: 2 }),
    );
    return [formatPValue(log10P, locale), ...numbers].map((value) => h("td", { class: "number" }, value));
  }

  #showChosen(): void {
    const report = this.element.open ? this.#reports.get(this.#rule.value) : undefined;
    Object.assign(this.#view, {
      report,
      text: report && this.#checked?.document.text,
      strings: this.#strings,
    });
  }
}

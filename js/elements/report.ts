// <pivotmark-report>: a report with its text. It needs no key and no WebAssembly.
import { h } from "../dom/build.js";
import { PivotmarkError } from "../error.js";
import type { ReportJSON, SavedReport } from "../report.js";
import { withOverrides } from "../words/format.js";
import { REPORT_STRINGS, type ReportStrings, reportStrings } from "../words/report-strings.js";
import { adoptStyles, define, ElementBase, languageOf, observe } from "./base.js";
import { histogram, trend } from "./charts.js";
import { Heatmap } from "./heatmap.js";
import { fitsText, readEmbedded, readReport } from "./read.js";
import { repairsCard } from "./repairs.js";
import css from "./report.css";
import { hasPivots, type ShadeBy } from "./shades.js";
import { VerdictCard } from "./verdict.js";

export { REPORT_STRINGS, type ReportStrings };
export { formatPValue } from "../words/format.js";
export { describeReport, type Description } from "../words/report.js";

const PROPERTIES = ["report", "text", "exclude", "shade", "demo", "exploration", "strings"] as const;

export class PivotmarkReport extends ElementBase {
  static readonly observedAttributes: string[] = ["demo", "exploration", "shade", "lang"];

  /** A report, or its JSON form as an object or as text. */
  declare report: SavedReport | ReportJSON | string | null | undefined;
  /** The text that was checked. Without it, the report shows no heatmap. */
  declare text: string | null | undefined;
  /** The text to ignore that the check was given, so that the verdict can say if none of it matched. */
  declare exclude: string | undefined;
  /** How the text is shaded until the reader chooses. With `none`, it shows only its passages. */
  declare shade: ShadeBy | undefined;
  /** Says that the key is public, and that the result tells nothing about a real essay. */
  declare demo: boolean | undefined;
  /** Shows the tokens and the plots alone, for a rule that was chosen after seeing the text. */
  declare exploration: boolean | undefined;
  declare strings: Partial<ReportStrings> | undefined;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #verdict = new VerdictCard();
  readonly #aside = h("div", { class: "aside" });
  readonly #details = h("div", { class: "details", part: "details", hidden: true }, this.#aside);
  readonly #properties = observe(this as PivotmarkReport, PROPERTIES, () => this.#render());
  #heatmap: Heatmap | undefined;
  #language = "";

  constructor() {
    super();
    this.#root.append(this.#verdict.element, this.#details);
    // The parser, or a framework, adds the embedded report after the element itself.
    const onChildren = (): void => void (this.report ?? this.#render());
    new MutationObserver(onChildren).observe(this, { childList: true, characterData: true, subtree: true });
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", onChildren);
  }

  connectedCallback(): void {
    adoptStyles(this.#root, css);
    this.#properties.flush();
    this.#followLanguage();
  }

  attributeChangedCallback(
    name: "demo" | "exploration" | "shade" | "lang",
    _: unknown,
    value: string | null,
  ): void {
    if (name === "lang") queueMicrotask(() => this.#followLanguage());
    else if (name === "shade") this.shade = (value ?? undefined) as ShadeBy | undefined;
    else this[name] = value !== null;
  }

  #followLanguage(): void {
    if (this.#language !== String(languageOf(this))) this.#render();
  }

  #render(): void {
    const strings = withOverrides(reportStrings(languageOf(this)), this.strings);
    this.#language = String(languageOf(this));
    try {
      const given = this.#given();
      if (!given) return this.#clear();
      const [report, text] = [readReport(given.report), given.text ?? undefined];
      if (text !== undefined && !fitsText(report, text))
        throw new PivotmarkError("wrong-text", strings.textMismatch);
      const circumstances = { text, hasExclude: /\S/.test(this.exclude ?? ""), demo: Boolean(this.demo) };
      if (this.exploration) this.#verdict.clear();
      else this.#verdict.show(report, circumstances, strings);
      this.#showDetails(this.exploration ? { ...report, passages: [], repairs: [] } : report, text, strings);
    } catch (error) {
      this.#clear();
      this.#verdict.showError(error, strings);
    }
  }

  #given(): { report: unknown; text?: unknown } | undefined {
    if (this.report !== undefined && this.report !== null) return { report: this.report, text: this.text };
    const script = this.querySelector(':scope > script[type="application/json"]');
    // While the page streams in, the script may not be whole.
    if (!script || this.ownerDocument.readyState === "loading") return;
    const embedded = readEmbedded(script.textContent);
    return { report: embedded.report, text: this.text ?? embedded.text };
  }

  #showDetails(report: SavedReport, text: string | undefined, strings: ReportStrings): void {
    const cards = [
      ...(hasPivots(report) && report.scoredTokens > 0
        ? [histogram(report, strings), trend(report, strings)]
        : []),
      ...(report.repairs.length > 0 ? [repairsCard(report.repairs, strings)] : []),
    ];
    this.#aside.replaceChildren(...cards);
    this.#details.hidden = !text && cards.length === 0;
    if (!text) return this.#heatmap?.clear();
    this.#heatmap ??= new Heatmap();
    if (!this.#heatmap.element.parentNode) this.#details.prepend(this.#heatmap.element);
    this.#heatmap.show(report, text, strings, this.shade ?? (this.exploration ? "score" : "y"));
  }

  #clear(): void {
    this.#verdict.clear();
    this.#heatmap?.clear();
    this.#aside.replaceChildren();
    this.#details.hidden = true;
  }
}

define("pivotmark-report", PivotmarkReport);

declare global {
  interface HTMLElementTagNameMap {
    "pivotmark-report": PivotmarkReport;
  }
}

// The card around the text: its legend, and the ways to look at a token, a passage or a disguised character.
import { applyStrings, h } from "../dom/build.js";
import type { Passage, SavedReport } from "../report.js";
import { ignoredSpans } from "../words/extent.js";
import { fill, formatPValue } from "../words/format.js";
import type { ReportStrings } from "../words/report-strings.js";
import { placeLine, tokenLine } from "./inspect.js";
import { MarkedText, type Marks, type Place } from "./marked-text.js";
import { DARKEST, hasPivots, scaleOf, type ShadeBy } from "./shades.js";
import { inOrder, overlapping, type Span, tokensIn } from "./spans.js";
import { Stepper } from "./stepper.js";

/** How many tokens each key moves: one, about a line, about a screen, or all the way. */
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowLeft: -1,
  ArrowDown: 15,
  ArrowUp: -15,
  PageDown: 200,
  PageUp: -200,
  End: Infinity,
  Home: -Infinity,
};
/** A character has at most four bytes, and so four tokens. */
const MOST_LINES = 4;

export class Heatmap {
  readonly element: HTMLElement;
  readonly #text = new MarkedText();
  readonly #title = h("h3", { id: "text-title" });
  readonly #inspector = h("div", { class: "inspector", "aria-live": "polite", translate: "no" });
  readonly #passages = new Stepper<Passage>((passage, index) => this.#showPassage(passage, index));
  readonly #places = new Stepper<Place>((place) => this.#reveal(place, this.#placeLines(place)));
  readonly #choices = { none: this.#choice("none"), y: this.#choice("y"), score: this.#choice("score") };
  #report!: SavedReport;
  #strings!: ReportStrings;
  #marks!: Marks;
  #shadeBy: ShadeBy | undefined;
  #token: number | undefined;

  constructor() {
    const text = this.#text.element;
    Object.assign(text, { tabIndex: 0, role: "group" }).setAttribute("aria-labelledby", this.#title.id);
    text.addEventListener("keydown", (event) => this.#onKey(event));
    // Not pointerover, which also fires when the keyboard scrolls the text under a resting pointer.
    for (const type of ["pointermove", "click"]) text.addEventListener(type, (event) => this.#onPoint(event));
    const choices = h(
      "div",
      { class: "row controls if-pivots", role: "radiogroup", "aria-labelledby": "shade-by" },
      h("span", { id: "shade-by", hidden: true, "data-string": "shadeBy" }),
      h("label", {}, this.#choices.none, h("span", { "data-string": "shadeNone" })),
      h("label", {}, this.#choices.y, h("span", { "data-string": "shadeY" })),
      h("label", {}, this.#choices.score, h("span", { "data-string": "shadeScore" })),
    );
    this.element = h(
      "div",
      { class: "card heatmap", part: "heatmap" },
      h("div", { class: "row spread" }, this.#title, choices),
      ...legends(),
      this.#passages.element,
      text,
      h(
        "div",
        { class: "readout controls" },
        this.#inspector,
        h("p", { id: "text-help", class: "hint if-shaded", "data-string": "heatmapHelp" }),
      ),
      this.#places.element,
    );
    text.setAttribute("aria-describedby", "text-help");
  }

  /** `usualShade` applies until the reader chooses one. */
  show(report: SavedReport, text: string, strings: ReportStrings, usualShade: ShadeBy): void {
    [this.#report, this.#strings] = [report, strings];
    const passages = inOrder(report.passages);
    const places = inOrder(
      report.repairs.flatMap(({ kind, places }) => places.map((at) => ({ ...at, kind }))),
    );
    const ignored = ignoredSpans(report);
    this.#marks = { text, tokens: report.tokens, scale: undefined, passages, places, ignored };
    this.element.classList.toggle("pivots", hasPivots(report));
    this.element.classList.toggle("ignores", ignored.length > 0);
    this.#shade(this.#shadeBy ?? usualShade);
    this.#passages.show(passages, {
      note: fill(strings.passages, { count: passages.length }, strings.locale),
      previous: strings.previousPassage,
      next: strings.nextPassage,
      only: strings.showPassage,
    });
    this.#places.show(places, {
      note: strings.disguised,
      previous: strings.previousDisguised,
      next: strings.nextDisguised,
      only: strings.showDisguised,
    });
  }

  /** Takes the card out of the page. The reader's choice of shading stays for the next text. */
  clear(): void {
    this.element.remove();
    this.#text.clear();
  }

  #choice(by: ShadeBy): HTMLInputElement {
    return h("input", { type: "radio", name: "shade", onchange: () => this.#shade((this.#shadeBy = by)) });
  }

  #shade(by: ShadeBy): void {
    const [report, strings] = [this.#report, this.#strings];
    const scale = hasPivots(report) && by !== "none" ? scaleOf(report, by) : undefined;
    this.#choices[by].checked = true;
    this.#marks.scale = scale;
    this.element.classList.toggle("shaded", Boolean(scale));
    this.#title.dataset.string = scale ? "heatmap" : "plainText";
    applyStrings(this.element, {
      ...strings,
      ...(report.rule !== "auto" && { shadeScore: strings.shadeRuleScore }),
      ...(!scale && { heatmapHelp: "" }),
    });
    this.#text.show(this.#marks);
    this.#select(undefined, []);
  }

  #onPoint({ target }: Event): void {
    const span = this.#text.spanOf(target);
    if (!span || !this.#marks.scale) return;
    const [first, end] = tokensIn(this.#report.tokens, span);
    if (first < end) this.#showTokens(first, Math.min(end, first + MOST_LINES));
    else this.#select(span, this.#placeLines(span));
  }

  #onKey(event: KeyboardEvent): void {
    const [move, count] = [MOVES[event.key], this.#report.tokens.start.length];
    if (event.key === "Escape") this.#select(undefined, []);
    if (!move || !this.#marks.scale || count === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const target = this.#token === undefined && Number.isFinite(move) ? 0 : (this.#token ?? 0) + move;
    const token = Math.min(Math.max(target, 0), count - 1);
    this.#showTokens(token, token + 1)?.scrollIntoView({ block: "nearest" });
  }

  #showTokens(first: number, end: number): HTMLElement | undefined {
    const report = this.#report;
    if (!hasPivots(report)) return;
    const span = { start: report.tokens.start[first]!, end: report.tokens.end[end - 1]! };
    const lines = Array.from({ length: end - first }, (_, i) =>
      tokenLine(report, this.#marks.text, first + i, this.#strings),
    );
    const element = this.#select(span, [...lines, ...this.#placeLines(span)]);
    this.#token = first;
    return element;
  }

  #placeLines(span: Span): HTMLElement[] {
    const places = overlapping(this.#marks.places, span).slice(0, MOST_LINES);
    return places.map((place) => placeLine(place, this.#marks.text, this.#strings));
  }

  #showPassage({ start, log10P }: Passage, index: number): void {
    const { passage, locale } = this.#strings;
    const values = { number: index + 1, count: this.#marks.passages.length, p: formatPValue(log10P, locale) };
    this.#reveal({ start, end: start + 1 }, [h("p", {}, fill(passage, values, locale))]);
  }

  /** Scrolls to a span. The arrow keys then go on from there. */
  #reveal(span: Span, lines: HTMLElement[]): void {
    const element = this.#select(span, lines);
    [this.#token] = tokensIn(this.#report.tokens, span);
    if (!element) return;
    this.#text.scrollTo(element);
    element.scrollIntoView({ block: "nearest" });
  }

  #select(span: Span | undefined, lines: HTMLElement[]): HTMLElement | undefined {
    this.#token = undefined;
    const said = lines.map((line) => line.textContent).join("");
    if (said !== this.#inspector.textContent) this.#inspector.replaceChildren(...lines);
    return this.#text.highlight(span);
  }
}

function legends(): HTMLElement[] {
  const swatch = (name: string): HTMLElement => h("span", { class: `swatch ${name}` });
  const words = (key: keyof ReportStrings): HTMLElement => h("span", { "data-string": key });
  const shades = Array.from({ length: DARKEST + 1 }, (_, shade) => swatch(`shade-${shade}`));
  const ignored = h("p", {}, h("span", { class: "ramp" }, swatch("ignored")), words("legendIgnored"));
  const shaded = h(
    "div",
    { class: "row hint legend if-shaded" },
    h("p", {}, words("less"), h("span", { class: "ramp" }, ...shades), words("more")),
    h("p", {}, h("span", { class: "ramp" }, swatch("unscored")), words("legendUnscored")),
    h("span", {}, words("pivotMeaning"), " ", words("chance")),
  );
  return [shaded, h("div", { class: "hint legend if-ignores" }, ignored)];
}

import { h, setText, withCode } from "../dom/build.js";
import type { Passage, SavedReport } from "../report.js";
import { describeError } from "../words/errors.js";
import { describeExtent, describeExtentLimit, describeIgnored, extentOf } from "../words/extent.js";
import { fill } from "../words/format.js";
import type { ReportStrings } from "../words/report-strings.js";
import { describeReport } from "../words/report.js";
import { inOrder } from "./spans.js";

export interface Circumstances {
  text: string | undefined;
  /** Whether there was a text to ignore. */
  hasExclude: boolean;
  demo: boolean;
}

const MOST_QUOTED_PASSAGES = 3;
/** Up to five whole words from either end of a passage, or some letters where words have no spaces. */
const QUOTE = { reach: 40, first: /^(?:\S+\s+){0,4}\S+(?=\s)/, last: /(?<=\s)(?:\S+\s+){0,4}\S+$/ };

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

  /** How much and where come first, then what that does not show, and the figures last. */
  show(report: SavedReport, { text, hasExclude, demo }: Circumstances, strings: ReportStrings): void {
    const words = describeReport(report, { demo, strings });
    const extent = text ? extentOf(report, text) : undefined;
    const found = report.verdict === "found" ? extent : undefined;
    const quoted = found && found.passages <= MOST_QUOTED_PASSAGES ? inOrder(report.passages) : [];
    const paragraph = (
      name: string,
      ...sentences: (string | false | undefined)[]
    ): HTMLElement | undefined =>
      sentences.some(Boolean) ? h("p", { class: name }, sentences.filter(Boolean).join(" ")) : undefined;
    const fact = (name: string, value: string): HTMLElement =>
      h("div", {}, h("dt", {}, name), h("dd", {}, h("bdi", { dir: "ltr" }, value)));
    const scored = fact(strings.scoredTokens, report.scoredTokens.toLocaleString(strings.locale));
    this.element.lang = strings.locale;
    this.#set(
      report.verdict,
      words.heading,
      paragraph("extent", found && describeExtent(found, strings)),
      ...quoted.map((passage) => paragraph("where", quote(passage, text!, strings))),
      paragraph("", found && describeExtentLimit(found, strings), ...words.sentences),
      paragraph("", extent && describeIgnored(extent, hasExclude, strings)),
      words.pValue && h("dl", { class: "row hint facts" }, fact(strings.pValue, words.pValue), scored),
      paragraph("hint", words.profile),
      paragraph("notice", Boolean(text) && report.textSha256 === undefined && strings.textUnbound),
      paragraph("notice", words.demo),
      paragraph("hint", strings.translation),
    );
    this.#actions.hidden = false;
  }

  showError(error: unknown, strings: ReportStrings): void {
    this.#set("not-checked", strings.notChecked, errorLine(error, strings));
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

function quote({ start, end }: Passage, text: string, { extentQuote, locale }: ReportStrings): string {
  const cut = (from: number, to: number, words: RegExp): string => {
    const stretch = text
      .slice(Math.max(from, start), Math.min(to, end))
      .replace(/[\s\p{C}]+/gu, " ")
      .trim();
    // Isolated, so that a right-to-left quotation leaves the sentence in order.
    return `\u2068${words.exec(stretch)?.[0] ?? stretch}\u2069`;
  };
  const first = cut(start, start + QUOTE.reach, QUOTE.first);
  return fill(extentQuote, { first, last: cut(end - QUOTE.reach, end, QUOTE.last) }, locale);
}

export function errorLine(error: unknown, { locale }: ReportStrings): HTMLElement {
  return h("p", { role: "alert" }, ...withCode(describeError(error, locale)));
}

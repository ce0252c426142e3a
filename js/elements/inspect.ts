// The words for what the reader points at in the text.
import { h } from "../dom/build.js";
import { type Report, TokenStatus } from "../report.js";
import { fill } from "../words/format.js";
import type { ReportStrings } from "../words/report-strings.js";
import type { Place } from "./marked-text.js";
import { repairName } from "./repairs.js";

const LONGEST_QUOTE = 40;

const codePoint = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;

export function tokenLine(report: Report, text: string, index: number, strings: ReportStrings): HTMLElement {
  const { start, end } = report.tokens;
  const quote = text
    .slice(start[index], Math.min(end[index]!, start[index]! + LONGEST_QUOTE))
    .replace(/\r?\n/g, "↵")
    .replace(/\p{C}/gu, (character) => `‹${codePoint(character)}›`);
  return h("p", {}, h("bdi", { class: "quote" }, quote), " ", tokenDetails(report, index, strings));
}

export function placeLine(place: Place, text: string, strings: ReportStrings): HTMLElement {
  const characters = new Set(text.slice(place.start, Math.min(place.end, place.start + LONGEST_QUOTE)));
  const values = { kind: repairName(place.kind, strings), codes: [...characters].map(codePoint).join(" ") };
  return h("p", {}, fill(strings.disguisedPlace, values, strings.locale));
}

function tokenDetails({ tokens }: Report, index: number, strings: ReportStrings): string {
  const fixed = (value: number | undefined, digits: number): string =>
    (value ?? NaN).toLocaleString(strings.locale, {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  const values = {
    y: fixed(tokens.y[index], 4),
    yKeyB: fixed(tokens.yKeyB?.[index], 4),
    score: fixed(tokens.score[index], 2),
  };
  const templates: Record<number, string> = {
    [TokenStatus.scored]: tokens.yKeyB ? strings.tokenScoredDual : strings.tokenScored,
    [TokenStatus.noContext]: strings.noContext,
    [TokenStatus.repeat]: strings.repeat,
    [TokenStatus.excluded]: strings.excluded,
    [TokenStatus.pastLimit]: strings.pastLimit,
  };
  return fill(templates[tokens.status[index]!] ?? strings.legendUnscored, values, strings.locale);
}

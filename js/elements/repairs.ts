import { h } from "../dom/build.js";
import type { Repair, RepairKind } from "../report.js";
import { fill } from "../words/format.js";
import type { ReportStrings } from "../words/report-strings.js";

const NAMES: Record<RepairKind, keyof ReportStrings> = {
  "line-ends": "repairLineEnds",
  spaces: "repairSpaces",
  invisible: "repairInvisible",
  ligatures: "repairLigatures",
  accents: "repairAccents",
  "look-alikes": "repairLookAlikes",
  wraps: "repairWraps",
  paragraphs: "repairParagraphs",
  hyphens: "repairHyphens",
  punctuation: "repairPunctuation",
  quoting: "repairQuoting",
  markdown: "repairMarkdown",
  manifest: "repairManifest",
};

export function repairName(kind: RepairKind, strings: ReportStrings): string {
  return strings[NAMES[kind]] ?? String(kind);
}

export function repairsCard(repairs: Repair[], strings: ReportStrings): HTMLElement {
  const items = repairs.map(({ kind, count, applied }) => {
    const template = applied ? strings.repairApplied : strings.repairNotApplied;
    return h("li", {}, fill(template, { kind: repairName(kind, strings), count }, strings.locale));
  });
  return h("div", { class: "card" }, h("h3", {}, strings.repairs), h("ul", { class: "hint" }, ...items));
}

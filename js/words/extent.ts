// How much of a text a report is about, counted in words, which a teacher knows, and not in tokens.
import { type SavedReport, TokenStatus } from "../report.js";
import { fill } from "./format.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

/** Plain data, small enough to keep for every row of a class. */
export interface Extent {
  words: number;
  /** 0 unless a watermark was found. Found with none, it was found only as a whole. */
  passages: number;
  /** The words that start inside a passage. */
  passageWords: number;
  /** The words that were not scored because they are assignment text. */
  ignoredWords: number;
}

type Span = { start: number; end: number };

/** As word processors count: what stands between spaces, and each character of Chinese and Japanese. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+/gu;

export function extentOf(report: Pick<SavedReport, "verdict" | "passages" | "tokens">, text: string): Extent {
  const passages = report.verdict === "found" ? report.passages : [];
  const ignored = ignoredSpans(report);
  const extent = { words: 0, passages: passages.length, passageWords: 0, ignoredWords: 0 };
  // Most texts have neither, and locating words takes several times as long as counting them.
  if (passages.length === 0 && ignored.length === 0) return { ...extent, words: countWords(text) };
  const [inPassage, isIgnored] = [covers(passages), covers(ignored)];
  for (const { index } of text.matchAll(WORD)) {
    extent.words++;
    if (isIgnored(index)) extent.ignoredWords++;
    else if (inPassage(index)) extent.passageWords++;
  }
  return extent;
}

function countWords(text: string): number {
  let count = 0;
  while (WORD.test(text)) count++;
  return count;
}

/** The stretches that matched the assignment text, in order. */
export function ignoredSpans({ tokens: { start, end, status } }: Pick<SavedReport, "tokens">): Span[] {
  const spans: Span[] = [];
  if (!status.includes(TokenStatus.excluded)) return spans;
  status.forEach((state, i) => {
    if (state !== TokenStatus.excluded) return;
    if (status[i - 1] === state) spans.at(-1)!.end = end[i]!;
    else spans.push({ start: start[i]!, end: end[i]! });
  });
  return spans;
}

/** Whether an offset lies in one of the spans. The offsets asked about must not go back. */
function covers(spans: readonly Span[]): (offset: number) => boolean {
  const ahead = [...spans].sort((a, b) => b.start - a.start);
  return (offset) => {
    while (ahead.length > 0 && ahead.at(-1)!.end <= offset) ahead.pop();
    return ahead.length > 0 && ahead.at(-1)!.start <= offset;
  };
}

/** For a text in which a watermark was found: "About 190 of 704 words, in 1 passage". It has no full stop. */
export function describeExtent(
  { words, passages, passageWords }: Omit<Extent, "ignoredWords">,
  strings: ReportStrings = REPORT_STRINGS,
): string {
  // A passage's edges are approximate, so a third digit would claim too much.
  const marked = Math.min(words, Number(passageWords.toPrecision(2)));
  return fill(
    passages > 0 ? strings.extent : strings.extentWhole,
    { marked, words, count: passages },
    strings.locale,
  );
}

/** What the extent does not show. Empty if the passages hold every word. */
export function describeExtentLimit(extent: Extent, strings: ReportStrings = REPORT_STRINGS): string {
  if (extent.passages === 0) return strings.extentWholeMeaning;
  const hasRest = extent.passageWords < extent.words;
  return hasRest ? fill(strings.extentRest, { count: extent.passages }, strings.locale) : "";
}

/** What was ignored. Empty only if nothing was, and no text to ignore was given. */
export function describeIgnored(
  { ignoredWords }: Pick<Extent, "ignoredWords">,
  wasGiven: boolean,
  strings: ReportStrings = REPORT_STRINGS,
): string {
  if (ignoredWords > 0) return fill(strings.ignored, { count: ignoredWords }, strings.locale);
  return wasGiven ? strings.ignoredNone : "";
}

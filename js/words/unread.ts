import type { Unread } from "../document.js";
import { fill } from "./format.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

const SENTENCES: Record<Unread["kind"], keyof ReportStrings> = {
  "scanned-pages": "unreadScanned",
  "garbled-text": "unreadGarbled",
  "damaged-pages": "unreadDamaged",
  "embedded-part": "unreadEmbedded",
  pictures: "unreadPictures",
};

/** A sentence for each part that was not read, naming its pages. */
export function describeUnread(unread: readonly Unread[], strings: ReportStrings = REPORT_STRINGS): string[] {
  return unread.map(({ kind, pages }) =>
    fill(strings[SENTENCES[kind]] ?? strings.leftOut, { place: placeOf(pages, strings) }, strings.locale),
  );
}

function placeOf(pages: readonly number[], strings: ReportStrings): string {
  if (pages.length === 0) return strings.noPages;
  const { locale } = strings;
  const runs: number[][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.at(-1) === page - 1) run.push(page);
    else runs.push([page]);
  }
  const names = runs.flatMap((run) =>
    run.length > 2 ? fill(strings.pageRange, { from: run[0]!, to: run.at(-1)! }, locale) : run.map(String),
  );
  return fill(
    strings.pages,
    { count: pages.length, list: new Intl.ListFormat(locale).format(names) },
    locale,
  );
}

// One document's line in a table or an export. The page and the command line write the same.
import type { Unread } from "../document.js";
import { figuresOf, type SavedReport, type Verdict } from "../report.js";
import { BATCH_STRINGS, type BatchStrings } from "../words/batch-strings.js";
import { describeExtent, describeIgnored, extentOf } from "../words/extent.js";
import { fill } from "../words/format.js";
import { describeUnread } from "../words/unread.js";

/** One document's result. A document that was not checked has a `reason` and no numbers. */
export interface ResultRow {
  name: string;
  student?: string | undefined;
  verdict: string;
  pValue?: number | undefined;
  log10P?: number | undefined;
  scoredTokens?: number | undefined;
  reason?: string | undefined;
  /** Beside `found`: the system that matched, if it has a name or several were tried. */
  system?: string | undefined;
  /** Token ids have no count of words. */
  words?: number | undefined;
  /** Beside `found`. With no passages, the text was found only as a whole. */
  passages?: number | undefined;
  passageWords?: number | undefined;
  /** If a text to ignore was given: how many words repeat it. */
  ignoredWords?: number | undefined;
  /** The parts of the file that were not read, if any. */
  unread?: Unread[] | undefined;
  /** The same in words, beside any verdict but `not-checked`, whose `reason` says it. */
  leftOut?: string | undefined;
  profile?: string | undefined;
  profileId?: string | undefined;
}

/** A row without its names. */
export type Findings = Omit<ResultRow, "name" | "student"> & { verdict: Verdict };

export interface Checked {
  report: SavedReport;
  /** Absent for token ids. */
  text?: string | undefined;
  /** Whether a text to ignore was given. */
  hadExclusions?: boolean;
}

export function findingsOf(
  { report, text, hadExclusions }: Checked,
  strings: BatchStrings = BATCH_STRINGS,
): Findings {
  const { verdict, unread = [], profileName: profile, profileId } = report;
  const missing = describeUnread(unread, strings);
  if (verdict === "not-checked") {
    const reason = [...missing, strings.partlyRead, strings.unreadRemedy].join(" ");
    return { verdict, reason, unread, profile, profileId };
  }
  const isFound = verdict === "found";
  const extent = text === undefined ? undefined : extentOf(report, text);
  const { system, ...figures } = figuresOf(report);
  return {
    ...figures,
    system: system ?? (isFound ? report.system.name : undefined),
    words: extent?.words,
    passages: isFound ? report.passages.length : undefined,
    passageWords: isFound ? extent?.passageWords : undefined,
    ignoredWords: hadExclusions ? extent?.ignoredWords : undefined,
    ...(missing.length > 0 && { unread, leftOut: [strings.leftOut, ...missing].join(" ") }),
    profile,
    profileId,
  };
}

/** What to say beside a row's verdict: why it was not checked, or how much was found, by what, and what was left aside. */
export function remarksOn(row: Findings, strings: BatchStrings = BATCH_STRINGS): string[] {
  const { words, passages, passageWords = 0, ignoredWords = 0, system } = row;
  const hasExtent = words !== undefined && passages !== undefined;
  return [
    row.reason,
    hasExtent && `${describeExtent({ words, passages, passageWords }, strings)}.`,
    system && `${fill(strings.matched, { system }, strings.locale)}.`,
    describeIgnored({ ignoredWords }, row.ignoredWords !== undefined && row.verdict === "found", strings),
    row.leftOut,
  ].filter((remark): remark is string => Boolean(remark));
}

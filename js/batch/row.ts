// One document's line in a table or an export. The page and the command line write the same.
import type { Unread } from "../document.js";
import { figuresOf, type SavedReport, type SecondLook, type Verdict } from "../report.js";
import { BATCH_STRINGS, type BatchStrings } from "../words/batch-strings.js";
import { describeExtent, describeIgnored, extentOf } from "../words/extent.js";
import { fill } from "../words/format.js";
import { describeSecondLook } from "../words/second-look.js";
import { describeUnread } from "../words/unread.js";
import { isMissing, verdictOf } from "../words/verdicts.js";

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
  /** If a language model stood ready. */
  secondLook?: SecondLook | undefined;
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

function whyNotChecked({ unread = [], secondLook }: SavedReport, strings: BatchStrings): string {
  return [
    ...(unread.length > 0
      ? [...describeUnread(unread, strings), strings.partlyRead, strings.unreadRemedy]
      : []),
    ...(isMissing(secondLook) ? [describeSecondLook(secondLook, strings)] : []),
  ].join(" ");
}

export function findingsOf(
  { report, text, hadExclusions }: Checked,
  strings: BatchStrings = BATCH_STRINGS,
): Findings {
  const { pValue, log10P, scoredTokens, unread, profileName: profile, profileId, secondLook } = report;
  const verdict = verdictOf(report);
  if (verdict === "not-checked")
    return { verdict, reason: whyNotChecked(report, strings), unread, profile, profileId, secondLook };
  const missing = describeUnread(unread ?? [], strings);
  const isFound = verdict === "found";
  const extent = text === undefined ? undefined : extentOf(report, text);
  return {
    verdict,
    pValue,
    log10P,
    scoredTokens,
    system: figuresOf(report).system ?? (isFound ? report.system.name : undefined),
    words: extent?.words,
    passages: isFound ? report.passages.length : undefined,
    passageWords: isFound ? extent?.passageWords : undefined,
    ignoredWords: hadExclusions ? extent?.ignoredWords : undefined,
    unread,
    leftOut: missing.length > 0 ? [strings.leftOut, ...missing].join(" ") : undefined,
    profile,
    profileId,
    secondLook,
  };
}

/** What to say beside a row's verdict: why it was not checked, or how much was found, by what, and what was left aside. */
export function remarksOn(row: Findings, strings: BatchStrings = BATCH_STRINGS): string[] {
  const { words, passages, passageWords = 0, ignoredWords = 0, system, secondLook } = row;
  const wasAsked = secondLook?.status === "made" || (isMissing(secondLook) && !row.reason);
  const hasExtent = words !== undefined && passages !== undefined;
  return [
    row.reason,
    hasExtent && `${describeExtent({ words, passages, passageWords }, strings)}.`,
    system && `${fill(strings.matched, { system }, strings.locale)}.`,
    describeIgnored({ ignoredWords }, row.ignoredWords !== undefined && row.verdict === "found", strings),
    row.leftOut,
    wasAsked && describeSecondLook(secondLook, strings),
  ].filter((remark): remark is string => Boolean(remark));
}

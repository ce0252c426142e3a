// A report in words. Nothing here needs a DOM, so a table, a printout and a terminal can say the same.
import type { Summary } from "../report.js";
import { fill, formatPValue, withOverrides } from "./format.js";
import type { Languages } from "./language.js";
import { REPORT_STRINGS, type ReportStrings, reportStrings } from "./report-strings.js";
import { describeSecondLook } from "./second-look.js";
import { describeUnread } from "./unread.js";
import { hasPValue, verdictLabel, verdictOf } from "./verdicts.js";

/** What a report says. */
export interface Description {
  /** The verdict, such as "Watermark found". */
  heading: string;
  /** Formatted. Absent where it would mislead: with too little text, or uncalibrated. */
  pValue: string | undefined;
  /** What the verdict shows, and what it does not. */
  sentences: string[];
  /** The line that names the profile. */
  profile: string;
  /** The warning for the demo profile, under `demo`. */
  demo: string | undefined;
}

type Described = Pick<
  Summary,
  "verdict" | "log10P" | "alpha" | "scoredTokens" | "system" | "profileName" | "unread" | "secondLook"
>;

/** Odds past a trillion mean nothing to a reader, and the p-value has the figure. */
const LONGEST_ODDS = 1e12;

/** A report's verdict and explanation. Its tokens are not needed. */
export function describeReport(
  report: Described,
  options: { demo?: boolean; lang?: Languages; strings?: Partial<ReportStrings> } = {},
): Description {
  const strings = withOverrides(reportStrings(options.lang), options.strings);
  const say = (template: string, count: string | number): string => fill(template, { count }, strings.locale);
  const odds = (count: number): string =>
    count.toLocaleString(strings.locale, {
      maximumSignificantDigits: 2,
      ...(count >= 1e6 && { notation: "compact", compactDisplay: "long" }),
    });

  const p = 10 ** report.log10P;
  let rarity = say(strings.rarityExtreme, odds(LONGEST_ODDS));
  if (p >= 0.1) rarity = say(strings.rarityCommon, Math.round(100 * p));
  else if (p >= 1 / LONGEST_ODDS) rarity = say(strings.rarity, odds(1 / p));
  // A small p-value under "No watermark found" needs its reason.
  const threshold = p < 0.1 ? [say(strings.threshold, odds(1 / report.alpha))] : [];

  const unread = describeUnread(report.unread ?? [], strings);
  const verdict = verdictOf(report);
  const look = describeSecondLook(report.secondLook, strings);

  const sentences = {
    found: [strings.foundMeaning, rarity, ...(unread.length > 0 ? [strings.leftOut, ...unread] : [])],
    "not-checked": unread.length > 0 ? [...unread, strings.partlyRead, strings.unreadRemedy] : [],
    "not-found": [strings.notFoundMeaning, rarity, ...threshold],
    "too-short": [say(strings.tooShortReason, report.scoredTokens), strings.tooShortRemedy],
    uncalibrated: [strings.uncalibratedReason],
  }[verdict];
  return {
    heading: verdictLabel(verdict, strings),
    pValue: hasPValue(verdict) ? formatPValue(report.log10P, strings.locale) : undefined,
    sentences: look ? [...sentences, look] : sentences,
    profile: describeProfile(report, strings),
    demo: options.demo ? strings.demo : undefined,
  };
}

/** Among several systems, a report has the format of the one that matched best, and that must not pass for a match. */
export function nameOfProfile(
  { system, profileName }: Pick<Summary, "system" | "profileName">,
  strings: ReportStrings = REPORT_STRINGS,
): string {
  return profileName || (system.of > 1 ? strings.unnamedProfile : system.format);
}

function describeProfile({ system, profileName, verdict }: Described, strings: ReportStrings): string {
  const several = verdict === "found" ? strings.profileMatch : strings.profileSystems;
  const numbered = fill(strings.system, { number: system.index + 1, format: system.format }, strings.locale);
  const values = {
    name: nameOfProfile({ system, profileName }, strings),
    count: system.of,
    system: system.name || numbered,
  };
  return fill(system.of > 1 ? several : strings.profile, values, strings.locale);
}

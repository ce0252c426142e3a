// A report in words. Nothing here needs a DOM, so a table, a printout and a terminal can say the same.
import type { Summary } from "../report.js";
import { REPORT_STRINGS, type ReportStrings } from "./report-strings.js";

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

type Described = Pick<Summary, "verdict" | "log10P" | "alpha" | "scoredTokens" | "system" | "profileName">;

/** Odds past a trillion mean nothing to a reader, and the p-value has the figure. */
const LONGEST_ODDS = 1e12;

/** Fills in a string's `{placeholders}`, writing numbers in its language. */
export function fill(template: string, values: Record<string, string | number>, locale: string): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? values[name]!.toLocaleString(locale) : whole,
  );
}

/** The defaults, with those overrides that are strings. */
export function withOverrides<T extends Record<string, string>>(
  defaults: T,
  overrides?: Partial<T> | null,
): T {
  const given = Object.entries(overrides ?? {}).filter(([, value]) => typeof value === "string");
  return { ...defaults, ...Object.fromEntries(given) };
}

/** A p-value to two digits, from its logarithm, so that it is never 0: "0.84", "2.1 × 10⁻⁴⁰⁰". */
export function formatPValue(log10P: number, locale = "en"): string {
  const twoDigits = (n: number): string =>
    n.toLocaleString(locale, { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  if (log10P >= -3) return twoDigits(Math.min(1, 10 ** log10P));
  const exponent = Math.floor(log10P - Math.log10(0.995));
  const raised = String(-exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]!);
  return `${twoDigits(10 ** (log10P - exponent))} × 10⁻${raised}`;
}

/** A report's verdict and explanation. Its tokens are not needed. */
export function describeReport(
  report: Described,
  options: { demo?: boolean; strings?: Partial<ReportStrings> } = {},
): Description {
  const strings = withOverrides(REPORT_STRINGS, options.strings);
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

  const [heading, ...sentences] = {
    found: [strings.found, rarity, strings.foundMeaning],
    "not-found": [strings.notFound, rarity, ...threshold, strings.notFoundMeaning],
    "too-short": [strings.tooShort, say(strings.tooShortReason, report.scoredTokens), strings.tooShortRemedy],
    uncalibrated: [strings.uncalibrated, strings.uncalibratedReason],
  }[report.verdict];
  const hasPValue = report.verdict === "found" || report.verdict === "not-found";
  return {
    heading: heading!,
    pValue: hasPValue ? formatPValue(report.log10P, strings.locale) : undefined,
    sentences,
    profile: describeProfile(report, strings),
    demo: options.demo ? strings.demo : undefined,
  };
}

function describeProfile({ system, profileName, verdict }: Described, strings: ReportStrings): string {
  const several = verdict === "found" ? strings.profileMatch : strings.profileSystems;
  const numbered = fill(strings.system, { number: system.index + 1, format: system.format }, strings.locale);
  const values = { name: profileName || system.format, count: system.of, system: system.name || numbered };
  return fill(system.of > 1 ? several : strings.profile, values, strings.locale);
}

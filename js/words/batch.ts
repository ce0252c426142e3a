// A batch as a whole, in figures and in words.
import type { Verdict } from "../report.js";
import { BATCH_STRINGS, type BatchStrings } from "./batch-strings.js";
import { fill, formatRounded } from "./format.js";
import { verdictLabel, VERDICTS } from "./verdicts.js";

export type Tally = Record<Verdict, number>;

/** Below this, the number of false flags to expect is also the chance of any, to within a tenth. */
const RARE_BELOW = 0.2;

export function tallyOf(verdicts: Iterable<Verdict> = []): Tally {
  const tally = Object.fromEntries(VERDICTS.map((verdict) => [verdict, 0])) as Tally;
  for (const verdict of verdicts) tally[verdict]++;
  return tally;
}

/** A sentence for each verdict that occurs. */
export function describeCounts(
  tally: Tally,
  strings: BatchStrings = BATCH_STRINGS,
): { verdict: Verdict; sentence: string }[] {
  return VERDICTS.filter((verdict) => tally[verdict] > 0).map((verdict) => {
    const values = { verdict: verdictLabel(verdict, strings), count: tally[verdict] };
    return { verdict, sentence: fill(strings.verdictCount, values, strings.locale) };
  });
}

/** A short text is called too short only after it has failed to match, so it too had its chance of a flag. */
const couldBeFlagged = (tally: Tally): number => tally.found + tally["not-found"] + tally["too-short"];

/** The most false flags to expect on average: texts × α, less the noise of binary fractions. */
export const expectedFalseFlags = (tally: Tally, alpha: number): number =>
  Number((couldBeFlagged(tally) * alpha).toPrecision(12));

/** Empty if no text could have been flagged. */
export function describeFalseFlags(
  tally: Tally,
  alpha: number,
  strings: BatchStrings = BATCH_STRINGS,
): string {
  const [count, flags] = [couldBeFlagged(tally), expectedFalseFlags(tally, alpha)];
  if (count === 0) return "";
  const { locale } = strings;
  const values = { count, flags: formatRounded(flags, locale), batches: formatRounded(1 / flags, locale) };
  return fill(flags < RARE_BELOW ? strings.falseFlagsRare : strings.falseFlags, values, locale);
}

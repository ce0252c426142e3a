import release from "inline:version";
import type { FileData } from "../bytes.js";
import type { Checkable, DetectOptions, DetectorInfo } from "../detector.js";
import type { SavedReport } from "../report.js";
import { fill, formatPValue } from "../words/format.js";
import type { Languages } from "../words/language.js";
import { reportStrings } from "../words/report-strings.js";
import { type VerifyStrings, verifyStrings } from "../words/result.js";
import { hasPValue, verdictLabel } from "../words/verdicts.js";
import { outcomeOf } from "./create.js";
import { type OpenedResult, openResult } from "./envelope.js";
import type { Outcome, ResultRecord } from "./v1/record.js";

/** A detector on this thread or in a worker. */
export interface Repeater extends Pick<DetectorInfo, "id"> {
  detect(document: Checkable, options: DetectOptions): SavedReport | Promise<SavedReport>;
}

/** What came of repeating the check. `same-verdict` is for a file from another release, which may score differently. */
export type Repeat = "not-tried" | "same" | "same-verdict" | "different" | "other-profile";

export interface Verification extends OpenedResult {
  /** The file is whole and, if a detector was given, its check repeats. */
  holds: boolean;
  repeat: Repeat;
  /** What repeating found, if it was done. */
  repeated?: Outcome;
  /** What was established, and what was not. They quote names from the file. */
  sentences: string[];
}

const HOLDING: Repeat[] = ["not-tried", "same", "same-verdict"];

/** Rejects as `openResult` throws. Given a detector for the file's profile, it also repeats the check. */
export async function verifyResult(
  file: FileData,
  { detector, lang }: { detector?: Repeater | undefined; lang?: Languages | undefined } = {},
): Promise<Verification> {
  const { record, fingerprint } = openResult(file, { lang });
  const { repeat, repeated } = await repeatCheck(record, detector);

  const strings = verifyStrings(lang);
  const summaryOf = ({ verdict, log10P, passageWords, words }: Outcome): string => {
    const figures = {
      verdict: verdictLabel(verdict, reportStrings(lang)),
      p: formatPValue(log10P, strings.locale),
      passageWords,
      words,
    };
    if (!hasPValue(verdict)) return figures.verdict;
    return fill(
      verdict === "found" ? strings.summaryFound : strings.summaryNotFound,
      figures,
      strings.locale,
    );
  };
  const values = {
    work: record.student ? `${record.student} · ${record.name}` : record.name,
    recorded: summaryOf(record.outcome),
    repeated: repeated ? summaryOf(repeated) : "",
    recordedId: record.profile.id ?? strings.noIdentity,
    givenId: detector?.id ?? strings.noIdentity,
    asOf: record.profile.asOf ?? "",
    recordedRelease: record.release,
    release,
    fingerprint,
  };
  const said: (keyof VerifyStrings | false)[] = [
    "records",
    "whole",
    `repeat:${repeat}`,
    repeat === "other-profile" && record.profile.asOf !== undefined && "sameDay",
    repeat === "different" && record.profile.id === undefined && "perhapsOtherKey",
    repeat === "different" && record.release !== release && "perhapsOtherRelease",
    (repeat === "same" || repeat === "same-verdict") && "unproved",
  ];
  const sentences = said.flatMap((key) => (key ? fill(strings[key], values, strings.locale) : []));
  return { holds: HOLDING.includes(repeat), repeat, record, fingerprint, repeated, sentences };
}

async function repeatCheck(
  { document, options, profile, outcome, ...record }: ResultRecord,
  detector: Repeater | undefined,
): Promise<Pick<Verification, "repeat" | "repeated">> {
  if (!detector) return { repeat: "not-tried" };
  if (detector.id !== profile.id) return { repeat: "other-profile" };
  const { rule, delta, alpha, repeats, exclude } = options;
  const repeated = outcomeOf(
    await detector.detect(document, { rule, delta, alpha, repeats, exclude }),
    document.text,
  );
  if (figuresIn(repeated) === figuresIn(outcome)) return { repeat: "same", repeated };
  const hasSameVerdict = repeated.verdict === outcome.verdict && repeated.system === outcome.system;
  return { repeat: hasSameVerdict && record.release !== release ? "same-verdict" : "different", repeated };
}

/** WebAssembly gives the same bits on every device, so the figures must be equal. */
function figuresIn({ verdict, log10P, scoredTokens, system, passages, ignored, ...counts }: Outcome): string {
  const { words, passageWords, ignoredWords } = counts;
  return JSON.stringify([
    verdict,
    log10P,
    scoredTokens,
    system,
    passages,
    ignored,
    words,
    passageWords,
    ignoredWords,
  ]);
}

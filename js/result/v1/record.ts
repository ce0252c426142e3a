// What a result file of format version 1 records. docs/results.md specifies it.
// This folder is frozen: every release must lay out these records byte for byte as the one that made them did.
import type { Document } from "../../document.js";
import type { Rule, Verdict } from "../../report.js";

/** UTF-16 offsets into the text. */
export interface Span {
  start: number;
  end: number;
}

/** What a check found, and so what repeating it must find. */
export interface Outcome {
  verdict: Verdict;
  log10P: number;
  scoredTokens: number;
  /** Beside `found`: which of the profile's systems matched, from 0. */
  system?: number;
  passages: Span[];
  /** The stretches that repeat a text to ignore. */
  ignored: Span[];
  words: number;
  passageWords: number;
  ignoredWords: number;
}

/** Sentences by name, with `{placeholders}` and `{count, plural, one {# word} other {# words}}`. */
export type Wording = Record<string, string>;

export interface ResultRecord {
  /** The version of Pivotmark that made the check. */
  release: string;
  /** In ISO 8601 and UTC, by the clock of the device. */
  time: string;
  name: string;
  student?: string;
  /** Of the file that the document was read from. */
  fileSha256?: string;
  document: Document;
  options: {
    rule: Rule;
    delta?: number;
    alpha: number;
    repeats: "skip" | "keep";
    exclude: string[];
    prompt?: string;
  };
  profile: {
    name?: string;
    id?: string;
    /** The day that chose the systems of a profile file with dates. */
    asOf?: string;
    systems: { name?: string; format: string }[];
    /** Set if a key is no secret. */
    exposure?: "demo" | "guessable";
  };
  /** If a language model stood ready. */
  secondLook?: { model: string; status: (typeof LOOKS)[number]; partial?: boolean };
  outcome: Outcome;
  /** Every sentence that the layout can use, so that later wording does not change what this file shows. */
  wording: Wording;
}

const LOOKS = ["made", "not-needed", "skipped", "failed"] as const;
const VERDICTS = ["found", "not-found", "too-short", "not-checked", "uncalibrated"];

const isText = (value: unknown): boolean => typeof value === "string";
const isTextOrAbsent = (value: unknown): boolean => value === undefined || isText(value);
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

/** Whether parsed JSON has a record's types. It throws where a part is missing. */
export function isRecord({
  document,
  options,
  profile,
  secondLook,
  outcome,
  ...record
}: ResultRecord): boolean {
  const areInOrder = (spans: Span[]): boolean =>
    spans.every(
      ({ start, end }, index) =>
        [start, end].every(isCount) &&
        (spans[index - 1]?.start ?? 0) <= start &&
        start <= end &&
        end <= document.text.length,
    );
  return (
    [record.release, record.name, document.text, options.rule].every(isText) &&
    [record.student, record.fileSha256, profile.name, profile.id, profile.asOf, options.prompt].every(
      isTextOrAbsent,
    ) &&
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(record.time) &&
    [undefined, "demo", "guessable"].includes(profile.exposure) &&
    options.exclude.every(isText) &&
    profile.systems.every(({ name, format }) => isTextOrAbsent(name) && isText(format)) &&
    document.unread.every(({ kind, pages }) => isText(kind) && pages.every(isCount)) &&
    (!secondLook || (isText(secondLook.model) && LOOKS.includes(secondLook.status))) &&
    VERDICTS.includes(outcome.verdict) &&
    [outcome.log10P, options.alpha, options.delta ?? 0].every(Number.isFinite) &&
    [outcome.scoredTokens, outcome.words, outcome.passageWords, outcome.ignoredWords].every(isCount) &&
    (outcome.verdict === "found" ? isCount(outcome.system) : outcome.passages.length === 0) &&
    [outcome.passages, outcome.ignored].every(areInOrder)
  );
}

import release from "inline:version";
import type { Checkable, DetectOptions, DetectorInfo } from "../detector.js";
import { PivotmarkError } from "../error.js";
import type { HintOptions } from "../hints.js";
import { isReportOf, type SavedReport, type SecondLook } from "../report.js";
import { sha256 } from "../sha256.js";
import { extentOf, ignoredSpans } from "../words/extent.js";
import type { Languages } from "../words/language.js";
import { resultWording } from "../words/result.js";
import { verdictOf } from "../words/verdicts.js";
import { sealOf } from "./envelope.js";
import { layOut, partsOf, type ResultParts } from "./v1/layout.js";
import type { Outcome, ResultRecord } from "./v1/record.js";

export interface ResultSource {
  /** What the work is called, such as its file's path. */
  name: string;
  student?: string | undefined;
  /** The file that the document was read from. Only its hash is kept. */
  file?: Uint8Array | undefined;
  /** In place of `file`: its SHA-256, in hexadecimal. */
  fileSha256?: string | undefined;
  /** What `detect` was given, with these `options`, to make `report`. */
  document: Checkable;
  options?: (DetectOptions & Pick<HintOptions, "prompt">) | undefined;
  report: SavedReport;
  detector: Pick<DetectorInfo, "systems"> & Partial<Pick<DetectorInfo, "asOf" | "exposure">>;
  /** Says that the key is public, also where the detector does not know it. */
  demo?: boolean | undefined;
  /** A language tag. The default, and the fallback, is English. */
  lang?: Languages | undefined;
  /** Default: now. */
  time?: Date | undefined;
}

/** One check as self-contained HTML, which holds no key and no pivots. */
export function createResult(source: ResultSource): string {
  const record = recordOf(source);
  return layOut(record, sealOf(record));
}

/** What `createResult` would show, to print inside a page. */
export function resultParts(source: ResultSource): ResultParts {
  const record = recordOf(source);
  return partsOf(record, sealOf(record).fingerprint);
}

function recordOf(source: ResultSource): ResultRecord {
  const { name, student, file, document, options = {}, report, detector, time = new Date() } = source;
  const { text, formatting = [], unread = [] } = typeof document === "string" ? { text: document } : document;
  const given = [options.exclude ?? []].flat();
  const exclude = given.some((excluded) => excluded.trim()) ? given : [];
  if (!isReportOf(report, text)) {
    throw new PivotmarkError(
      "invalid-report",
      "This report was not made from this text. Check the text again.",
    );
  }
  const outcome = outcomeOf(report, text);
  if (outcome.ignored.length > 0 && exclude.length === 0) {
    throw new PivotmarkError(
      "invalid-option",
      "Give the options of the check, with the text that it ignored.",
    );
  }
  return {
    release,
    time: time.toISOString().replace(/\.\d+/, ""),
    name,
    student: student || undefined,
    fileSha256: file ? sha256(file) : source.fileSha256,
    document: { text, formatting, unread },
    options: {
      rule: report.rule,
      delta: report.delta,
      alpha: report.alpha,
      repeats: options.repeats ?? "skip",
      exclude,
      prompt: options.prompt,
    },
    profile: {
      name: report.profileName,
      id: report.profileId,
      systems: [...detector.systems],
      asOf: detector.asOf,
      exposure: source.demo ? "demo" : detector.exposure,
    },
    secondLook: report.secondLook && recordedLook(report.secondLook),
    outcome,
    wording: resultWording(source.lang),
  };
}

function recordedLook({ model, status, partial }: SecondLook): ResultRecord["secondLook"] {
  return { model, status: status === "wanted" ? "failed" : status, partial };
}

/** @internal */
export function outcomeOf(report: SavedReport, text: string): Outcome {
  const { log10P, scoredTokens, system, passages } = report;
  const verdict = verdictOf(report);
  const { words, passageWords, ignoredWords } = extentOf(report, text);
  return {
    verdict,
    log10P,
    scoredTokens,
    system: verdict === "found" ? system.index : undefined,
    passages: (verdict === "found" ? passages : [])
      .map(({ start, end }) => ({ start, end }))
      .sort((a, b) => a.start - b.start),
    ignored: ignoredSpans(report),
    words,
    passageWords,
    ignoredWords,
  };
}

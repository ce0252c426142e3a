// A report and its JSON form. Nothing here needs a key or WebAssembly.
import type { Unread } from "./document.js";
import { PivotmarkError } from "./error.js";
import { sha256 } from "./sha256.js";

export type Verdict = "found" | "not-found" | "too-short" | "not-checked" | "uncalibrated";
export type Rule = "auto" | "ars" | "log" | "neg" | "opt" | "trgof" | "upstream";

/** The kind of watermark. Small pivots are evidence under `inverse`, and large ones under the others. */
export type Scheme = "gumbel" | "inverse" | "tournament" | "green-list";

/** The values of `tokens.status`. */
export const TokenStatus = {
  scored: 0,
  /** Too few tokens precede it. */
  noContext: 1,
  /** Its pseudorandom number came earlier. */
  repeat: 2,
  /** It is part of a text in `exclude`. */
  excluded: 3,
  /** The engine's own detector stops before it. */
  pastLimit: 4,
} as const;

/** Parallel arrays, one entry per token. */
export interface Tokens {
  id: Uint32Array;
  /** UTF-16 offsets into the caller's text; for ids, indices. Tokens that share a character each span all of it. */
  start: Uint32Array;
  end: Uint32Array;
  /** See `TokenStatus`. */
  status: Uint8Array;
}

/** The per-token numbers that depend on the key. They would help a forger. */
export interface Pivots {
  /** The pivot Y; NaN where the context is incomplete. */
  y: Float64Array;
  /** Key B's pivot, for dual-key vLLM. */
  yKeyB?: Float64Array;
  /** The rule's score; 0 if not scored. Under `auto` it is the token's weighted evidence, a log likelihood ratio. */
  score: Float32Array;
}

/** A stretch that is significant by itself. Its edges are approximate. */
export interface Passage {
  start: number;
  end: number;
  /** Bounds the chance that unmarked text as long as the whole document holds any stretch this strong. */
  log10P: number;
}

export type RepairKind =
  | "line-ends"
  | "spaces"
  | "invisible"
  | "ligatures"
  | "accents"
  | "look-alikes"
  | "wraps"
  | "paragraphs"
  | "hyphens"
  | "punctuation"
  | "quoting"
  | "manifest"
  | "markdown";

export interface Repair {
  kind: RepairKind;
  count: number;
  /** Whether the reading that the p-value rests on includes these repairs. */
  applied: boolean;
  /** For `invisible` and `look-alikes`, where the first 1,000 are. */
  places: { start: number; end: number }[];
}

/** What became of the second look, where a language model stood ready. */
export interface SecondLook {
  /** The model's name. */
  model: string;
  /**
   * `made`: the p-value includes it. `not-needed`: the first look found the mark. `skipped`: the first look was far
   * from finding one. `failed`: it was wanted, and the model failed. `wanted`: the check is only half done.
   */
  status: "made" | "not-needed" | "skipped" | "failed" | "wanted";
  /** While it is `wanted`, the text for the model to read. */
  reading?: string;
  /** The model read only the start of the text. */
  partial?: boolean;
  /** If it `failed`, the error's code and message. */
  code?: string;
  reason?: string;
}

/** A report without its tokens. */
export interface Summary {
  verdict: Verdict;
  /** One p-value for the document, with every look paid for. It stops at the smallest positive number. */
  pValue: number;
  /** Always finite. */
  log10P: number;
  statistic: number;
  scoredTokens: number;
  rule: Rule;
  delta?: number;
  alpha: number;
  /** The name of the profile that the text was checked against, if it has one. */
  profileName?: string;
  /** Tells profile files of one name apart, and reveals nothing of a key. Plain settings have none. */
  profileId?: string;
  /** The SHA-256 of the text's UTF-8, in hexadecimal. A report on ids, or saved in version 1, has none. */
  readonly textSha256?: string;
  /** The system that matched best, and how many were tried. */
  system: { index: number; of: number; name?: string; format: string; scheme: Scheme };
  /** The pivot's law in unmarked text: evenly spaced bin centres, and the chance of each bin. */
  nullLaw: { y: number[]; mass: number[] };
  passages: Passage[];
  repairs: Repair[];
  /** The parts of the document that were not read, if any. Finding nothing then gives the verdict `not-checked`. */
  unread?: Unread[];
  secondLook?: SecondLook;
}

/** A report read back from JSON, which has pivots only if they were asked for. */
export interface SavedReport extends Summary {
  tokens: Tokens & Partial<Pivots>;
  /** What `JSON.stringify` uses. It leaves the pivots out unless asked. */
  toJSON(options?: { pivots?: boolean }): ReportJSON;
}

export interface Report extends SavedReport {
  tokens: Tokens & Pivots;
}

export interface ReportJSON extends Summary {
  pivotmark: "report";
  version: 1 | typeof VERSION;
  /** NaN is written as null. */
  tokens: { [name in keyof Tokens]: number[] } & { [name in keyof Pivots]?: (number | null)[] };
}

const VERSION = 2;
const PLAIN_COLUMNS = { id: Uint32Array, start: Uint32Array, end: Uint32Array, status: Uint8Array };
const PIVOT_COLUMNS = { y: Float64Array, yKeyB: Float64Array, score: Float32Array };

/** A report as a row of a table. */
export interface Figures extends Pick<Summary, "verdict" | "pValue" | "log10P" | "scoredTokens"> {
  /** The system whose watermark was found, if several were tried. Beside another verdict it would read as a match. */
  system?: string;
}

export function figuresOf({ verdict, pValue, log10P, scoredTokens, system }: Summary): Figures {
  const figures = { verdict, pValue, log10P, scoredTokens };
  if (verdict !== "found" || system.of === 1) return figures;
  return { ...figures, system: system.name ?? `System ${system.index + 1}` };
}

/** Whether a report was made from this very text. Undefined if it has no hash to tell by. */
export function isReportOf({ textSha256 }: Pick<Summary, "textSha256">, text: string): boolean | undefined {
  return textSha256 === undefined ? undefined : textSha256 === sha256(text);
}

/** Gives a report its `textSha256`. That is computed when first read, so a check does not pay for it. @internal */
export function bindToText<T extends Summary>(report: T, text: string): T {
  let hash: string | undefined;
  const get = (): string => (hash ??= sha256(text));
  return Object.defineProperty(report, "textSha256", { get, enumerable: true, configurable: true });
}

/** A report's JSON form. It leaves the pivots out unless asked, since they would help a forger. */
export function reportToJSON(
  report: Omit<SavedReport, "toJSON">,
  options?: { pivots?: boolean },
): ReportJSON {
  const kept = Object.entries(report.tokens).filter(
    ([name]) => name in PLAIN_COLUMNS || options?.pivots === true,
  );
  const listed = kept.map(([name, column]) => [
    name,
    Array.from(column, (n: number) => (Number.isNaN(n) ? null : n)),
  ]);
  return { pivotmark: "report", version: VERSION, ...report, tokens: Object.fromEntries(listed) };
}

/** Reads a report's JSON form, as text or parsed. */
export function reportFromJSON(json: string | object): SavedReport {
  const invalid = new PivotmarkError(
    "invalid-report",
    "This is not a whole Pivotmark report. Save it again.",
  );
  let parsed: ReportJSON;
  try {
    parsed = { ...(typeof json === "string" ? JSON.parse(json.trim()) : json) };
  } catch {
    throw invalid;
  }
  const { pivotmark, version, tokens, ...summary } = parsed;
  if (pivotmark === "report" && version > VERSION) {
    const message = `This report has format version ${Number(version)}, from a newer Pivotmark. Update Pivotmark.`;
    throw new PivotmarkError("newer-version", message);
  }
  if (pivotmark !== "report" || ![1, VERSION].includes(version) || !isSummary(summary)) throw invalid;

  const columns = Object.entries({ ...PLAIN_COLUMNS, ...PIVOT_COLUMNS }).flatMap(([name, Column]) => {
    const list: unknown = tokens?.[name as keyof typeof tokens];
    if (list === undefined && name in PIVOT_COLUMNS) return [];
    if (!isListOf(list, (n) => isNumber(n) || n === null) || list.length !== tokens.id?.length) throw invalid;
    return [[name, new Column(list.map((n) => (n ?? NaN) as number))]];
  });
  // A report of version 1 is saved again as one, since it is bound to no text.
  return withToJSON({
    ...summary,
    ...(version === 1 && { version }),
    tokens: Object.fromEntries(columns) as Tokens,
  });
}

/** @internal */
export function withToJSON<T extends Omit<SavedReport, "toJSON">>(report: T): T & SavedReport {
  return Object.defineProperty(report, "toJSON", { value: toJSON }) as T & SavedReport;
}

function toJSON(this: SavedReport, options?: { pivots?: boolean }): ReportJSON {
  return reportToJSON(this, options);
}

function isNumber(value: unknown): boolean {
  return Number.isFinite(value);
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}

function isListOf<T>(list: T[] | unknown, test: (item: T) => boolean): list is T[] {
  return Array.isArray(list) && list.every(test);
}

function isSummary({ verdict, system, nullLaw, passages, repairs, unread = [], ...rest }: Summary): boolean {
  const isSpan = (span: { start: number; end: number }): boolean =>
    isNumber(span?.start) && isNumber(span.end);
  return (
    ["found", "not-found", "too-short", "not-checked", "uncalibrated"].includes(verdict) &&
    [rest.pValue, rest.log10P, rest.statistic, rest.scoredTokens, rest.alpha, system?.of].every(isNumber) &&
    [rest.rule, system.format, system.scheme, system.name ?? "", rest.profileName ?? ""].every(isString) &&
    [rest.profileId ?? "", rest.textSha256 ?? ""].every(isString) &&
    isListOf(nullLaw?.y, isNumber) &&
    isListOf(nullLaw.mass, isNumber) &&
    isListOf<Passage>(passages, (passage) => isSpan(passage) && isNumber(passage.log10P)) &&
    [rest.secondLook?.model, rest.secondLook?.status, rest.secondLook?.reason].every(
      (text) => typeof (text ?? "") === "string",
    ) &&
    isListOf<Unread>(unread, (part) => typeof part?.kind === "string" && isListOf(part.pages, isNumber)) &&
    isListOf<Repair>(repairs, (repair) => isNumber(repair?.count) && isListOf(repair.places, isSpan))
  );
}

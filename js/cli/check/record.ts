// One line of JSON Lines.
import type { Checkable, DetectTokensOptions } from "../../detector.js";
import { PivotmarkError } from "../../error.js";
import type { Label } from "./row.js";

type Fields = Record<string, unknown>;

export type Content =
  Exclude<Checkable, string> | ({ ids: number[] } & Pick<DetectTokensOptions, "logprobs" | "topLogprobs">);

const LABELS = ["name", "id", "student"];
const FIELDS = [...LABELS, "text", "ids", "logprobs", "topLogprobs", "exclude"];

/** What a record cannot set. Choosing these text by text would spoil the p-value. */
const FLAGS = ["profile", "tokenizer", "alpha", "rule", "delta", "repeats"];

/** What engines and exports call the fields, as stems. */
const OTHER_NAMES = new Map([
  ["tokenids", "ids"],
  ["outputids", "ids"],
  ["tokenlogprob", "logprobs"],
  ["excluded", "exclude"],
  ["studentid", "student"],
  ["studentname", "student"],
]);

const utf8 = new TextDecoder("utf-8", { fatal: true });
const invalid = (message: string): PivotmarkError => new PivotmarkError("invalid-record", message);

/** A line's fields, or undefined if it is blank. */
export function parseRecord(bytes: Uint8Array): Fields | undefined {
  let value: unknown;
  try {
    const line = utf8.decode(bytes).trim();
    if (!line) return undefined;
    value = JSON.parse(line);
  } catch (error) {
    throw invalid(
      error instanceof SyntaxError && !bytes.includes(0)
        ? "This line is not JSON. Put one whole record on each line, with null for NaN. To pipe in a document, add --stdin-name essay.txt."
        : "This line is not UTF-8. Save the file as UTF-8.",
    );
  }
  if (Array.isArray(value) && value.length > 0 && typeof value[0] !== "number") {
    throw invalid(
      "This list does not hold token ids. Put each record on a line of its own, with no list around them.",
    );
  }
  return typeof value === "string" ? { text: value } : Array.isArray(value) ? { ids: value } : Object(value);
}

/** A larger number was rounded in parsing, and would name another record or student. */
function asLabel(value: unknown): string | undefined {
  const isExact = typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return isExact || (typeof value === "string" && value) ? String(value) : undefined;
}

export function labelOf(fields: Fields, fallback: string): Label {
  const name = asLabel(fields.name) ?? asLabel(fields.id) ?? fallback;
  return { name, student: asLabel(fields.student), warnings: warningsOf(fields) };
}

/** Ids come first, since they are the very tokens that the model chose. The detector checks their values. */
export function contentOf({ text, ids, logprobs, topLogprobs }: Fields): Content {
  if (isGiven(ids)) return { ids, logprobs: ifGiven(logprobs), topLogprobs: ifGiven(topLogprobs) } as Content;
  if (typeof text === "string") return { text };
  if (Array.isArray(ids) && !isGiven(text)) return { ids };
  throw invalid(
    'This record has no text. Give it a string named "text", or a list of token ids named "ids".',
  );
}

/** The texts that this record alone leaves unscored. */
export function exclusionsOf({ exclude }: Fields): string[] {
  const texts = isGiven(exclude) ? [exclude].flat() : [];
  if (texts.every((text) => typeof text === "string")) return texts;
  throw invalid('This record\'s "exclude" must be the text to ignore, or a list of such texts.');
}

/** One for each field that looks meant for this command, and yet has no effect. */
function warningsOf(fields: Fields): string[] {
  return Object.keys(fields).flatMap((name) => {
    const why = isGiven(fields[name]) && whyUnused(name, fields);
    return why ? `"${name}" was not used. ${why}` : [];
  });
}

function whyUnused(name: string, fields: Fields): string | undefined {
  if (LABELS.includes(name)) {
    return asLabel(fields[name]) ? undefined : "Give a string, or a number below 2^53.";
  }
  if (name === "logprobs" || name === "topLogprobs")
    return isGiven(fields.ids) ? undefined : 'It needs the "ids" that it belongs to.';
  if (FIELDS.includes(name)) return undefined;
  const stem = stemOf(name);
  const flag = FLAGS.find((flag) => stemOf(flag) === stem);
  if (flag) return `It is set for the whole run, with --${flag}.`;
  const meant = FIELDS.find((field) => stemOf(field) === stem) ?? OTHER_NAMES.get(stem);
  return meant && `The field that is read is "${meant}".`;
}

/** A name without its case, separators and plural. "ids" keeps its own, to stay apart from "id". */
const stemOf = (name: string): string => name.toLowerCase().replace(/[\s_-]|(?<!id)s$/g, "");

/** Exports write an absent value as null, "" or []. */
const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : (value ?? "") !== "");

const ifGiven = (value: unknown): unknown => (isGiven(value) ? value : undefined);

// One line of JSON Lines.
import { PivotmarkError } from "../../error.js";
import type { Label } from "./row.js";

type Fields = Record<string, unknown>;

export type Content = { text: string } | { ids: number[]; logprobs?: number[] };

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

export function labelOf({ name, id, student }: Fields, fallback: string): Label {
  // A larger number was rounded in parsing, and would name another record.
  const given = [name, id].find(
    (value) => (typeof value === "string" && value) || Number.isSafeInteger(value),
  );
  return { name: String(given ?? fallback), ...(typeof student === "string" && student && { student }) };
}

/** Ids come first, since they are the very tokens that the model chose. The detector checks their values. */
export function contentOf({ text, ids, logprobs }: Fields): Content {
  if (ids !== undefined && ids !== null) return { ids, logprobs: logprobs ?? undefined } as Content;
  if (typeof text === "string") return { text };
  throw invalid(
    'This record has no text. Give it a string named "text", or a list of token ids named "ids".',
  );
}

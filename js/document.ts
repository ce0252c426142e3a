/** A text with its formatting, and what of its file could not be read. It is plain JSON. */
export interface Document {
  /** What the user sees, with automatic list markers typed as `- ` or `1. `. No Markdown is added. */
  text: string;
  /** Sorted by `start`. Of the spans that start together, the outer ones come first. */
  formatting: FormattingSpan[];
  unread: Unread[];
}

/** A stretch of the text in one style. `text.slice(start, end)` gives it. */
export interface FormattingSpan {
  start: number;
  end: number;
  style: "bold" | "italic" | "code" | "heading" | "item" | "cell" | "code-block" | "quote" | "rule";
  /** Of a heading, from 1 to 6. */
  level?: number;
  /** Of a list item. 0 in a list that is inside no other. */
  depth?: number;
  /** Of a table cell. 0 starts a row. */
  column?: number;
}

/** A real part of a file that is missing from the text, or garbled in it. */
export interface Unread {
  kind: "scanned-pages" | "garbled-text" | "damaged-pages" | "embedded-part" | "pictures";
  /** Counted from 1, in order. Empty where the format has no pages. */
  pages: number[];
}

/** Each is given the place: "page 2", "pages 2 to 4", or "part of this file". */
const UNREAD: Record<Unread["kind"], (place: string) => string> = {
  "scanned-pages": (place) => `There is only a scan or a picture, and no text to read, on ${place}.`,
  "garbled-text": (place) => `The text on ${place} is in a font that does not say which letters it shows.`,
  "damaged-pages": (place) => `The file is damaged on ${place}.`,
  "embedded-part": () => "Another file inside this one could not be read.",
  pictures: () => "Most of this document is pictures, and any text in them could not be read.",
};

/** What was not read and what to do about it, in a teacher's words. Empty if all was read. */
export function describeUnread(unread: readonly Unread[]): string {
  if (unread.length === 0) return "";
  const parts = unread.map(({ kind, pages }) => UNREAD[kind](placeOf(pages)));
  return [...parts, "Ask for the whole work as typed text, such as a .docx."].join(" ");
}

function placeOf(pages: readonly number[]): string {
  if (pages.length === 0) return "part of this file";
  const runs: number[][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.at(-1) === page - 1) run.push(page);
    else runs.push([page]);
  }
  const names = runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.map(String)));
  return `${pages.length > 1 ? "pages" : "page"} ${new Intl.ListFormat("en-GB").format(names)}`;
}

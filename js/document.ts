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

// A text box holds no formatting, so the checker keeps it beside the text and moves it through each edit.
import type { Document, FormattingSpan } from "../document.js";

export const plainDocument = (text: string): Document => ({ text, formatting: [], unread: [] });

/** The document after `inserted` took the place of the stretch from `from` to `to`. */
export function spliced(document: Document, from: number, to: number, inserted: Document): Document {
  const growth = inserted.text.length - (to - from);
  const shifted = (span: FormattingSpan, by: number): FormattingSpan => ({
    ...span,
    start: span.start + by,
    end: span.end + by,
  });
  const isPlainInline = inserted.formatting.length === 0 && !inserted.text.includes("\n");
  // A span that the edit cuts into is dropped: that costs a little evidence, and misleads nobody.
  const before = document.formatting.flatMap((span) => {
    if (span.end <= from) return span;
    return isPlainInline && span.start < from && span.end >= to ? { ...span, end: span.end + growth } : [];
  });
  const after = document.formatting.filter(({ start, end }) => start >= to && end > from);
  const isMostlyKept = 2 * (to - from) < document.text.length;
  return {
    text: document.text.slice(0, from) + inserted.text + document.text.slice(to),
    formatting: [
      ...before,
      ...inserted.formatting.map((span) => shifted(span, from)),
      ...after.map((span) => shifted(span, growth)),
    ],
    unread: isMostlyKept ? document.unread : [],
  };
}

/** The document after an edit of which only the outcome is known: the new text, and where the caret stands. */
export function edited(document: Document, text: string, caret: number): Document {
  const old = document.text;
  let [head, tail] = [0, 0];
  while (tail < Math.min(old.length, text.length - caret) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  while (head < Math.min(old.length, text.length) - tail && old[head] === text[head]) head++;
  return spliced(document, head, old.length - tail, plainDocument(text.slice(head, text.length - tail)));
}

// Rich text on the clipboard, from which the detector can restore the Markdown that a chat window hid.
import type { Document } from "../document.js";
import { openHtml } from "../files/document.js";
import { plainDocument } from "./edits.js";

/** A chat's Copy button gives the Markdown itself, which no restoring can beat. */
const MARKDOWN = /^#{1,6} \S|\*\*\S[^\n]*\*\*/m;
/** More than this would hold up the page while it is read. */
const LONGEST_HTML = 5_000_000;
/** List markers and pictures' descriptions may differ between the two forms, but not the text. */
const LETTERS_TOLERANCE = 0.1;

const countLetters = (text: string): number => text.replace(/\P{L}+/gu, "").length;

/** The pasted text with its formatting, or undefined where the browser's own paste is as good. */
export function readRichText(clipboard: DataTransfer): Promise<Document> | undefined {
  const [html, text] = [clipboard.getData("text/html"), clipboard.getData("text/plain")];
  if (!html || !text || html.length > LONGEST_HTML || MARKDOWN.test(text)) return undefined;
  const [plain, letters] = [plainDocument(text.replace(/\r\n?/g, "\n")), countLetters(text)];
  return openHtml(html).then(
    (rich) => {
      const isSameText = Math.abs(countLetters(rich.text) - letters) <= LETTERS_TOLERANCE * letters;
      return isSameText && rich.formatting.length > 0 ? { ...rich, unread: [] } : plain;
    },
    () => plain,
  );
}

import { cssString, type Markup, markup } from "./markup.js";

/** The longest name that fits on one line at the top of a page. */
const HEADER_CHARACTERS = 90;

function shortened(name: string): string {
  const characters = [...name];
  if (characters.length <= HEADER_CHARACTERS) return name;
  const half = HEADER_CHARACTERS / 2;
  return `${characters.slice(0, half).join("")}…${characters.slice(-half).join("")}`;
}

/** What the margins of each printed page say. `page` and `of` go before the two numbers. */
interface Margins {
  name: string;
  fingerprint: string;
  page: string;
  of: string;
}

/** A passage is underlined as well as tinted, since printers leave backgrounds out. */
export const styleOf = (pageName: string, { name, fingerprint, page, of }: Margins): Markup => markup`
.pivotmark-result { max-width: 44rem; margin: 1.5rem auto; padding: 0 0.5rem; color: #1c2128; background: #fff; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
.pivotmark-result h1 { margin: 0; font-size: 1em; font-weight: normal; }
.pivotmark-result h2 { margin: 1.6em 0 0.4em; font-size: 1.05em; break-after: avoid; }
.pivotmark-result :is(p, ul, dl) { margin: 0.4em 0; }
.pivotmark-result ul { padding-inline-start: 1.3em; }
.pivotmark-result .work { margin: 0; font-size: 1.2em; font-weight: 600; }
.pivotmark-result .verdict { margin-top: 1em; padding: 0.75em 1em; border: 1px solid #8c959f; border-radius: 0.4em; }
.pivotmark-result .verdict h2 { margin: 0; font-size: 1.6em; }
.pivotmark-result .lead { font-size: 1.1em; font-weight: 600; }
.pivotmark-result :is(.note, dt) { color: #4b535d; }
.pivotmark-result :is(.note, dl, ul) { font-size: 0.9em; }
.pivotmark-result .note:has(+ .text) { break-after: avoid; }
.pivotmark-result .text { margin: 0.6em 0; padding-top: 0.6em; border-top: 1px solid #d0d7de; font: 1em/1.65 Georgia, serif; white-space: pre-wrap; }
.pivotmark-result mark { color: inherit; background: #e6eef8; text-decoration: underline #7f9cc2; text-underline-offset: 0.2em; print-color-adjust: exact; }
.pivotmark-result .ignored { color: #59626c; font-style: italic; text-decoration: underline dotted; text-underline-offset: 0.2em; }
.pivotmark-result dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 0.15em 1.25em; }
.pivotmark-result dt { overflow-wrap: normal; }
.pivotmark-result dd { margin: 0; }
.pivotmark-result code { font: 0.85em ui-monospace, monospace; font-variant-ligatures: none; }
.pivotmark-result .record { break-inside: avoid; }
@media print {
  .pivotmark-result { max-width: none; margin: 0; padding: 0; font-size: 10.5pt; }
  .${pageName} { page: ${pageName}; }
}
@page ${pageName} {
  margin: 20mm 18mm;
  @top-left { content: ${cssString(shortened(name))}; font: 8.5pt system-ui, sans-serif; }
  @bottom-left { content: ${cssString(fingerprint)}; font: 8.5pt system-ui, sans-serif; }
  @bottom-right { content: ${cssString(page)} " " counter(page) " " ${cssString(of)} " " counter(pages); font: 8.5pt system-ui, sans-serif; }
}
`;

// Builds small documents and class downloads in memory, for the file tests and the browser tests.
import { strToU8, zipSync } from "fflate";

export const escapeMarkup = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A zip of `{ path: text or bytes }`. */
export function zip(files, options) {
  const entries = Object.entries(files).map(([path, data]) => [
    path,
    typeof data === "string" ? strToU8(data) : data,
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: "2020-01-01", ...options });
}

/** A .docx around WordprocessingML for its body, with any other parts. */
export function docxOf(body, parts = {}, options) {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const document = `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`;
  return zip({ "word/document.xml": document, ...parts }, options);
}

export const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (runs, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;

/** Marks up each paragraph of a text with `wrap`, and puts `lineBreak` between its lines. */
export const markUp = (text, lineBreak, wrap) =>
  text
    .split("\n\n")
    .map((paragraph) => wrap(escapeMarkup(paragraph).replaceAll("\n", lineBreak)))
    .join("");

export const html = (text) => markUp(text, "<br>", (paragraph) => `<p>${paragraph}</p>\n`);

export const docx = (text) =>
  docxOf(markUp(text, "</w:t><w:br/><w:t>", (paragraph) => `<w:p><w:r><w:t>${paragraph}</w:t></w:r></w:p>`));

/** An MHTML file around a page that is already in quoted-printable. */
export const webArchive = (page) =>
  [
    ...["MIME-Version: 1.0", 'Content-Type: multipart/related; boundary="part"', "", "--part"],
    ...['Content-Type: text/html; charset="utf-8"', "Content-Transfer-Encoding: quoted-printable", ""],
    ...[page, "--part--"],
  ].join("\r\n");

const WRITERS = { docx, html, txt: (text) => text, md: (text) => text };

/**
 * @typedef {object} Essay
 * @property {string} student A full name, such as "Sample One".
 * @property {string} [text]
 * @property {string} [file] The uploaded file's name. Without one, the text was typed into the site.
 * @property {Uint8Array} [bytes] The file as it is. Otherwise `text` is written as .docx, .html, .txt or .md.
 * @property {boolean} [late] Canvas only.
 * @property {string} [link] Canvas only: an address handed in instead of an essay.
 */

const upload = ({ file, bytes, text }) => bytes ?? WRITERS[file.split(".").at(-1)](text);

/** Canvas's "Download submissions". "Sample One" becomes "onesample". @param {Essay[]} essays */
export function canvasZip(essays) {
  const files = essays.map((essay, index) => {
    const login = essay.student.toLowerCase().split(" ").reverse().join("");
    const prefix = `${login}${essay.late ? "_LATE" : ""}_${1001 + index}`;
    if (essay.file) return [`${prefix}_${50001 + index}_${essay.file}`, upload(essay)];
    const heading = `Essay: ${escapeMarkup(essay.student)}`;
    const answer = essay.link ? `<a href="${essay.link}">Open the link</a>` : html(essay.text);
    const page = `<!DOCTYPE html><html><head><meta charset="utf-8"><title>${heading}</title></head>
      <body><h1>${heading}</h1><div>${answer}</div></body></html>`;
    return [`${prefix}_${essay.link ? "link" : "text"}.html`, page];
  });
  return zip(Object.fromEntries(files));
}

/** Moodle's "Download all submissions", in folders or `flat`, and inside `folder` if given. @param {Essay[]} essays */
export function moodleZip(essays, { flat = false, folder = "" } = {}) {
  const files = essays.map((essay, index) => {
    const prefix = `${folder && `${folder}/`}${essay.student}_${2001 + index}_assignsubmission`;
    const separator = flat ? "_" : "/";
    return essay.file
      ? [`${prefix}_file${separator}${essay.file}`, upload(essay)]
      : [
          `${prefix}_onlinetext${separator}onlinetext.html`,
          `<!DOCTYPE html><body>${html(essay.text)}</body>`,
        ];
  });
  return zip(Object.fromEntries(files));
}

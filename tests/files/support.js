import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { listSubmissions, openDocument, readDocument } from "pivotmark/files";

export const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

const bytesOf = (data) => (typeof data === "string" ? new TextEncoder().encode(data) : data);

export const read = (name, data) => readDocument(name, bytesOf(data));

export const open = (name, data) => openDocument(name, bytesOf(data));

/** Each span as "style: text", with its level, depth or column after the style. */
export const spansOf = ({ text, formatting }) =>
  formatting.map(
    ({ start, end, style, level, depth, column }) =>
      `${style}${level ?? depth ?? column ?? ""}: ${text.slice(start, end)}`,
  );

export const assertRefused = (name, data, code) =>
  assert.rejects(read(name, data), { name: "PivotmarkError", code });

/** Lists and reads `{ name: data }` or an array of inputs. Each row has `text`, or else `code` and `reason`. */
export async function check(files) {
  const inputs = Array.isArray(files)
    ? files
    : Object.entries(files).map(([name, data]) => new File([data], name));
  const rows = [];
  for await (const { bytes, ...row } of listSubmissions(inputs)) {
    try {
      rows.push(bytes ? { ...row, text: await readDocument(row.name, await bytes()) } : row);
    } catch (error) {
      if (error.name !== "PivotmarkError") throw error;
      rows.push({ ...row, code: error.code, reason: error.message });
    }
  }
  return rows;
}

export const streamOf = (data, entries = "") =>
  `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream`;

/** A PDF with an A4 page for each of `contents`. The objects in `others` are numbered from 3. */
export function pdfFrom(contents, resources = "", others = [], pageEntries = "") {
  const first = 3 + others.length;
  const pages = contents.flatMap((content, index) => [
    `<</Type/Page/Parent 2 0 R/Contents ${first + 1 + 2 * index} 0 R${pageEntries}>>`,
    content,
  ]);
  const kids = contents.map((_, index) => `${first + 2 * index} 0 R`).join(" ");
  const tree = `<</Type/Pages/Kids[${kids}]/Count ${contents.length}/MediaBox[0 0 595 842]/Resources<<${resources}>>>>`;
  const body = ["<</Type/Catalog/Pages 2 0 R>>", tree, ...others, ...pages].map(
    (object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`,
  );
  return new Uint8Array(Buffer.from(`%PDF-1.4\n${body.join("")}trailer\n<</Root 1 0 R>>\n%%EOF`, "latin1"));
}

/** Draws `[x, y from the top, text, size, angle]` in the font named F. */
export function drawn([x, y, text, size = 10, angle = 0]) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180).toFixed(3));
  return `BT /F ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${842 - y} Tm (${text}) Tj ET`;
}

export const COURIER = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>";

/** A PDF of pages, each a list of operators, or of lines for `drawn`. Their font is Courier, 0.6 sizes wide. */
export function pdfOf(...pages) {
  const draw = (line) => (typeof line === "string" ? line : drawn(line));
  return pdfFrom(
    pages.map((lines) => streamOf(lines.map(draw).join("\n"))),
    COURIER,
  );
}

/** Small PDFs that unpack past the limit, by name. */
export function pdfBombs() {
  const packed = (filters, data) =>
    pdfFrom([streamOf(deflateSync(data, { level: 1 }).toString("latin1"), `/Filter[${filters}]`)]);
  return {
    "deflate.pdf": packed("/FlateDecode", Buffer.alloc(140 * 2 ** 20, " ")),
    // Each pair of bytes stands for 128 spaces.
    "runs.pdf": packed("/FlateDecode/RunLengthDecode", Buffer.alloc(2 ** 23, "8120", "hex")),
  };
}

/** A PDF of 40 pairs of forms, which each draw the next pair. It unpacks nothing, so only a time limit stops it. */
export function endlessPdf() {
  const drawing = "/A Do /B Do";
  const naming = (pair) => `/XObject<</A ${3 + 2 * pair} 0 R/B ${4 + 2 * pair} 0 R>>`;
  const forms = Array.from({ length: 40 }, (_, pair) =>
    streamOf(pair < 39 ? drawing : "", `/Subtype/Form/BBox[0 0 1 1]/Resources<<${naming(pair + 1)}>>`),
  ).flatMap((form) => [form, form]);
  return pdfFrom([streamOf(drawing)], naming(0), forms);
}

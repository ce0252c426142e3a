import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { listSubmissions, readDocument } from "pivotmark/files";

export const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

const bytesOf = (data) => (typeof data === "string" ? new TextEncoder().encode(data) : data);

export const read = (name, data) => readDocument(name, bytesOf(data));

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

/** A PDF of A4 pages, each a list of `[x, y from the top, text, size, angle]` in Courier, 0.6 sizes wide. */
export function pdfOf(...pages) {
  const objects = pages.flatMap((lines, index) => {
    const stream = lines
      .map(([x, y, text, size = 10, angle = 0]) => {
        const [cos, sin] = [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180).toFixed(3));
        return `BT /F ${size} Tf ${cos} ${sin} ${-sin} ${cos} ${x} ${842 - y} Tm (${text}) Tj ET`;
      })
      .join("\n");
    return [
      `<</Type/Page/Parent 2 0 R/Contents ${4 + 2 * index} 0 R>>`,
      `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    ];
  });
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(" ");
  const font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>";
  const tree = `<</Type/Pages/Kids[${kids}]/Count ${pages.length}/MediaBox[0 0 595 842]${font}>>`;
  const body = ["<</Type/Catalog/Pages 2 0 R>>", tree, ...objects].map(
    (object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`,
  );
  return bytesOf(`%PDF-1.4\n${body.join("")}trailer\n<</Root 1 0 R>>\n%%EOF`);
}

// What a row is called, on screen and in exports.
import type { Row } from "./batch.js";

export interface Labelled {
  row: Row;
  name: string;
  student: string;
}

/** Teachers' files and folders carry students' names, so hiding replaces a file's whole path too. */
export function labelled(rows: Row[], hideNames: boolean): Labelled[] {
  const numbers = new Map<string, number>();
  return rows.map((row, index) => {
    const { name, student = "" } = row;
    if (!hideNames) return { row, name, student };
    if (student && !numbers.has(student)) numbers.set(student, numbers.size + 1);
    return { row, name: `File ${index + 1}`, student: student && `Student ${numbers.get(student)}` };
  });
}

/** The file's own name. Control characters could make it pass for another, so they are shown as a sign. */
export function shortName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
}

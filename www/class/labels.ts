// What a row is called, on screen and in exports.
import { REPORT_STRINGS } from "pivotmark/report-element";
import type { Row } from "./batch.js";

/** In the order in which the table sorts them. */
export const VERDICTS = {
  found: REPORT_STRINGS.found,
  "not-checked": REPORT_STRINGS.notChecked,
  "too-short": REPORT_STRINGS.tooShort,
  uncalibrated: REPORT_STRINGS.uncalibrated,
  "not-found": REPORT_STRINGS.notFound,
};

export const DEMO_WARNING =
  "The demo key is public, so these results tell nothing about real essays. Open your school’s profile to check them again.";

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

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

// What a row is called, on screen and in exports.
import { displayName } from "../files/uploads.js";
import { say } from "../strings.js";
import type { Row } from "./rows.js";

export interface Labelled {
  row: Row;
  /** The whole path. */
  name: string;
  /** What the table calls the file. */
  file: string;
  student: string;
}

/** Numbers things in the order in which they are first asked about, and never changes a number. */
function numberer(): (thing: unknown) => number {
  const numbers = new Map<unknown, number>();
  return (thing) => numbers.get(thing) ?? numbers.set(thing, numbers.size + 1).size;
}

const [fileNumber, studentNumber] = [numberer(), numberer()];

/** Teachers' files and folders carry students' names, so hiding replaces a file's whole path too. */
export function labelled(rows: Row[], hideNames: boolean): Labelled[] {
  return rows.map((row) => {
    const student = row.correction ?? row.student ?? "";
    if (!hideNames)
      return { row, name: row.name, file: displayName(row.label ?? row.name.split("/").at(-1)!), student };
    const file = say("hiddenFile", { number: fileNumber(row.id) });
    return {
      row,
      name: file,
      file,
      student: student && say("hiddenStudent", { number: studentNumber(student) }),
    };
  });
}

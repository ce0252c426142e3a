// A class's rows, and which of them a new upload takes the place of.
import type { Passage } from "pivotmark";
import { type Document, labelSubmissions, studentOf } from "pivotmark/files";
import type { Findings } from "../../js/batch/row.js";
import type { Entry } from "../files/reading/readers.js";

export interface Row extends Entry {
  /** A later version of the file takes it over, and so keeps its number when names are hidden. */
  id: symbol;
  /** As much of its path as tells it from the other rows. */
  label?: string;
  /** The teacher's own name for the student. */
  correction?: string;
  document?: Document;
  /** Undefined while it waits. */
  result?: Findings;
  /** While it waits: how far its second look has come, from 0 to 1. */
  progress?: number;
  /** What else is kept of its report, if it has one. */
  checked?: { alpha: number; passages: Passage[] };
}

/** Names that can only be given with the whole class in sight, as for two students of one name. */
export function relabel(rows: Row[]): void {
  labelSubmissions(rows).forEach((label, at) => {
    const row = rows[at]!;
    if (row.student) row.student = label;
    else row.label = label;
  });
}

/** What a browser or a drive adds to the name of a second download. */
const DOWNLOAD_SUFFIX = /(-\d{8}T\d{6}Z(-\d+)+)?( ?\(\d+\))?(\.zip)?$/i;

/** The same for two versions of one hand-in. A platform's paths name the student, so their download's name does not count. */
function placeOf({ name }: Row): string {
  const [outer = "", ...inner] = name.split("/");
  if (inner.length === 0) return name;
  const namesStudent = studentOf(inner.join("/")) !== undefined;
  return [...(namesStudent ? [] : [outer.replace(DOWNLOAD_SUFFIX, "")]), ...inner].join("/");
}

const downloadOf = ({ name, upload }: Row): string => `${upload.group} ${name.split("/")[0]}`;

/**
 * Pairs each earlier row with the added one that takes its place: the same file again or, in a newer download of
 * the same class, its student's new hand-in.
 */
export function successors(earlier: Row[], added: Row[]): Map<Row, Row> {
  const byPlace = new Map(added.map((row) => [placeOf(row), row]));
  const pairs = new Map<Row, Row>();
  for (const row of earlier) if (byPlace.has(placeOf(row))) pairs.set(row, byPlace.get(placeOf(row))!);

  const renewed = new Set(Array.from(pairs, ([row, next]) => `${downloadOf(row)}/${downloadOf(next)}`));
  const paired = new Set(pairs.values());
  const unpaired = added.filter((row) => row.student && !paired.has(row));
  for (const row of earlier.filter((row) => !pairs.has(row))) {
    const at = unpaired.findIndex(
      (next) => next.student === row.student && renewed.has(`${downloadOf(row)}/${downloadOf(next)}`),
    );
    if (at >= 0) pairs.set(row, unpaired.splice(at, 1)[0]!);
  }
  return pairs;
}

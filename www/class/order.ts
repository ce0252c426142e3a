import { VERDICTS } from "../../js/words/verdicts.js";
import type { Labelled } from "./labels.js";
import type { Row } from "./rows.js";

export type Column = "student" | "name" | "verdict" | "pValue" | "words";

const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
const VERDICT_ORDER: (string | undefined)[] = [...VERDICTS, undefined];

/** Differences between p-values that are not significant are chance, so they all sort as equal. */
const evidence = ({ result }: Row): number => (result?.verdict === "found" ? -result.log10P! : 0);
const words = ({ result }: Row): number => result?.words ?? 0;
const rank = ({ result }: Row): number => VERDICT_ORDER.indexOf(result?.verdict);

const COMPARE: Record<Column, (a: Labelled, b: Labelled) => number> = {
  student: (a, b) => compareText(a.student, b.student),
  name: (a, b) => compareText(a.file, b.file),
  verdict: (a, b) => rank(a.row) - rank(b.row),
  pValue: (a, b) => evidence(b.row) - evidence(a.row),
  words: (a, b) => words(a.row) - words(b.row),
};

export interface Order {
  column: Column | undefined;
  descending: boolean;
  search: string;
  /** Empty for all. */
  verdict: string;
}

/** The rows that pass the filter, sorted. Equal rows stay in the order of their files. */
export function arranged(rows: Labelled[], { column, descending, search, verdict }: Order): Labelled[] {
  const wanted = fold(search.trim());
  const kept = rows.filter(
    ({ row, name, student }) =>
      (!verdict || row.result?.verdict === verdict) &&
      (!wanted || fold(`${student}\n${name}`).includes(wanted)),
  );
  return column ? kept.sort((a, b) => COMPARE[column](a, b) * (descending ? -1 : 1)) : kept;
}

function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

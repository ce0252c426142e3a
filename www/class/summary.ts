import { type Tally, tallyOf } from "../../js/words/batch.js";
import type { Row } from "./rows.js";

export interface ClassSummary {
  tally: Tally;
  /** The α that the verdicts share: 0 until a text has been checked. */
  alpha: number;
  /** How many texts had words ignored. */
  ignoring: number;
}

export function summaryOf(rows: Row[]): ClassSummary {
  const results = rows.flatMap(({ result }) => result ?? []);
  return {
    tally: tallyOf(results.map(({ verdict }) => verdict)),
    alpha: rows.find(({ checked }) => checked)?.checked?.alpha ?? 0,
    ignoring: results.filter(({ ignoredWords }) => ignoredWords).length,
  };
}

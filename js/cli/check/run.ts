import type { PivotmarkError } from "../../error.js";
import { linesOf, nameOf } from "./lines.js";
import type { Pool } from "./pool.js";
import { notChecked, type Row, unopened } from "./row.js";
import type { SecondLooks } from "./second-look.js";
import { isLines, type Source, type Work, workOf } from "./sources.js";
import type { Plan, Unfinished } from "./worker.js";

/** How many results may wait behind a slow one, or for a slow reader of the output. */
const MAX_WAITING = 64;

const EMPTY = "This holds no records. Check what was meant to write them.";

export interface Checker {
  pool: Pool;
  plan: Plan;
  /** If the plan names a model. */
  secondLooks?: SecondLooks | undefined;
}

/** Checks every source, and writes the rows in the order of the input as soon as they are known. */
export async function checkAll(
  sources: Iterable<Source>,
  { pool, plan, secondLooks }: Checker,
  write: (rows: Row[]) => Promise<void>,
): Promise<void> {
  const finished = (looked: (Row | Unfinished)[]): Promise<Row[]> =>
    Promise.all(looked.map((each) => ("verdict" in each ? each : secondLooks!.finish(each))));

  async function rowsOf(work: Work): Promise<Row[]> {
    if ("verdict" in work) return [work];
    try {
      if ("label" in work) return await finished([await pool.run("document", work.label, work.bytes, plan)]);
      return await finished(await pool.run("lines", work, plan));
    } catch (error) {
      if ("label" in work) return [notChecked(work.label, error as PivotmarkError)];
      // One line must not take its batch down with it.
      const lines = [...linesOf(work)];
      if (lines.length === 1) return [notChecked({ name: nameOf(work) }, error as PivotmarkError)];
      const rows: Row[] = [];
      for (const line of lines) rows.push(...(await rowsOf(line)));
      return rows;
    }
  }

  const writes: Promise<void>[] = [];
  for (const source of sources) {
    let isEmpty = true;
    for await (const work of workOf(source)) {
      const written = Promise.all([rowsOf(work), writes.at(-1)]).then(([rows]) => {
        isEmpty &&= rows.length === 0;
        return write(rows);
      });
      if (writes.push(written) > MAX_WAITING) await writes.shift();
      await pool.room();
    }
    const accountFor = (): Promise<void> | undefined =>
      isEmpty ? write([unopened(source.name, EMPTY)]) : undefined;
    if (isLines(source)) writes.push(Promise.resolve(writes.at(-1)).then(accountFor));
  }
  await writes.at(-1);
}

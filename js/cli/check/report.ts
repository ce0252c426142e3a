// From the rows to the output, the warnings and the exit code.
import { PivotmarkError } from "../../error.js";
import { type Tally, tallyOf } from "../../words/batch.js";
import { counted } from "../../words/format.js";
import { EXIT } from "../command.js";
import { note, offer, printable, withProgress, wrap } from "../terminal.js";
import type { Output } from "./output.js";
import type { SaveResult } from "./results.js";
import type { Row } from "./row.js";
import { checkAll, type Checker } from "./run.js";
import type { Source } from "./sources.js";

type FailOn = readonly (typeof FAILURES)[number]["verdict"][];

export interface Destination {
  output: Output;
  failOn: FailOn;
  saveResult?: SaveResult | undefined;
}

/** The exit code that each `--fail-on` gives, in the order of precedence. */
const FAILURES = [
  { verdict: "found", code: EXIT.found },
  { verdict: "not-checked", code: EXIT.notChecked },
] as const;

/**
 * Prints, and keeps the exit code up to date with `tally`. If the reader leaves, the run ends only when no further
 * row could change that code, so that `--fail-on` never passes texts that were not looked at. With `--results` it goes on.
 */
function printerFor(tally: Tally, { failOn, saveResult }: Destination): (text: string) => Promise<void> {
  const failures = FAILURES.filter(({ verdict }) => failOn.includes(verdict));
  return async (text) => {
    const failure = failures.find(({ verdict }) => tally[verdict] > 0);
    process.exitCode = failure?.code;
    if (!(await offer(text)) && failure === failures[0] && !saveResult) process.exit();
  };
}

/** Says each warning once, with the first row that has it. */
function warner(): (row: Row) => void {
  const said = new Set<string>();
  return ({ name, warnings = [] }) => {
    for (const warning of warnings) {
      if (!said.has(warning)) note(wrap(printable(`Warning, first for ${name}: ${warning}`)));
      said.add(warning);
    }
  };
}

/** Prints every row, and then rejects if the run never had a chance to check anything. */
export async function report(sources: Source[], checker: Checker, destination: Destination): Promise<void> {
  const { output, saveResult } = destination;
  const tally = tallyOf();
  const [print, warn] = [printerFor(tally, destination), warner()];
  let [total, unopened] = [0, 0];
  let lacksTokenizer: Row | undefined;
  const write = async (rows: Row[]): Promise<void> => {
    for (const row of rows) {
      if (row.html) row.resultFile = await saveResult?.(row, row.html);
      tally[row.verdict]++;
      warn(row);
      if (row.code === "unopened") unopened++;
      if (row.code === "missing-tokenizer") lacksTokenizer = row;
    }
    total += rows.length;
    return print(rows.map(output.row).join(""));
  };
  let reached = 0;
  const progress = (): string =>
    `Done: ${counted(total, "text")}${sources.length > 1 ? `, at file ${reached} of ${sources.length}` : ""}${checker.secondLooks?.progress ?? ""}`;
  function* followed(): Generator<Source> {
    while (reached < sources.length) yield sources[reached++]!;
  }

  await print(output.head);
  const work = (): Promise<void> => checkAll(followed(), checker, write);
  // Progress would wipe out what is being typed.
  await (sources.some(isTyped) ? work() : withProgress(progress, work));
  await print(output.foot(tally));
  if (unopened === total)
    throw new PivotmarkError("no-input", "Nothing could be read. Each row gives the reason.");
  if (lacksTokenizer && tally["not-checked"] === total)
    throw new PivotmarkError("missing-tokenizer", lacksTokenizer.reason!);
}

const isTyped = (source: Source): boolean => !("verdict" in source) && !source.path && process.stdin.isTTY;

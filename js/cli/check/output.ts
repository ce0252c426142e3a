// The three forms of output. Each is written row by row, so none needs the whole batch.
import { remarksOn } from "../../batch/row.js";
import type { Summary, Verdict } from "../../report.js";
import { BATCH_STRINGS as STRINGS } from "../../words/batch-strings.js";
import { describeCounts, describeFalseFlags, type Tally } from "../../words/batch.js";
import { fill, formatCount, formatPValue, formatRounded } from "../../words/format.js";
import { describeReport } from "../../words/report.js";
import { verdictLabel } from "../../words/verdicts.js";
import { jsonLine, printable, wrap } from "../terminal.js";
import { type Row, UNPRINTED } from "./row.js";

export interface Output {
  head: string;
  row(row: Row): string;
  foot(tally: Tally): string;
}

const MEANINGS: Record<Verdict, string> = {
  found: STRINGS.foundMeaning,
  "not-found": STRINGS.notFoundMeaning,
  "too-short": STRINGS.tooShortRemedy,
  uncalibrated: STRINGS.uncalibratedReason,
  "not-checked": STRINGS.notCheckedMeaning,
};

const NOTHING_IGNORED = "None of the text to ignore occurs in these texts, so nothing was ignored.";

export const JSON_LINES: Output = {
  head: "",
  row: (row) => jsonLine({ ...row, ...UNPRINTED }),
  foot: () => "",
};

export async function csv(): Promise<Output> {
  const { CSV_HEADER, toCsvLine } = await import("../../files/csv.js");
  return {
    head: CSV_HEADER,
    row(row) {
      // A file gets the names as they are.
      if (!process.stdout.isTTY) return toCsvLine(row);
      const cells = Object.entries(row).map(([column, cell]) => [
        column,
        typeof cell === "string" ? printable(cell) : cell,
      ]);
      return toCsvLine(Object.fromEntries(cells) as Row);
    },
    foot: () => "",
  };
}

/** `blank` is a report under the same profile and options as the rows. `excluded` names the texts to ignore. */
export function table(blank: Summary, excluded: string[], model: string | undefined): Output {
  const identity = blank.profileId ? `. Identity: ${blank.profileId}` : "";
  const rule =
    blank.rule === "auto" ? "" : `. Rule: ${blank.rule}${blank.delta ? `, Δ = ${blank.delta}` : ""}`;
  const opening = [
    describeReport(blank).profile + identity + rule,
    ...excluded.map((path) => `Text to ignore: ${path}`),
    ...(model ? [`Language model for a second look, where one could change the verdict: ${model}`] : []),
    STRINGS.scope,
  ];
  let hasIgnored = false;
  return {
    head: `${paragraphs(opening)}\n${line("Verdict", STRINGS.pValue, "Tokens", "Document")}`,
    row(row) {
      hasIgnored ||= row.ignoredWords !== 0 && row.verdict !== "not-checked";
      return tableRow(row);
    },
    foot(tally) {
      const remarks = excluded.length > 0 && !hasIgnored ? ["", NOTHING_IGNORED] : [];
      return `\n${paragraphs([...summary(tally, blank.alpha), ...remarks])}`;
    },
  };
}

const paragraphs = (texts: string[]): string => texts.map((text) => `${wrap(printable(text))}\n`).join("");

/** The name comes last, so that the columns line up without knowing the longest. */
function line(verdict: string, pValue: string, tokens: string, name: string): string {
  return `${verdict.padEnd(20)}${pValue.padEnd(14)}${tokens.padStart(7)}  ${name}\n`;
}

function tableRow(row: Row): string {
  const { name, student, verdict, log10P, scoredTokens, resultFile } = row;
  // An honest essay's 0.02 would look suspicious to anyone who was taught "below 0.05".
  const pValue = verdict === "found" ? formatPValue(log10P!) : "";
  const tokens = scoredTokens === undefined ? "" : formatCount(scoredTokens);
  const main = line(
    verdictLabel(verdict),
    pValue,
    tokens,
    printable(student ? `${student} · ${name}` : name),
  );
  const remarks = [remarksOn(row).join(" "), resultFile && `Saved as ${resultFile}`];
  return main + remarks.map((remark) => (remark ? `    ${wrap(printable(remark), 4)}\n` : "")).join("");
}

function summary(tally: Tally, alpha: number): string[] {
  const counts = describeCounts(tally).map(({ verdict, sentence }) => `${sentence} ${MEANINGS[verdict]}`);
  const falseFlags = describeFalseFlags(tally, alpha);
  const threshold = fill(STRINGS.threshold, { count: formatRounded(1 / alpha) }, STRINGS.locale);
  return falseFlags ? [...counts, "", `${STRINGS.pValueMeaning} ${threshold}`, falseFlags] : counts;
}

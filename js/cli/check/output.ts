// The three forms of output. Each is written row by row, so none needs the whole batch.
import { CSV_HEADER, toCsvLine } from "../../files/index.js";
import type { Summary } from "../../report.js";
import { BATCH_STRINGS as STRINGS } from "../../words/batch-strings.js";
import { describeCounts, describeFalseFlags, type Tally } from "../../words/batch.js";
import { fill, formatCount, formatPValue, formatRounded } from "../../words/format.js";
import { describeReport } from "../../words/report.js";
import { hasPValue, type RowVerdict, verdictLabel } from "../../words/verdicts.js";
import { jsonLine, printable, wrap } from "../terminal.js";
import type { Row } from "./row.js";

export interface Output {
  head: string;
  row(row: Row): string;
  foot(tally: Tally): string;
}

const MEANINGS: Record<RowVerdict, string> = {
  found: STRINGS.foundMeaning,
  "not-found": STRINGS.notFoundMeaning,
  "too-short": STRINGS.tooShortRemedy,
  uncalibrated: STRINGS.uncalibratedReason,
  "not-checked": STRINGS.notCheckedMeaning,
};

export const JSON_LINES: Output = {
  head: "",
  row: (row) => jsonLine({ ...row, code: undefined, warnings: undefined }),
  foot: () => "",
};

export const CSV: Output = {
  head: CSV_HEADER,
  row(row) {
    // A file gets the names as they are.
    if (!process.stdout.isTTY) return toCsvLine(row);
    return toCsvLine({ ...row, name: printable(row.name), student: row.student && printable(row.student) });
  },
  foot: () => "",
};

/** `blank` is a report under the same profile and options as the rows. */
export function table(blank: Summary): Output {
  const rule =
    blank.rule === "auto" ? "" : `. Rule: ${blank.rule}${blank.delta ? `, Δ = ${blank.delta}` : ""}`;
  const profile = printable(describeReport(blank).profile);
  return {
    head: `${wrap(profile + rule)}\n${wrap(STRINGS.scope)}\n\n${line("Verdict", STRINGS.pValue, "Tokens", "Document")}`,
    row: tableRow,
    foot: (tally) => summary(tally, blank.alpha),
  };
}

/** The name comes last, so that the columns line up without knowing the longest. */
function line(verdict: string, pValue: string, tokens: string, name: string): string {
  return `${verdict.padEnd(20)}${pValue.padEnd(14)}${tokens.padStart(7)}  ${name}\n`;
}

function tableRow({ name, student, verdict, log10P, scoredTokens, system, reason }: Row): string {
  const pValue = hasPValue(verdict) ? formatPValue(log10P!) : "";
  const tokens = scoredTokens === undefined ? "" : formatCount(scoredTokens);
  const remark = reason ?? (system ? fill(STRINGS.matched, { system }, STRINGS.locale) : "");
  const main = line(
    verdictLabel(verdict),
    pValue,
    tokens,
    printable(student ? `${student} · ${name}` : name),
  );
  return remark ? `${main}    ${wrap(printable(remark), 4)}\n` : main;
}

function summary(tally: Tally, alpha: number): string {
  const paragraphs = describeCounts(tally).map(({ verdict, sentence }) => `${sentence} ${MEANINGS[verdict]}`);
  const falseFlags = describeFalseFlags(tally, alpha);
  const threshold = fill(STRINGS.threshold, { count: formatRounded(1 / alpha) }, STRINGS.locale);
  if (falseFlags) paragraphs.push("", `${STRINGS.pValueMeaning} ${threshold}`, falseFlags);
  return `\n${paragraphs.map((text) => wrap(text)).join("\n")}\n`;
}

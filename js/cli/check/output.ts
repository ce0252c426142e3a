// The three forms of output. Each is written row by row, so none needs the whole batch.
import { REPORT_STRINGS as STRINGS } from "../../elements/report-strings.js";
import { describeReport, fill, formatPValue } from "../../elements/words.js";
import { CSV_HEADER, toCsvLine } from "../../files/index.js";
import type { Summary } from "../../report.js";
import { formatCount, jsonLine, plural, printable, wrap } from "../terminal.js";
import type { Row } from "./row.js";

export type Tally = Record<Row["verdict"], number>;

export interface Output {
  head: string;
  row(row: Row): string;
  foot(tally: Tally): string;
}

const VERDICTS: Record<Row["verdict"], string> = {
  found: STRINGS.found,
  "not-found": STRINGS.notFound,
  "too-short": STRINGS.tooShort,
  uncalibrated: STRINGS.uncalibrated,
  "not-checked": STRINGS.notChecked,
};

const MEANINGS: Partial<typeof VERDICTS> = {
  found: STRINGS.foundMeaning,
  "not-found": STRINGS.notFoundMeaning,
  "too-short": STRINGS.tooShortRemedy,
  uncalibrated: STRINGS.uncalibratedReason,
};

export const JSON_LINES: Output = {
  head: "",
  row: (row) => jsonLine({ ...row, code: undefined }),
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
  const scope =
    "This looks only for the watermark of the AI system whose key is loaded, not ChatGPT, Gemini or Claude.";
  const profile = printable(describeReport(blank).profile);
  return {
    head: `${wrap(profile + rule)}\n${wrap(scope)}\n\n${line("Verdict", STRINGS.pValue, "Tokens", "Document")}`,
    row: tableRow,
    foot: (tally) => summary(tally, blank.alpha),
  };
}

/** The name comes last, so that the columns line up without knowing the longest. */
function line(verdict: string, pValue: string, tokens: string, name: string): string {
  return `${verdict.padEnd(20)}${pValue.padEnd(14)}${tokens.padStart(7)}  ${name}\n`;
}

function tableRow({ name, student, verdict, log10P, scoredTokens, system, reason }: Row): string {
  const pValue = verdict === "found" || verdict === "not-found" ? formatPValue(log10P!) : "";
  const tokens = scoredTokens === undefined ? "" : formatCount(scoredTokens);
  const remark = reason ?? (verdict === "found" && system ? `Matched: ${system}` : "");
  const main = line(VERDICTS[verdict], pValue, tokens, printable(student ? `${student} · ${name}` : name));
  return remark ? `${main}    ${wrap(printable(remark), 4)}\n` : main;
}

function summary(tally: Tally, alpha: number): string {
  const rounded = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 2 });
  const paragraphs = (Object.keys(VERDICTS) as Row["verdict"][])
    .filter((verdict) => tally[verdict] > 0)
    .map(
      (verdict) =>
        `${VERDICTS[verdict]}: ${formatCount(tally[verdict])}. ${MEANINGS[verdict] ?? "The reasons are above."}`,
    );
  const judged = tally.found + tally["not-found"];
  if (judged > 0) {
    paragraphs.push(
      "",
      "The p-value is how often unmarked text matches this well. " +
        fill(STRINGS.threshold, { count: rounded(1 / alpha) }, STRINGS.locale),
      `False flags to expect by chance among ${plural(judged, "unmarked text")}: ${rounded(judged * alpha)}.`,
    );
  }
  return `\n${paragraphs.map((text) => wrap(text)).join("\n")}\n`;
}

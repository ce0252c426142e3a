import { REPORT_STRINGS } from "pivotmark/report-element";
import { version } from "pivotmark";
import type { ResultRow } from "pivotmark/files";
import { expectedFalseFlags } from "../../js/words/batch.js";
import { download } from "../../js/dom/download.js";
import type { ActiveProfile } from "../session.js";
import type { Labelled } from "./labels.js";
import { Readers } from "./reading/readers.js";
import { summaryOf } from "./summary.js";

const CANCELLED = { verdict: "not-checked", reason: "The check was cancelled before this file’s turn." };

function resultRow({ row: { result }, name, student }: Labelled): ResultRow {
  const names = { name, student: student || undefined };
  if (!result || "reason" in result) return { ...names, ...(result ?? CANCELLED) };
  const { verdict, pValue, log10P, scoredTokens, system } = result;
  return { ...names, verdict, pValue, log10P, scoredTokens, system };
}

/** A CSV has no place for the demo's warning but its name. */
const fileName = ({ isDemo }: ActiveProfile): string => `pivotmark-${isDemo ? "demo-" : ""}results`;

export async function exportCsv(rows: Labelled[], profile: ActiveProfile): Promise<void> {
  const results = rows.map(resultRow);
  const csv = await Readers.lend(({ archive }) => archive.call("csv", [results]));
  download(`${fileName(profile)}.csv`, csv, "text/csv");
}

export async function exportJson(rows: Labelled[], profile: ActiveProfile): Promise<void> {
  const { tally, alpha } = summaryOf(rows.map(({ row }) => row));
  const json = {
    pivotmarkVersion: version,
    profileName: profile.detector.name,
    warning: profile.isDemo ? REPORT_STRINGS.demo : undefined,
    expectedFalseFlags: expectedFalseFlags(tally, alpha),
    results: rows.map(resultRow),
  };
  download(`${fileName(profile)}.json`, JSON.stringify(json, null, 2), "application/json");
}

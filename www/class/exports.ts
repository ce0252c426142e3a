import { version } from "pivotmark";
import type { ResultRow } from "pivotmark/files";
import { resultFileNamer, resultParts, type ResultSource } from "pivotmark/result";
import { download } from "../../js/dom/download.js";
import { expectedFalseFlags } from "../../js/words/batch.js";
import { Readers } from "../files/reading/readers.js";
import { printResults } from "../result/print.js";
import { resultFileOf, sourceOf } from "../result/result-file.js";
import { assignment, detector } from "../session.js";
import { STRINGS } from "../strings.js";
import type { Batch } from "./batch.js";
import type { Labelled } from "./labels.js";
import { summaryOf } from "./summary.js";

function resultRow({ row: { result }, name, student }: Labelled): ResultRow {
  const findings = result ?? { verdict: "not-checked", reason: STRINGS.cancelledRow };
  return { name, student: student || undefined, ...findings };
}

/** A CSV has no place for the demo's warning but its name. */
const fileName = (extension: string): string =>
  `pivotmark-${detector.value!.isDemo ? "demo-" : ""}results.${extension}`;

export async function exportCsv(rows: Labelled[]): Promise<void> {
  const results = rows.map(resultRow);
  download(fileName("csv"), await Readers.lend(({ archive }) => archive.call("csv", [results])), "text/csv");
}

export async function exportJson(rows: Labelled[]): Promise<void> {
  const { tally, alpha } = summaryOf(rows.map(({ row }) => row));
  const { name, id, isDemo } = detector.value!;
  const json = {
    pivotmarkVersion: version,
    profileName: name,
    profileId: id,
    warning: isDemo ? STRINGS.demo : undefined,
    ignoredText: assignment.value || undefined,
    expectedFalseFlags: expectedFalseFlags(tally, alpha),
    results: rows.map(resultRow),
  };
  download(fileName("json"), JSON.stringify(json, null, 2), "application/json");
}

/** One at a time, so that no more than one file and its report are held. */
function mapResults<T>(
  rows: Labelled[],
  batch: Batch,
  signal: AbortSignal,
  make: (source: ResultSource) => T | Promise<T>,
): Promise<T[]> {
  return Readers.lend(async (readers) => {
    const made: T[] = [];
    for (const { row, file, student } of rows) {
      const opened = await batch.open(row, readers, signal);
      signal.throwIfAborted();
      made.push(await make(sourceOf({ ...opened, name: file, student })));
    }
    return made;
  }, signal);
}

export async function printAll(rows: Labelled[], batch: Batch, signal: AbortSignal): Promise<void> {
  printResults(await mapResults(rows, batch, signal, resultParts));
}

export async function saveAll(rows: Labelled[], batch: Batch, signal: AbortSignal): Promise<void> {
  const nameOf = resultFileNamer();
  const files = await mapResults(rows, batch, signal, async (source): Promise<[string, string]> => [
    nameOf(source),
    await resultFileOf(source, signal),
  ]);
  download(
    fileName("zip"),
    await Readers.lend(({ archive }) => archive.call("zip", [files])),
    "application/zip",
  );
}

// A worker thread of `check`. Documents are read here too, since a reader can hang or run out of memory.
import { findingsOf } from "../../batch/row.js";
import { createDetector, type DetectOptions, type Detector, type DetectorOptions } from "../../detector.js";
import type { Document } from "../../document.js";
import { PivotmarkError } from "../../error.js";
import { openDocument } from "../../files/document.js";
import { withPdfUnpackLimit } from "../../files/pdf/unpack-limit.js";
import { readerOf } from "../../files/read-blocks.js";
import { type Report, reportToJSON } from "../../report.js";
import { createResult, isResultFile } from "../../result/index.js";
import { isRefusal, serve } from "../../worker/serve.js";
import { withTokenizerHint } from "../detector-options.js";
import { type Batch, linesOf, nameOf } from "./lines.js";
import { type Content, contentOf, exclusionsOf, labelOf, parseRecord } from "./record.js";
import { type Label, notChecked, type Row } from "./row.js";

export type CheckTasks = typeof tasks;

/** How every text of a run is checked, and what its row brings back. */
export interface Plan {
  options: DetectOptions & { exclude: string[] };
  /** For a profile that has no name of its own. */
  profileName: string;
  results?: { lang: string | undefined };
  report?: { pivots: boolean };
}

let detector: Detector;

const IS_RESULT = "This is a Pivotmark result file, and no hand-in. To verify it, run pivotmark verify.";
const IDS_HAVE_NO_RESULT = "Token ids get no result file, since it shows a text.";

async function read(name: string, bytes: Uint8Array): Promise<Document> {
  if (isResultFile(bytes)) throw new PivotmarkError("result-file", IS_RESULT);
  const readIt = (): Promise<Document> => openDocument(name, bytes);
  return readerOf(name, bytes) === "pdf" ? withPdfUnpackLimit(readIt) : readIt();
}

const tasks = {
  async open(options: DetectorOptions): Promise<void> {
    detector = await createDetector(options);
  },

  /** The report on no text. It tries the options, and says what the profile and the defaults are. */
  probe(plan: Plan, needsTokenizer: boolean): { blank: Report } & Pick<Detector, "exposure" | "isDated"> {
    const { exposure, isDated } = detector;
    return { blank: detect(needsTokenizer ? { text: "" } : { ids: [] }, plan), exposure, isDated };
  },

  read,

  async document(label: Label, bytes: Uint8Array, plan: Plan): Promise<Row> {
    return rowOf(label, await read(label.name, bytes), plan, bytes);
  },

  lines(batch: Batch, plan: Plan): Row[] {
    return [...linesOf(batch)].flatMap((line) => checkLine(line, plan) ?? []);
  },
};

function checkLine(line: Batch, plan: Plan): Row | undefined {
  let label: Label = { name: nameOf(line) };
  try {
    const fields = parseRecord(line.bytes);
    if (!fields) return undefined;
    label = labelOf(fields, label.name);
    const exclude = exclusionsOf(fields).concat(plan.options.exclude);
    return rowOf(label, contentOf(fields), { ...plan, options: { ...plan.options, exclude } });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return notChecked(label, error);
  }
}

function detect(content: Content, { options, profileName }: Plan): Report {
  try {
    const report =
      "text" in content
        ? detector.detect(content, options)
        : detector.detectTokens(content.ids, { ...options, logprobs: content.logprobs });
    report.profileName ??= profileName;
    return report;
  } catch (error) {
    return withTokenizerHint(error);
  }
}

function rowOf(label: Label, content: Content, plan: Plan, file?: Uint8Array): Row {
  const { options, results } = plan;
  const report = detect(content, plan);
  const document = "text" in content ? content : undefined;
  const text = document?.text;
  const row: Row = { ...label, ...findingsOf({ report, text, hadExclusions: options.exclude.length > 0 }) };
  if (plan.report) Object.assign(row, { report: reportToJSON(report, plan.report), text });
  if (results && document)
    row.html = createResult({ ...label, ...results, file, document, options, report, detector });
  else if (results) row.warnings = [...(label.warnings ?? []), IDS_HAVE_NO_RESULT];
  return row;
}

serve(tasks);

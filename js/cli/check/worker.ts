// A worker thread of `check`. Documents are read here too, since a reader can hang or run out of memory.
import { readHandIn } from "../../batch/hand-in.js";
import { findingsOf } from "../../batch/row.js";
import {
  type Checkable,
  createDetector,
  type DetectOptions,
  type Detector,
  type DetectorOptions,
} from "../../detector.js";
import { type Report, reportToJSON } from "../../report.js";
import { createResult } from "../../result/index.js";
import { sha256 } from "../../sha256.js";
import { isRefusal, serve } from "../../worker/serve.js";
import { withTokenizerHint } from "../detector-options.js";
import { withoutBackticks } from "../plain.js";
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

/** What is checked. Token ids have no document. */
interface Subject {
  label: Label;
  plan: Plan;
  document?: Exclude<Checkable, string>;
  fileSha256?: string | undefined;
}

/** A text whose first look asks for a second. */
export type Unfinished = Subject & Required<Pick<Subject, "document">>;

let detector: Detector;

const IDS_HAVE_NO_MODEL = 'Token ids get no second look. Give them their own "logprobs" and "topLogprobs".';
const IDS_HAVE_NO_RESULT = "Token ids get no result file, since it shows a text.";

const tasks = {
  async open(options: DetectorOptions): Promise<void> {
    detector = await createDetector(options);
  },

  /** The report on no text. It tries the options, and says what the profile and the defaults are. */
  probe(plan: Plan, needsTokenizer: boolean): { blank: Report } & Pick<Detector, "exposure" | "isDated"> {
    const { exposure, isDated } = detector;
    const blank = detect(needsTokenizer ? { text: "" } : { ids: [] }, plan.options);
    blank.profileName ??= plan.profileName;
    return { blank, exposure, isDated };
  },

  read: readHandIn,

  async document(label: Label, bytes: Uint8Array, plan: Plan): Promise<Row | Unfinished> {
    return firstLook(label, await readHandIn(label.name, bytes), plan, bytes);
  },

  lines(batch: Batch, plan: Plan): (Row | Unfinished)[] {
    return [...linesOf(batch)].flatMap((line) => checkLine(line, plan) ?? []);
  },

  detect: (document: Checkable, options?: DetectOptions): Report => detector.detect(document, options),

  finish: rowOf,
};

function checkLine(line: Batch, plan: Plan): Row | Unfinished | undefined {
  let label: Label = { name: nameOf(line) };
  try {
    const fields = parseRecord(line.bytes);
    if (!fields) return undefined;
    label = labelOf(fields, label.name);
    const exclude = exclusionsOf(fields).concat(plan.options.exclude);
    return firstLook(label, contentOf(fields), { ...plan, options: { ...plan.options, exclude } });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return notChecked(label, error);
  }
}

function detect(content: Content, { model, ...options }: DetectOptions): Report {
  try {
    if ("text" in content) return detector.detect(content, { ...options, model });
    const { ids, ...hints } = content;
    return detector.detectTokens(ids, { ...options, ...hints });
  } catch (error) {
    return withTokenizerHint(error);
  }
}

function firstLook(label: Label, content: Content, plan: Plan, file?: Uint8Array): Row | Unfinished {
  const report = detect(content, plan.options);
  if (!("text" in content)) {
    const warnings = [plan.results && IDS_HAVE_NO_RESULT, plan.options.model && IDS_HAVE_NO_MODEL].flatMap(
      (each) => each ?? [],
    );
    return rowOf({ label: { ...label, warnings: warnings.concat(label.warnings ?? []) }, plan }, report);
  }
  const text = { label, plan, document: content, fileSha256: plan.results && file && sha256(file) };
  return report.secondLook?.status === "wanted" ? text : rowOf(text, report);
}

function rowOf({ label, plan, document, fileSha256 }: Subject, report: Report): Row {
  const { options, results } = plan;
  const text = document?.text;
  report.profileName ??= plan.profileName;
  const findings = findingsOf({ report, text, hadExclusions: options.exclude.length > 0 });
  // Spreading two objects takes V8 several times as long, and a corpus has millions of rows.
  const row: Row = Object.assign({}, label, findings);
  row.reason &&= withoutBackticks(row.reason);
  if (plan.report) Object.assign(row, { report: reportToJSON(report, plan.report), text });
  if (results && document)
    row.html = createResult({ ...label, ...results, fileSha256, document, options, report, detector });
  return row;
}

serve(tasks);

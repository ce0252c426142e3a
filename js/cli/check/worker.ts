// A worker thread of `check`. Documents are read here too, since a reader can hang or run out of memory.
import { createDetector, type DetectOptions, type Detector, type DetectorOptions } from "../../detector.js";
import { PivotmarkError } from "../../error.js";
import { readDocument, readerOf, withPdfUnpackLimit } from "../../files/index.js";
import { figuresOf, type Report } from "../../report.js";
import { isRefusal, serve } from "../../worker/serve.js";
import { type Batch, linesOf, nameOf } from "./lines.js";
import { type Content, contentOf, exclusionsOf, labelOf, parseRecord } from "./record.js";
import { type Label, notChecked, type Row } from "./row.js";

export type CheckTasks = typeof tasks;

let detector: Detector;

function read(name: string, bytes: Uint8Array): Promise<string> {
  const readIt = (): Promise<string> => readDocument(name, bytes);
  return readerOf(name, bytes) === "pdf" ? withPdfUnpackLimit(readIt) : readIt();
}

const tasks = {
  async open(options: DetectorOptions): Promise<void> {
    detector = await createDetector(options);
  },

  /** The report on no text. It tries the options, and says what the profile and the defaults are. */
  probe(options: DetectOptions, needsTokenizer: boolean): Report {
    return detect(needsTokenizer ? { text: "" } : { ids: [] }, options);
  },

  read,

  async document(label: Label, bytes: Uint8Array, options: DetectOptions): Promise<Row> {
    return rowOf(label, detect({ text: await read(label.name, bytes) }, options));
  },

  lines(batch: Batch, options: DetectOptions): Row[] {
    return [...linesOf(batch)].flatMap((line) => checkLine(line, options) ?? []);
  },
};

function checkLine(line: Batch, options: DetectOptions): Row | undefined {
  let label: Label = { name: nameOf(line) };
  try {
    const fields = parseRecord(line.bytes);
    if (!fields) return undefined;
    label = labelOf(fields, label.name);
    const exclude = exclusionsOf(fields).concat(options.exclude ?? []);
    return rowOf(label, detect(contentOf(fields), { ...options, exclude }));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return notChecked(label, error);
  }
}

function detect(content: Content, options: DetectOptions): Report {
  try {
    if ("text" in content) return detector.detect(content.text, options);
    return detector.detectTokens(content.ids, { ...options, logprobs: content.logprobs });
  } catch (error) {
    if (!isRefusal(error) || error.code !== "missing-tokenizer") throw error;
    throw new PivotmarkError(
      error.code,
      "Checking a text needs the model's tokenizer. Add --tokenizer tokenizer.json.",
    );
  }
}

function rowOf(label: Label, report: Report): Row {
  return { ...label, ...figuresOf(report) };
}

serve(tasks);

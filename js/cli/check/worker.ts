// A worker thread of `check`. Documents are read here too, since a reader can hang or run out of memory.
import { parentPort } from "node:worker_threads";
import { createDetector, type DetectOptions, type Detector, type DetectorOptions } from "../../detector.js";
import { PivotmarkError } from "../../error.js";
import { readDocument, readerOf, withPdfUnpackLimit } from "../../files/index.js";
import { figuresOf, type Report } from "../../report.js";
import { type Batch, linesOf, nameOf } from "./lines.js";
import { contentOf, labelOf, parseRecord } from "./record.js";
import { type Label, notChecked, type Row } from "./row.js";

export type Tasks = typeof tasks;
export type Request = { task: keyof Tasks; args: unknown[] };
export type Reply = { result: unknown } | { error: { code: string; message: string } };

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
    return needsTokenizer ? detector.detect("", options) : detector.detectTokens([], options);
  },

  read,

  async document(label: Label, bytes: Uint8Array, options: DetectOptions): Promise<Row> {
    return rowOf(label, detector.detect(await read(label.name, bytes), options));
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
    const content = contentOf(fields);
    if ("text" in content) return rowOf(label, detector.detect(content.text, options));
    return rowOf(label, detector.detectTokens(content.ids, { ...options, logprobs: content.logprobs }));
  } catch (error) {
    return notChecked(label, refusalOf(error));
  }
}

function rowOf(label: Label, report: Report): Row {
  return { ...label, ...figuresOf(report) };
}

/** After any failure but a refusal, this thread cannot be trusted. Throwing ends it, and the pool starts another. */
function refusalOf(error: unknown): { code: string; message: string } {
  if (!(error instanceof PivotmarkError) || error.code === "crashed") throw error;
  const { code, message } = error;
  if (code !== "missing-tokenizer") return { code, message };
  return { code, message: "Checking a text needs the model's tokenizer. Add --tokenizer tokenizer.json." };
}

parentPort!.on("message", async ({ task, args }: Request) => {
  let reply: Reply;
  try {
    reply = { result: await (tasks[task] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    reply = { error: refusalOf(error) };
  }
  parentPort!.postMessage(reply);
});

// A class's documents and their results. Nothing here is stored, and nothing knows of the page.
import type { Progress, Report } from "pivotmark";
import type { Document } from "pivotmark/files";
import { findingsOf } from "../../js/batch/row.js";
import { Readers } from "../files/reading/readers.js";
import type { Upload } from "../files/uploads.js";
import type { PageDetector } from "../session.js";
import { reasonOf, STRINGS } from "../strings.js";
import { relabel, type Row, successors } from "./rows.js";

export interface Settings {
  detector: PageDetector;
  exclude: string;
}

/** The latest change that took rows away. */
export interface Loss {
  kind: "removed" | "replaced";
  count: number;
  undo(): void;
}

export interface Opened {
  document: Document;
  report: Report;
  /** Undefined if the file has changed or gone since it was read. */
  file: Uint8Array | undefined;
}

/** Enough documents under way to keep unpacking, reading, detecting and a model's threads all busy. */
const LANES = Math.min(Math.max(navigator.hardwareConcurrency, 4), 8);
/** Texts past this many characters in all are read again when they are needed. */
const KEPT_CHARACTERS = 50_000_000;

/** Drops a row's result, unless its file cannot be read at all. */
function unchecked(row: Row): Row {
  row.result = row.reason === undefined ? undefined : { verdict: "not-checked", reason: row.reason };
  row.checked = row.progress = undefined;
  return row;
}

export class Batch {
  rows: Row[] = [];
  loss: Loss | undefined;
  /** The teacher cancelled, and rows are still waiting. */
  stopped = false;
  /** The files last added were an empty folder, or only system litter. */
  addedNothing = false;
  /** Each is what was added at one time, and is not listed yet. */
  #unlisted: Upload[][] = [];
  #settings: Settings | undefined;
  #run = new AbortController();
  #room = 0;

  constructor(private readonly onChange: () => void) {}

  /** How many uploads are not yet among the rows. */
  get unlisted(): number {
    return this.#unlisted.flat().length;
  }

  add(uploads: Upload[]): void {
    this.#unlisted.push(uploads.map((upload) => ({ ...upload, group: uploads[0]!.id })));
    this.addedNothing = false;
    this.resume();
  }

  /** Drops every result at once, and checks again. Without settings, the rows wait. */
  recheck(settings: Settings | undefined): void {
    this.#settings = settings;
    this.rows.forEach(unchecked);
    this.resume();
  }

  clear(): void {
    this.#unlisted = [];
    this.remove(this.rows);
  }

  remove(rows: Row[]): void {
    const [before, gone] = [this.rows, new Set(rows)];
    this.rows = before.filter((row) => !gone.has(row));
    this.#offerUndo("removed", rows, () => before);
    this.addedNothing = false;
    if (this.stopped && this.rows.length > 0) this.stop();
    else this.resume();
  }

  stop(): void {
    this.#run.abort();
    this.stopped = this.#unlisted.length > 0 || this.rows.some((row) => !row.result);
    this.onChange();
  }

  resume(): void {
    this.#run.abort();
    const { signal } = (this.#run = new AbortController());
    this.stopped = false;
    this.#room = this.rows.reduce(
      (room, { document }) => room - (document?.text.length ?? 0),
      KEPT_CHARACTERS,
    );
    this.onChange();
    void Readers.lend((readers) => this.#work(readers, signal), signal);
  }

  /** A checked row in full. Its report is too large to keep for every row. */
  async open(row: Row, readers: Readers, signal?: AbortSignal): Promise<Opened> {
    const { detector, exclude } = this.#settings!;
    const document = row.document ?? (await readers.read(row));
    const file = readers.bytes(row).catch(() => undefined);
    return { document, report: await detector.detect(document, { exclude, signal }), file: await file };
  }

  #offerUndo(kind: Loss["kind"], lost: Row[], restored: () => Row[]): void {
    const settings = this.#settings;
    const undo = (): void => {
      if (settings !== this.#settings) lost.forEach(unchecked);
      [this.rows, this.loss] = [restored(), undefined];
      relabel(this.rows);
      this.resume();
    };
    this.loss = lost.length > 0 ? { kind, count: lost.length, undo } : undefined;
  }

  /** A later version takes its row's place, number and corrected name. */
  #merge(added: Row[]): void {
    const before = this.rows;
    relabel(added);
    const pairs = successors(before, added);
    for (const [{ id, correction }, next] of pairs) Object.assign(next, { id, correction });
    this.rows = [...new Set([...before.map((row) => pairs.get(row) ?? row), ...added])];
    relabel(this.rows);
    this.addedNothing = added.length === 0;
    if (this.addedNothing) return;
    this.#offerUndo("replaced", [...pairs.keys()], () => {
      for (const next of pairs.values()) Object.assign(next, { id: Symbol(), correction: undefined });
      return [...before, ...added];
    });
  }

  async #work(readers: Readers, signal: AbortSignal): Promise<void> {
    while (this.#unlisted.length > 0) {
      const listings = await Promise.all(this.#unlisted[0]!.map((upload) => readers.list(upload)));
      if (signal.aborted) return;
      this.#unlisted.shift();
      this.#merge(listings.flat().map((entry) => unchecked({ ...entry, id: Symbol() })));
      this.onChange();
    }
    const settings = this.#settings;
    if (!settings) return;
    // The lanes share one iterator, so each row goes to the first lane that is free.
    const waiting = this.rows.filter((row) => !row.result).values();
    const lane = async (): Promise<void> => {
      for (const row of waiting) {
        const changes = await this.#check(row, readers, settings, signal);
        if (signal.aborted) return;
        Object.assign(row, changes);
        this.onChange();
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
  }

  async #check(
    row: Row,
    readers: Readers,
    { detector, exclude }: Settings,
    signal: AbortSignal,
  ): Promise<Partial<Row>> {
    let { document } = row;
    try {
      if (!document) {
        document = await readers.read(row);
        if (document.text.length <= this.#room)
          [row.document, this.#room] = [document, this.#room - document.text.length];
      }
      const onProgress = ({ fraction }: Progress): void => {
        if (fraction === 0 || fraction === 1 || signal.aborted) return;
        row.progress = fraction;
        this.onChange();
      };
      const report = await detector.detect(document, { exclude, signal, onProgress });
      const result = findingsOf({ report, text: document.text, hadExclusions: /\S/.test(exclude) }, STRINGS);
      return { result, checked: { alpha: report.alpha, passages: report.passages } };
    } catch (error) {
      const reason = reasonOf(error);
      // No other profile or assignment would make a file readable.
      return { result: { verdict: "not-checked", reason }, reason: document ? undefined : reason };
    }
  }
}

// A class's documents and their results. Nothing here is stored, and nothing knows of the page.
import type { Report, WorkerDetector } from "pivotmark";
import { type Figures, figuresOf } from "pivotmark/report";
import { Readers } from "./reading/readers.js";
import { identityOf, type Upload } from "./uploads.js";

export type Result = (Figures & { alpha: number }) | { verdict: "not-checked"; reason: string };

export interface Row {
  upload: Upload;
  /** Its place in the upload's listing. Until the upload is listed, one row without it stands for the whole. */
  index?: number;
  name: string;
  student?: string;
  text?: string;
  words?: number;
  /** Undefined while it waits. */
  result?: Result;
  /** No other profile or assignment would change its result. */
  unreadable?: boolean;
}

export interface Settings {
  detector: WorkerDetector;
  exclude: string;
}

/** Enough documents under way to keep unpacking, reading and detecting all busy. */
const LANES = 4;
/** Texts past this many characters in all are read again when they are needed. */
const KEPT_CHARACTERS = 50_000_000;

const unreadable = (reason: string): Partial<Row> => ({
  result: { verdict: "not-checked", reason },
  unreadable: true,
});

export class Batch {
  rows: Row[] = [];
  /** The teacher cancelled, and rows are still waiting. */
  stopped = false;
  #settings: Settings | undefined;
  #run = new AbortController();
  #room = 0;
  #latest: Set<Upload> | undefined;

  constructor(private readonly onChange: () => void) {}

  /** The files last added were an empty folder, or only system litter. */
  get addedNothing(): boolean {
    return this.#latest !== undefined && !this.rows.some(({ upload }) => this.#latest!.has(upload));
  }

  /** A file that is added again replaces its rows. */
  add(uploads: Upload[]): void {
    this.#latest = new Set(uploads);
    const added = new Set(uploads.map(identityOf));
    this.rows = [
      ...this.rows.filter(({ upload }) => !added.has(identityOf(upload))),
      ...uploads.map((upload) => ({
        upload,
        name: upload.path,
        ...(upload.reason && unreadable(upload.reason)),
      })),
    ];
    this.resume();
  }

  /** Drops every result at once, and checks again. Without settings, the rows wait. */
  recheck(settings: Settings | undefined): void {
    this.#settings = settings;
    for (const row of this.rows) if (!row.unreadable) row.result = undefined;
    this.resume();
  }

  clear(): void {
    [this.rows, this.#latest] = [[], undefined];
    this.resume();
  }

  stop(): void {
    this.#run.abort();
    this.stopped = this.rows.some((row) => !row.result);
    this.onChange();
  }

  resume(): void {
    this.#run.abort();
    const { signal } = (this.#run = new AbortController());
    this.stopped = false;
    this.#room = this.rows.reduce((room, { text = "" }) => room - text.length, KEPT_CHARACTERS);
    this.onChange();
    void Readers.lend((readers) => this.#work(readers, signal), signal);
  }

  /** A checked row's text and full report, which is too large to keep for every row. */
  async open(row: Row, signal: AbortSignal): Promise<{ text: string; report: Report }> {
    const { detector, exclude } = this.#settings!;
    const text = row.text ?? (await Readers.lend((readers) => readers.read(row), signal)).text;
    return { text, report: await detector.detect(text, { exclude, signal }) };
  }

  async #work(readers: Readers, signal: AbortSignal): Promise<void> {
    for (const whole of this.rows.filter((row) => row.index === undefined && !row.result)) {
      const parts = await this.#list(whole, readers);
      if (signal.aborted) return;
      this.rows.splice(this.rows.indexOf(whole), 1, ...parts);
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

  async #list(whole: Row, readers: Readers): Promise<Row[]> {
    const { upload } = whole;
    try {
      const listing = await readers.archive.call("list", [upload]);
      return listing.map(({ reason, ...names }, index) => ({
        upload,
        index,
        ...names,
        ...(reason && unreadable(reason)),
      }));
    } catch (error) {
      return [{ ...whole, ...unreadable((error as Error).message) }];
    }
  }

  async #check(
    row: Row,
    readers: Readers,
    { detector, exclude }: Settings,
    signal: AbortSignal,
  ): Promise<Partial<Row>> {
    let { text } = row;
    try {
      if (text === undefined) {
        ({ text, words: row.words } = await readers.read(row));
        if (text.length <= this.#room) [row.text, this.#room] = [text, this.#room - text.length];
      }
      const report = await detector.detect(text, { exclude, signal });
      return { result: { ...figuresOf(report), alpha: report.alpha } };
    } catch (error) {
      return { ...unreadable((error as Error).message), unreadable: text === undefined };
    }
  }
}

import type { ReaderName } from "pivotmark/files";
import type { Upload } from "../uploads.js";
import type { ArchiveTasks } from "./office.worker.js";
import type { ReadTasks } from "./serve.js";
import { Thread } from "./thread.js";

/** Each is a download of its own, so a class pays only for the types of file that it has. */
const SCRIPTS = {
  office: () => import("inline:worker:./office.worker.ts"),
  pdf: () => import("inline:worker:./pdf.worker.ts"),
  text: () => import("inline:worker:./text.worker.ts"),
};

/** The workers that turn files into text. Each starts when it is first needed. */
export class Readers {
  readonly archive: Thread<ArchiveTasks>;
  readonly #threads: Partial<Record<ReaderName, Thread<ReadTasks>>> = {};

  private constructor(private readonly signal: AbortSignal) {
    this.archive = new Thread(SCRIPTS.office, signal);
  }

  /** Lends `work` a set of readers, and ends them, with the memory they hold, when it is done or aborted. */
  static async lend<T>(work: (readers: Readers) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const done = new AbortController();
    const end = (): void => done.abort();
    signal?.addEventListener("abort", end);
    return work(new Readers(done.signal)).finally(end);
  }

  /** Reads the document at `index` in an upload's listing. */
  async read({
    upload,
    index,
    name,
  }: {
    upload: Upload;
    index?: number;
    name: string;
  }): ReturnType<ReadTasks["read"]> {
    const { bytes, reader } = await this.archive.call("unpack", upload, index!);
    this.#threads[reader] ??= new Thread(SCRIPTS[reader], this.signal);
    return this.#threads[reader].call("read", name, bytes);
  }
}

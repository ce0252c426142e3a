import type { ReaderName } from "pivotmark/files";
import type { Tasks } from "../../../js/worker/protocol.js";
import { Thread } from "../../../js/worker/thread.js";
import type { Upload } from "../uploads.js";
import type { ArchiveTasks } from "./office.worker.js";
import type { ReadTasks } from "./read-tasks.js";

/** Each is a download of its own, so a class pays only for the types of file that it has. */
const SCRIPTS = {
  office: () => import("inline:worker:./office.worker.ts"),
  pdf: () => import("inline:worker:./pdf.worker.ts"),
  text: () => import("inline:worker:./text.worker.ts"),
};

const TIME_LIMIT_SECONDS = 30;
const REMEDY = "Open it, save the text alone as .docx or .txt, and add that.";
const TOO_SLOW = `This file was given up on after ${TIME_LIMIT_SECONDS} seconds. ${REMEDY}`;
const CRASHED = `Reading this file failed, perhaps for lack of memory. ${REMEDY}`;
const NOT_LOADED =
  "The part of Pivotmark that reads this type of file did not load. Reload and add it again.";

/** The workers that turn files into text. Each starts when it is first needed. */
export class Readers {
  readonly archive: Thread<ArchiveTasks>;
  readonly #threads: Partial<Record<ReaderName, Thread<ReadTasks>>> = {};

  private constructor(private readonly signal: AbortSignal) {
    this.archive = this.#start("office");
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
    const { bytes, reader } = await this.archive.call("unpack", [upload, index!]);
    this.#threads[reader] ??= this.#start(reader);
    return this.#threads[reader].call("read", [name, bytes], { move: [bytes] });
  }

  #start<T extends Tasks>(reader: ReaderName): Thread<T> {
    this.signal.throwIfAborted();
    const thread = new Thread<T>({
      script: async () =>
        (await SCRIPTS[reader]().catch(() => Promise.reject(new Error(NOT_LOADED)))).default,
      timeLimit: { seconds: TIME_LIMIT_SECONDS, message: TOO_SLOW },
      crashMessage: CRASHED,
    });
    this.signal.addEventListener("abort", () => thread.dispose());
    return thread;
  }
}

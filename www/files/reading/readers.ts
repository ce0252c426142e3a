import { type Blocks, type Document, layOut, type ReaderName } from "pivotmark/files";
import type { Tasks } from "../../../js/worker/protocol.js";
import { Thread } from "../../../js/worker/thread.js";
import { reasonOf, say, STRINGS } from "../../strings.js";
import type { Upload } from "../uploads.js";
import type { ArchiveTasks } from "./office.worker.js";

type ReadTasks = { read(name: string, bytes: Uint8Array): Promise<Blocks> };

/** One document in an upload. */
export interface Entry {
  upload: Upload;
  /** Its place in the upload's listing. */
  index: number;
  name: string;
  student?: string;
  /** Why it cannot be read. */
  reason?: string;
}

/** Each is a download of its own, so a class pays only for the types of file that it has. */
const SCRIPTS = {
  office: () => import("inline:worker:./office.worker.ts"),
  pdf: () => import("inline:worker:./pdf.worker.ts"),
  text: () => import("inline:worker:./text.worker.ts"),
};

const TIME_LIMIT_SECONDS = 30;

/** The workers that turn files into blocks, which are laid out here so that no worker needs the wasm. Each starts when it is first needed. */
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

  /** The documents in an upload. One that cannot be listed is its own only entry, with the reason. */
  async list(upload: Upload): Promise<Entry[]> {
    const refused = (reason: string): Entry[] => [{ upload, index: 0, name: upload.path, reason }];
    if (upload.reason) return refused(upload.reason);
    try {
      return (await this.archive.call("list", [upload])).map(({ name, student, code, reason }, index) => ({
        upload,
        index,
        name,
        student,
        reason: reason && reasonOf({ code, message: reason }),
      }));
    } catch (error) {
      return refused(reasonOf(error));
    }
  }

  async bytes({ upload, index }: Entry): Promise<Uint8Array> {
    return (await this.archive.call("unpack", [upload, index])).bytes;
  }

  async read({ upload, index, name }: Entry): Promise<Document> {
    const { bytes, reader } = await this.archive.call("unpack", [upload, index]);
    this.#threads[reader] ??= this.#start(reader);
    return layOut(await this.#threads[reader].call("read", [name, bytes], { move: [bytes] }));
  }

  #start<T extends Tasks>(reader: ReaderName): Thread<T> {
    this.signal.throwIfAborted();
    const thread = new Thread<T>({
      script: async () =>
        (await SCRIPTS[reader]().catch(() => Promise.reject(new Error(STRINGS.readerNotLoaded)))).default,
      timeLimit: {
        seconds: TIME_LIMIT_SECONDS,
        message: say("readTooSlow", { seconds: TIME_LIMIT_SECONDS }),
      },
      crashMessage: STRINGS.readCrashed,
    });
    this.signal.addEventListener("abort", () => thread.dispose());
    return thread;
  }
}

import { buffersOf, type Reply, type Request, type Tasks } from "./serve.js";

const TIME_LIMIT_SECONDS = 30;
const REMEDY = "Open it, save the text alone as .docx or .txt, and add that.";
const TOO_SLOW = `This file was given up on after ${TIME_LIMIT_SECONDS} seconds. ${REMEDY}`;
const CRASHED = `Reading this file failed, perhaps for lack of memory. ${REMEDY}`;
const NOT_LOADED =
  "The part of Pivotmark that reads this type of file did not load. Reload and add it again.";

/** A worker that does one task at a time. A task that hangs or kills it fails alone: the next gets a new one. */
export class Thread<T extends Tasks> {
  #running: { worker: Worker; url: string } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #fail: ((reason: unknown) => void) | undefined;

  constructor(
    private readonly load: () => Promise<{ default: string }>,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#kill(signal.reason));
  }

  call<K extends keyof T & string>(task: K, ...args: Parameters<T[K]>): Promise<Awaited<ReturnType<T[K]>>> {
    const turn = this.#queue.then(() => this.#run({ task, args }));
    this.#queue = turn.catch(() => {});
    return turn as never;
  }

  async #run(request: Request): Promise<unknown> {
    const { default: source } = await this.load().catch(() => Promise.reject(new Error(NOT_LOADED)));
    this.signal.throwIfAborted();
    const { worker } = (this.#running ??= spawn(source));
    const timer = setTimeout(() => this.#kill(new Error(TOO_SLOW)), TIME_LIMIT_SECONDS * 1000);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onerror = worker.onmessageerror = () => this.#kill(new Error(CRASHED));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("result" in data) resolve(data.result);
        else if (data.error) reject(new Error(data.error));
        else this.#kill(new Error(CRASHED));
      };
      worker.postMessage(request, buffersOf(request.args));
    }).finally(() => clearTimeout(timer));
  }

  #kill(reason: unknown): void {
    if (this.#running) {
      this.#running.worker.terminate();
      URL.revokeObjectURL(this.#running.url);
    }
    this.#running = undefined;
    this.#fail?.(reason);
  }
}

/** A classic script in a Blob is the one kind of worker that also runs from file://. */
function spawn(source: string): { worker: Worker; url: string } {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return { worker: new Worker(url), url };
}

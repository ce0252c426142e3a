import { PivotmarkError } from "../error.js";
import { type CallOptions, Connection, type TimeLimit } from "./connection.js";
import type { Failure, ProgressOf, ResultOf, Tasks } from "./protocol.js";
import type { Script } from "./spawn.js";

export interface ThreadOptions<T extends Tasks, Starting> {
  /** Called for each new worker, so a script can be loaded when it is first needed. */
  script(): Script | Promise<Script>;
  /** Readies each new worker, as by loading a tokenizer. Its progress goes to the call that waits for it. */
  prepare?(connection: Connection<T>, onProgress?: (progress: Starting) => void): Promise<unknown>;
  /** For every call that gives none of its own. It leaves out the wait for its turn, and `prepare`. */
  timeLimit?: TimeLimit;
  crashMessage?: string;
}

export interface Control<Progress> extends CallOptions<Progress> {
  /** Aborting rejects the call at once, with the code `aborted`. The thread stays usable. */
  signal?: AbortSignal;
}

/** An aborted task may run this long before its worker is ended, since a new one must be prepared. */
const GRACE_MS = 500;

const DISPOSED = { code: "disposed", message: "This was disposed of. Create a new one." };

/** A worker whose calls run in turn. A task that hangs or kills it fails alone: the next gets a new one. */
export class Thread<T extends Tasks, Starting = never> {
  #connection: Connection<T> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #disposed: Failure | undefined;

  constructor(private readonly options: ThreadOptions<T, Starting>) {}

  /** Starts and prepares the worker now, which the first call would otherwise do. */
  async start({ signal, onProgress }: Pick<Control<Starting>, "signal" | "onProgress"> = {}): Promise<void> {
    await this.#inTurn(() => this.#connect(onProgress), signal);
  }

  call<Name extends keyof T & string>(
    task: Name,
    args: Parameters<T[Name]>,
    { signal, timeLimit = this.options.timeLimit, ...options }: Control<ProgressOf<T[Name]> | Starting> = {},
  ): Promise<ResultOf<T[Name]>> {
    return this.#inTurn(async (): Promise<ResultOf<T[Name]>> => {
      const connection = await this.#connect(options.onProgress);
      signal?.throwIfAborted();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = (): void => void (timer = setTimeout(() => connection.stop(), GRACE_MS));
      signal?.addEventListener("abort", giveUp);
      try {
        return await connection.call(task, args, { ...options, timeLimit });
      } finally {
        signal?.removeEventListener("abort", giveUp);
        clearTimeout(timer);
      }
    }, signal);
  }

  /** Ends the worker. Every call, begun or to come, fails with `cause`. */
  dispose(cause: Failure = DISPOSED): void {
    this.#disposed ??= cause;
    void this.#connection?.stop(cause);
  }

  #inTurn<R>(work: () => Promise<R>, signal: AbortSignal | undefined): Promise<R> {
    return abortable(() => {
      const turn = this.#queue.then(() => signal?.throwIfAborted()).then(work);
      this.#queue = turn.catch(() => {});
      return turn;
    }, signal);
  }

  async #connect(onProgress?: (progress: Starting) => void): Promise<Connection<T>> {
    if (this.#connection && !this.#connection.stopped) return this.#connection;
    const script = await this.options.script();
    if (this.#disposed) throw new PivotmarkError(this.#disposed.code, this.#disposed.message);
    const connection = (this.#connection = new Connection<T>(script, this.options.crashMessage));
    try {
      await this.options.prepare?.(connection, onProgress);
    } catch (error) {
      await connection.stop();
      throw error;
    }
    return connection;
  }
}

/** Settles like `work`, or rejects as soon as `signal` aborts. */
function abortable<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      const error = new PivotmarkError("aborted", "The call was cancelled.", { cause: signal?.reason });
      reject(Object.assign(error, { name: "AbortError" }));
    };
    if (signal?.aborted) return abort();
    signal?.addEventListener("abort", abort);
    work()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

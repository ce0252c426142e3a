import { PivotmarkError } from "../error.js";
import {
  buffersOf,
  type Failure,
  type ProgressOf,
  type Reply,
  type ResultOf,
  type Tasks,
} from "./protocol.js";
import { type Script, spawn, type Spawned } from "./spawn.js";

/** A task that passes it fails with the code `timed-out` and this message, and its worker is stopped. */
export interface TimeLimit {
  seconds: number;
  message: string;
}

export interface CallOptions<Progress> {
  onProgress?: (progress: Progress) => void;
  timeLimit?: TimeLimit;
  /** These arrays among the arguments are moved to the worker, and not copied. */
  move?: ArrayBufferView[];
}

const TICK_MS = 100;

const CRASHED =
  "The worker stopped, perhaps for lack of memory. Try again. If it never starts, allow `worker-src blob:` " +
  "in the content security policy.";

const UNSENDABLE = {
  code: "invalid-option",
  message: "An argument cannot be sent to a worker. Give strings, bytes, arrays and plain objects.",
};

/**
 * One worker that serves the tasks `T`, in a browser or in Node. It starts with the first call, takes one call at a
 * time, and is of no use once it has stopped. A `Thread` or a pool queues the calls and replaces it.
 */
export class Connection<T extends Tasks> {
  #worker: Spawned | undefined;
  #onReply: ((reply: Reply) => void) | undefined;
  /** Resolves to why it was stopped, once the worker is gone. */
  #end: Promise<Failure> | undefined;

  /** `crashMessage` is what the task of a worker that dies fails with, under the code `crashed`. */
  constructor(
    private readonly script: Script,
    private readonly crashMessage: string = CRASHED,
  ) {}

  get stopped(): boolean {
    return this.#end !== undefined;
  }

  /** Rejects with a `PivotmarkError`. One that the task threw keeps its code and its message. */
  call<Name extends keyof T & string>(
    task: Name,
    args: Parameters<T[Name]>,
    { onProgress, timeLimit, move = [] }: CallOptions<ProgressOf<T[Name]>> = {},
  ): Promise<ResultOf<T[Name]>> {
    return new Promise((resolve, reject) => {
      const clock =
        timeLimit &&
        startClock(timeLimit.seconds, () => this.stop({ code: "timed-out", message: timeLimit.message }));
      this.#onReply = (reply) => {
        if ("progress" in reply) return onProgress?.(reply.progress as ProgressOf<T[Name]>);
        if ("crashed" in reply) return void this.stop();
        clearInterval(clock);
        this.#onReply = undefined;
        if (!this.stopped) this.#worker?.setBusy(false);
        if ("result" in reply) resolve(reply.result as ResultOf<T[Name]>);
        else reject(new PivotmarkError(reply.refusal.code, reply.refusal.message));
      };
      const worker = this.#start();
      if (!worker) return void this.stop();
      worker.setBusy(true);
      try {
        worker.post({ task, args }, buffersOf(move));
      } catch {
        this.#onReply({ refusal: UNSENDABLE });
      }
    });
  }

  /** Ends the worker. Its task fails with the first `cause` given, but only once its memory is free for the next. */
  async stop(cause: Failure = { code: "crashed", message: this.crashMessage }): Promise<void> {
    this.#end ??= Promise.resolve(this.#worker?.terminate()).then(() => cause);
    const refusal = await this.#end;
    this.#onReply?.({ refusal });
  }

  /** Undefined if it has stopped or cannot start. */
  #start(): Spawned | undefined {
    if (this.stopped) return undefined;
    try {
      return (this.#worker ??= spawn(this.script, {
        onReply: (reply) => this.stopped || this.#onReply?.(reply),
        onDeath: () => this.stop(),
      }));
    } catch {
      return undefined;
    }
  }
}

/** Counts ticks instead of reading the time, so that a suspended process or a sleeping laptop spends none. */
function startClock(seconds: number, onExpiry: () => void): ReturnType<typeof setInterval> {
  let spentMs = 0;
  return setInterval(() => (spentMs += TICK_MS) >= 1000 * seconds && onExpiry(), TICK_MS);
}

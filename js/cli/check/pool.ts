// Worker threads that start as the work calls for them, and are replaced when a task takes too much time or memory.
import { totalmem } from "node:os";
import type { DetectorOptions } from "../../detector.js";
import type { PivotmarkError } from "../../error.js";
import { Connection, type TimeLimit } from "../../worker/connection.js";
import type { ResultOf } from "../../worker/protocol.js";
import type { CheckTasks } from "./worker.js";

type Thread = Connection<CheckTasks>;

export interface PoolOptions {
  detector: DetectorOptions;
  threads: number;
  timeoutSeconds: number;
  /** A model in this process may take half of the memory by itself. */
  sharesWithModel: boolean;
}

interface Job {
  runOn(thread: Thread): Promise<unknown>;
  resolve(result: never): void;
  reject(error: unknown): void;
  /** Nothing else may run beside it. */
  alone?: boolean;
}

const GB = 2 ** 30;
const WATCH_EVERY_MS = 50;

/** This file is built into dist/chunks, since `check` is loaded on demand. */
const SCRIPT = new URL("../cli-worker.js", import.meta.url);
const CRASHED = "The check stopped, perhaps for lack of memory. Save the text alone as .txt and check that.";

const timeLimitOf = (seconds: number): TimeLimit => ({
  seconds,
  message: `This took over the limit of ${seconds} s. Save the text alone as .txt, or raise --timeout.`,
});

const OUT_OF_MEMORY = {
  code: "out-of-memory",
  message: "Reading this took too much memory. Save the text alone as .txt and check that.",
};

/** A thread's own limits leave out buffers, which is where an inflating file goes. So the whole process is watched. */
function memoryLimit(threads: number, { sharesWithModel }: PoolOptions): number {
  const installed = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(0.75 * installed, (1.5 + 0.5 * threads) * GB + (sharesWithModel ? 0.5 * installed : 0));
}

export class Pool {
  readonly #queue: Job[] = [];
  readonly #running = new Map<Thread, Job>();
  readonly #starting = new Set<Thread>();
  readonly #watcher = setInterval(() => this.#watch(), WATCH_EVERY_MS);
  #idle: Thread[] = [];
  #size: number;
  /** Another thread pays only once the work has lasted as long as a thread takes to start. */
  #growsAt = Infinity;
  #onRoom: (() => void) | undefined;

  private constructor(readonly options: PoolOptions) {
    this.#size = options.threads;
  }

  /** Rejects if the profile or the tokenizer does not load. */
  static async open(options: PoolOptions): Promise<Pool> {
    const pool = new Pool(options);
    const began = performance.now();
    try {
      await pool.#start();
    } catch (error) {
      await pool.close();
      throw error;
    }
    pool.#growsAt = 2 * performance.now() - began;
    return pool;
  }

  run<T extends keyof CheckTasks>(
    task: T,
    ...args: Parameters<CheckTasks[T]>
  ): Promise<ResultOf<CheckTasks[T]>> {
    const timeLimit = timeLimitOf(this.options.timeoutSeconds);
    return new Promise((resolve, reject) => {
      this.#queue.push({ runOn: (thread) => thread.call(task, args, { timeLimit }), resolve, reject });
      this.#dispatch();
    });
  }

  /** Waits while enough is queued to keep every thread busy. */
  async room(): Promise<void> {
    while (this.#queue.length > this.#size) await new Promise<void>((resolve) => (this.#onRoom = resolve));
  }

  async close(): Promise<void> {
    clearInterval(this.#watcher);
    this.#queue.length = 0;
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }

  get #threads(): Thread[] {
    return [...this.#idle, ...this.#running.keys(), ...this.#starting];
  }

  async #start(): Promise<void> {
    const thread: Thread = new Connection(SCRIPT, CRASHED);
    this.#starting.add(thread);
    try {
      await thread.call("open", [this.options.detector]);
      this.#idle.push(thread);
    } catch (error) {
      await thread.stop();
      throw error;
    } finally {
      this.#starting.delete(thread);
    }
  }

  #dispatch(): void {
    this.#idle = this.#idle.filter((thread) => !thread.stopped);
    const isSolo = (): boolean => [this.#queue[0], ...this.#running.values()].some((job) => job?.alone);
    while (this.#queue.length > 0 && this.#idle.length > 0 && !(this.#running.size > 0 && isSolo())) {
      void this.#give(this.#idle.pop()!, this.#queue.shift()!);
    }
    const allowed = isSolo() || performance.now() < this.#growsAt ? 1 : this.#size;
    while (this.#starting.size < this.#queue.length && this.#threads.length < allowed) {
      void this.#start()
        .catch((error: unknown) => this.#shrink(error))
        .finally(() => this.#dispatch());
    }
    this.#onRoom?.();
  }

  /** A thread did not start, so the machine holds fewer than were asked for. */
  #shrink(error: unknown): void {
    if (this.#size === 1 && this.#threads.length === 0) this.#queue.shift()?.reject(error);
    this.#size = Math.max(1, this.#size - 1);
  }

  async #give(thread: Thread, job: Job): Promise<void> {
    this.#running.set(thread, job);
    try {
      job.resolve((await job.runOn(thread)) as never);
    } catch (error) {
      // Only a job that runs alone is sure to be the one that took the memory.
      const mayBeInnocent = (error as PivotmarkError).code === OUT_OF_MEMORY.code && !job.alone;
      if (mayBeInnocent) this.#queue.unshift({ ...job, alone: true });
      else job.reject(error);
    }
    this.#running.delete(thread);
    this.#idle.push(thread);
    this.#dispatch();
  }

  #watch(): void {
    const threads = this.#threads;
    const isFreeing = threads.some((thread) => thread.stopped);
    if (
      this.#running.size > 0 &&
      !isFreeing &&
      process.memoryUsage.rss() > memoryLimit(threads.length, this.options)
    ) {
      if (threads.length === 1) this.#running.forEach((job) => (job.alone = true));
      for (const thread of threads) void thread.stop(OUT_OF_MEMORY);
    }
    this.#dispatch();
  }
}

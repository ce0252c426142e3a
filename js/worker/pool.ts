// Node's worker threads, which start as the work calls for them, and are replaced when a task takes too much time or memory.
import { totalmem } from "node:os";
import type { PivotmarkError } from "../error.js";
import { Connection, type TimeLimit } from "./connection.js";
import type { ResultOf, Tasks } from "./protocol.js";

export type PoolTasks = Tasks & Record<"open", Tasks[string]>;

export interface PoolOptions<T extends PoolTasks> {
  script: URL;
  /** Each new thread's task `open` gets these. */
  opening: Parameters<T["open"]>;
  threads: number;
  timeLimit: TimeLimit;
  /** A model in this process may take half of the memory by itself. */
  sharesWithModel: boolean;
}

interface Job<T extends PoolTasks> {
  runOn(thread: Connection<T>): Promise<unknown>;
  resolve(result: never): void;
  reject(error: unknown): void;
  whyNot(): Error | undefined;
  /** Nothing else may run beside it. */
  alone?: boolean;
}

const GB = 2 ** 30;
const WATCH_EVERY_MS = 50;

const CRASHED = "The check stopped, perhaps for lack of memory. Save the text alone as .txt and check that.";

const OUT_OF_MEMORY = {
  code: "out-of-memory",
  message: "Reading this took too much memory. Save the text alone as .txt and check that.",
};

/** A thread's own limits leave out buffers, which is where an inflating file goes. So the whole process is watched. */
function memoryLimit(threads: number, sharesWithModel: boolean): number {
  const installed = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(0.75 * installed, (1.5 + 0.5 * threads) * GB + (sharesWithModel ? 0.5 * installed : 0));
}

/** A server has two while it reloads, and they share the process's memory. */
const openPools = new Set<{ threadCount: number }>();

export class Pool<T extends PoolTasks> {
  readonly #queue: Job<T>[] = [];
  readonly #running = new Map<Connection<T>, Job<T>>();
  readonly #starting = new Set<Connection<T>>();
  readonly #watcher = setInterval(() => this.#watch(), WATCH_EVERY_MS);
  #idle: Connection<T>[] = [];
  #size: number;
  /** Another thread pays only once the work has lasted as long as a thread takes to start. */
  #growsAt = Infinity;
  #onRoom: (() => void) | undefined;

  private constructor(private readonly options: PoolOptions<T>) {
    this.#size = options.threads;
    openPools.add(this);
  }

  /** Rejects if the profile or the tokenizer does not load. */
  static async open<T extends PoolTasks>(options: PoolOptions<T>): Promise<Pool<T>> {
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

  /** Starts every thread now, for work that is yet to come. */
  async fill(): Promise<void> {
    this.#growsAt = 0;
    await Promise.all(Array.from({ length: this.#size - this.#threads.length }, () => this.#start()));
  }

  run<Name extends keyof T & string>(task: Name, ...args: Parameters<T[Name]>): Promise<ResultOf<T[Name]>> {
    return this.runUnless(() => undefined, task, ...args);
  }

  /** While the task is next in line, `whyNot` may give an error to reject it with. */
  runUnless<Name extends keyof T & string>(
    whyNot: () => Error | undefined,
    task: Name,
    ...args: Parameters<T[Name]>
  ): Promise<ResultOf<T[Name]>> {
    const { timeLimit } = this.options;
    return new Promise((resolve, reject) => {
      this.#queue.push({
        runOn: (thread) => thread.call(task, args, { timeLimit }),
        resolve,
        reject,
        whyNot,
      });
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
    openPools.delete(this);
  }

  get threadCount(): number {
    return this.#threads.length;
  }

  get #threads(): Connection<T>[] {
    return [...this.#idle, ...this.#running.keys(), ...this.#starting];
  }

  async #start(): Promise<void> {
    const thread: Connection<T> = new Connection(this.options.script, CRASHED);
    this.#starting.add(thread);
    try {
      await thread.call("open", this.options.opening);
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
    for (let error; (error = this.#queue[0]?.whyNot());) this.#queue.shift()!.reject(error);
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

  async #give(thread: Connection<T>, job: Job<T>): Promise<void> {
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
    const allThreads = [...openPools].reduce((sum, pool) => sum + pool.threadCount, 0);
    const isFreeing = threads.some((thread) => thread.stopped);
    if (
      this.#running.size > 0 &&
      !isFreeing &&
      process.memoryUsage.rss() > memoryLimit(allThreads, this.options.sharesWithModel)
    ) {
      if (threads.length === 1) this.#running.forEach((job) => (job.alone = true));
      for (const thread of threads) void thread.stop(OUT_OF_MEMORY);
    }
    this.#dispatch();
  }
}

import source from "inline:worker:./main.ts";
import { compiledModule } from "../engine.js";
import { PivotmarkError } from "../error.js";
import type { Arguments, ProgressOf, Reply, Request, Result, Task } from "./protocol.js";

interface Thread {
  post(request: Request): void;
  /** An idle worker must not keep Node running. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

function spawn(onReply: (reply: Reply) => void, onDeath: () => void): Thread {
  const threads =
    typeof Worker === "undefined" ? globalThis.process?.getBuiltinModule?.("node:worker_threads") : undefined;
  if (threads) {
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on("message", onReply).on("error", onDeath).on("exit", onDeath);
    return {
      post: (request) => worker.postMessage(request),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  // A classic script in a Blob is the one kind of worker that also runs from file://.
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  worker.onerror = worker.onmessageerror = onDeath;
  return {
    post: (request) => worker.postMessage(request),
    setBusy: () => {},
    terminate: () => (worker.terminate(), URL.revokeObjectURL(url)),
  };
}

/** One worker. It does one task at a time, and is of no use once it has stopped. */
export class Connection {
  stopped = false;
  #thread: Thread | undefined;
  #onReply: ((reply: Reply) => void) | undefined;

  async call<T extends Task>(
    task: T,
    args: Arguments<T>,
    onProgress?: (progress: ProgressOf<T>) => void,
  ): Promise<Result<T>> {
    const module = this.#thread ? undefined : await compiledModule();
    return new Promise((resolve, reject) => {
      this.#onReply = (reply) => {
        if ("progress" in reply) return onProgress?.(reply.progress as ProgressOf<T>);
        this.#onReply = undefined;
        this.#thread?.setBusy(false);
        if ("result" in reply) return resolve(reply.result as Result<T>);
        if (reply.error.code === "crashed") this.stop();
        reject(new PivotmarkError(reply.error.code, reply.error.message));
      };
      if (this.stopped) return this.stop();
      try {
        this.#thread ??= spawn(
          (reply) => this.#onReply?.(reply),
          () => this.stop(),
        );
      } catch {
        return this.stop();
      }
      this.#thread.setBusy(true);
      try {
        this.#thread.post({ task, args, module });
      } catch {
        const message =
          "An argument cannot be sent to a worker. Give strings, bytes, arrays and plain objects.";
        this.#onReply({ error: { code: "invalid-option", message } });
      }
    });
  }

  /** Ends the worker, and fails the task that it is doing. */
  stop(): void {
    const thread = this.#thread;
    [this.stopped, this.#thread] = [true, undefined];
    thread?.terminate();
    const message =
      "The worker stopped, perhaps for lack of memory. Try again. If it never starts, allow `worker-src blob:` " +
      "in the content security policy.";
    this.#onReply?.({ error: { code: "crashed", message } });
  }
}

/** Settles like `work`, or rejects as soon as `signal` aborts. */
export function abortable<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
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

/** Does one task in a worker of its own. */
export function callOnce<T extends Task>(
  task: T,
  args: Arguments<T>,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (progress: ProgressOf<T>) => void },
): Promise<Result<T>> {
  const connection = new Connection();
  return abortable(() => connection.call(task, args, onProgress), signal).finally(() => connection.stop());
}

import { Worker } from "node:worker_threads";
import { PivotmarkError } from "../../error.js";
import type { Reply, Request } from "./worker.js";

/** One worker, doing one task at a time. It is of no use once it has stopped. */
export class Thread {
  stopped = false;
  // A reader's own warnings must not land among the results.
  readonly #worker = new Worker(new URL("cli-worker.js", import.meta.url), { stdout: true, stderr: true });
  #onReply: ((reply: Reply) => void) | undefined;
  #cause = {
    code: "crashed",
    message: "The check stopped, perhaps for lack of memory. Save the text alone as .txt and check that.",
  };

  constructor() {
    this.#worker.stdout.resume();
    this.#worker.stderr.resume();
    this.#worker.on("message", (reply: Reply) => this.stopped || this.#onReply?.(reply));
    this.#worker.on("error", () => (this.stopped = true));
    // Only at its exit is a worker's memory free for the next task.
    this.#worker.on("exit", () => {
      this.stopped = true;
      this.#onReply?.({ error: this.#cause });
    });
  }

  call(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#onReply = (reply) => {
        if ("result" in reply) resolve(reply.result);
        else reject(new PivotmarkError(reply.error.code, reply.error.message));
      };
      this.#worker.postMessage(request);
    });
  }

  /** Its task, if it has one, fails with `cause`. */
  async stop(cause = this.#cause): Promise<void> {
    if (!this.stopped) [this.stopped, this.#cause] = [true, cause];
    await this.#worker.terminate();
  }
}

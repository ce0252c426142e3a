// A worker's own end of a `Connection`, in a browser or in Node.
import type { PivotmarkError } from "../error.js";
import { buffersOf, type Call, type Reply, type Request, type Tasks } from "./protocol.js";

/** Whether this is a foreseen error, after which the worker is whole. The page has two copies of the class, so the name decides. */
export function isRefusal(error: unknown): error is PivotmarkError {
  const { name, code } = Object(error) as PivotmarkError;
  return name === "PivotmarkError" && code !== "crashed";
}

/** Answers the owner's calls. A worker's script calls it once. */
export function serve(tasks: Tasks): void {
  const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
    self) as unknown as MessagePort;
  const reply = (message: Reply, moved: ArrayBufferView[] = []): void =>
    port.postMessage(message, buffersOf(moved));

  port.addEventListener("message", async ({ data: { task, args } }: MessageEvent<Request>) => {
    const moved: ArrayBufferView[] = [];
    const call: Call<unknown> = {
      progress: (progress) => reply({ progress }),
      move: (...arrays) => moved.push(...arrays),
    };
    try {
      reply({ result: await Reflect.apply(tasks[task]!, call, args) }, moved);
    } catch (error) {
      reply(isRefusal(error) ? { refusal: { code: error.code, message: error.message } } : { crashed: true });
    }
  });
}

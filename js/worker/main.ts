// The worker's own script, for browsers and Node alike.
import { useModule } from "../engine.js";
import type { PivotmarkError } from "../error.js";
import type { Report } from "../report.js";
import type { Reply, Request } from "./protocol.js";
import { tasks } from "./tasks.js";

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  self) as unknown as MessagePort;
const reply = (message: Reply, transfer: Transferable[] = []): void => port.postMessage(message, transfer);

port.addEventListener("message", async ({ data: { task, args, module } }: MessageEvent<Request>) => {
  if (module) useModule(module);
  try {
    const run = tasks[task] as (onProgress: (progress: unknown) => void, ...args: unknown[]) => unknown;
    const result = await run((progress) => reply({ progress }), ...args);
    const columns = Object.values((result as Partial<Report>).tokens ?? {}) as Uint8Array<ArrayBuffer>[];
    reply(
      { result },
      columns.map((column) => column.buffer),
    );
  } catch (error) {
    const { code = "crashed", message } = error as PivotmarkError;
    reply({ error: { code, message } });
  }
});

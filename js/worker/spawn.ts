// The one place that knows how browsers' workers differ from Node's.
import type { Reply, Request } from "./protocol.js";

/** The source of a classic script or, in Node only, the address of a module. */
export type Script = string | URL;

export interface Spawned {
  post(request: Request, moved: ArrayBuffer[]): void;
  /** An idle worker must not keep Node running. */
  setBusy(busy: boolean): void;
  /** Resolves once the worker's memory is free. */
  terminate(): Promise<unknown>;
}

interface Listeners {
  onReply(reply: Reply): void;
  onDeath(): void;
}

export function spawn(script: Script, listeners: Listeners): Spawned {
  const isForBrowser = typeof script === "string" && typeof Worker !== "undefined";
  return isForBrowser ? inBrowser(script, listeners) : inNode(script, listeners);
}

function inBrowser(source: string, { onReply, onDeath }: Listeners): Spawned {
  // A classic script in a Blob is the one kind of worker that also runs from file://.
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  worker.onerror = worker.onmessageerror = onDeath;
  return {
    post: (request, moved) => worker.postMessage(request, moved),
    setBusy: () => {},
    async terminate() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

function inNode(script: Script, { onReply, onDeath }: Listeners): Spawned {
  const { Worker } = globalThis.process.getBuiltinModule("node:worker_threads");
  const isSource = typeof script === "string";
  const worker = new Worker(script, isSource ? { eval: true, execArgv: [] } : { stdout: true, stderr: true });
  // A module's own warnings must not land among a command's results. Draining them keeps Node running until it stops.
  if (!isSource) for (const stream of [worker.stdout, worker.stderr]) stream.resume();
  worker.on("message", onReply).on("error", onDeath).on("exit", onDeath);
  return {
    post: (request, moved) => worker.postMessage(request, moved),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}

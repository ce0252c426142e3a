import type { Numbers } from "../arguments.js";
import type { FileData } from "../bytes.js";
import type {
  DetectOptions,
  DetectorInfo,
  DetectorOptions,
  DetectTokensOptions,
  OnProgress,
} from "../detector.js";
import { disposable, type Resource } from "../disposable.js";
import { PivotmarkError } from "../error.js";
import { type Report, withToJSON } from "../report.js";
import { tokenizerBytes } from "../tokenizer.js";
import { abortable, Connection } from "./client.js";

export interface Control {
  /** Aborting rejects the call at once, with the code `aborted`. The detector stays usable. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
}

export interface WorkerDetectorOptions extends DetectorOptions, Control {
  /** A loaded tokenizer cannot cross to a worker. */
  tokenizer?: FileData;
}

/** Calls run in turn. If the worker dies, that call fails and the next one starts a new worker. */
export interface WorkerDetector extends DetectorInfo, Resource {
  detect(text: string, options?: DetectOptions & Control): Promise<Report>;
  detectTokens(ids: Numbers, options?: DetectTokensOptions & Control): Promise<Report>;
}

/** An aborted check may run this long before its worker is ended, since a new one must load the tokenizer. */
const GRACE_MS = 500;

/** Makes a detector that runs in a worker, in a browser or in Node. */
export async function createWorkerDetector(options: WorkerDetectorOptions): Promise<WorkerDetector> {
  const { signal, onProgress, ...source } = { ...options };
  if (source.tokenizer !== undefined) source.tokenizer = tokenizerBytes(source.tokenizer);
  let connection = new Connection();
  let queue: Promise<unknown> = Promise.resolve();
  let disposed = false;

  const open = (report?: OnProgress): Promise<DetectorInfo> => {
    report?.({ step: "starting", fraction: 0 });
    return connection.call("open", [source], report);
  };
  const stopAndThrow = (error: unknown): never => {
    connection.stop();
    throw error;
  };
  const refuseIfDisposed = (): void => {
    if (disposed) throw new PivotmarkError("disposed", "This detector was disposed of. Create a new one.");
  };

  const check = (
    task: "detect" | "detectTokens",
    input: unknown,
    given?: DetectTokensOptions & Control,
  ): Promise<Report> => {
    const { signal, onProgress, ...settings } = { ...given };
    const run = async (): Promise<Report> => {
      refuseIfDisposed();
      signal?.throwIfAborted();
      if (connection.stopped) {
        connection = new Connection();
        await open(onProgress).catch(stopAndThrow);
        signal?.throwIfAborted();
      }
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = (): void => void (timer = setTimeout(() => connection.stop(), GRACE_MS));
      signal?.addEventListener("abort", giveUp);
      try {
        const report = await connection.call(task, [input, settings] as never, onProgress);
        if (!signal?.aborted) onProgress?.({ step: "done", fraction: 1 });
        return withToJSON(report);
      } finally {
        signal?.removeEventListener("abort", giveUp);
        clearTimeout(timer);
      }
    };
    const enqueue = (): Promise<Report> => {
      const turn = queue.then(run).finally(refuseIfDisposed);
      queue = turn.catch(() => {});
      return turn;
    };
    return abortable(enqueue, signal);
  };

  const info = await abortable(() => open(onProgress), signal).catch(stopAndThrow);
  onProgress?.({ step: "done", fraction: 1 });
  const detector: Omit<WorkerDetector, keyof Resource> = {
    ...info,
    detect: (text, given) => check("detect", text, given),
    detectTokens: (ids, given) => check("detectTokens", ids, given),
  };
  return disposable(detector, () => {
    disposed = true;
    connection.stop();
  });
}

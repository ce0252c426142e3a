import type { Numbers } from "../arguments.js";
import type { FileData } from "../bytes.js";
import type {
  Checkable,
  DetectOptions,
  DetectorInfo,
  DetectorOptions,
  DetectTokensOptions,
  OnProgress,
  Progress,
} from "../detector.js";
import { disposable, type Resource } from "../disposable.js";
import { bindToText, type Report, withToJSON } from "../report.js";
import { tokenizerBytes } from "../tokenizer.js";
import { engineThread, handOverModule } from "./client.js";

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
  detect(text: Checkable, options?: DetectOptions & Control): Promise<Report>;
  detectTokens(ids: Numbers, options?: DetectTokensOptions & Control): Promise<Report>;
}

const DISPOSED = { code: "disposed", message: "This detector was disposed of. Create a new one." };

/** Makes a detector that runs in a worker, in a browser or in Node. */
export async function createWorkerDetector(options: WorkerDetectorOptions): Promise<WorkerDetector> {
  const { signal, onProgress, ...source } = { ...options };
  if (source.tokenizer !== undefined) source.tokenizer = tokenizerBytes(source.tokenizer);
  let info!: DetectorInfo;
  const thread = engineThread<Progress>(async (connection, onProgress) => {
    onProgress?.({ step: "starting", fraction: 0 });
    await handOverModule(connection);
    info = await connection.call("open", [source], { onProgress });
  });

  const check = async (
    task: "detect" | "detectTokens",
    input: unknown,
    given?: DetectTokensOptions & Control,
  ): Promise<Report> => {
    const { signal, onProgress, ...settings } = { ...given };
    const report = await thread.call(task, [input, settings] as never, { signal, onProgress });
    onProgress?.({ step: "done", fraction: 1 });
    return withToJSON(report);
  };

  try {
    await thread.start({ signal, onProgress });
  } catch (error) {
    thread.dispose();
    throw error;
  }
  onProgress?.({ step: "done", fraction: 1 });
  const detector: Omit<WorkerDetector, keyof Resource> = {
    ...info,
    async detect(source, given) {
      const text = typeof source === "string" ? source : source?.text;
      return bindToText(await check("detect", source, given), text);
    },
    detectTokens: (ids, given) => check("detectTokens", ids, given),
  };
  return disposable(detector, () => thread.dispose(DISPOSED));
}

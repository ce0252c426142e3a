import type { DetectorOptions } from "../../detector.js";
import { Pool as AnyPool, type PoolOptions } from "../../worker/pool.js";
import type { CheckTasks } from "./worker.js";

export type Pool = AnyPool<CheckTasks>;

/** This file is built into dist/chunks, since `check` is loaded on demand. */
const SCRIPT = new URL("../cli-worker.js", import.meta.url);

/** Rejects if the profile or the tokenizer does not load. */
export function openPool(
  detector: DetectorOptions,
  seconds: number,
  limits: Pick<PoolOptions<CheckTasks>, "threads" | "sharesWithModel">,
): Promise<Pool> {
  const message = `This took over the limit of ${seconds} s. Save the text alone as .txt, or raise --timeout.`;
  return AnyPool.open<CheckTasks>({
    script: SCRIPT,
    opening: [detector],
    timeLimit: { seconds, message },
    ...limits,
  });
}

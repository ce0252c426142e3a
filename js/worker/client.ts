// Workers that run the package's own WebAssembly.
import source from "inline:worker:./main.ts";
import { compiledModule } from "../engine.js";
import type { Connection } from "./connection.js";
import type { ProgressOf, ResultOf } from "./protocol.js";
import type { EngineTasks } from "./tasks.js";
import { type Control, Thread, type ThreadOptions } from "./thread.js";

type Prepare<Starting> = NonNullable<ThreadOptions<EngineTasks, Starting>["prepare"]>;

/** A new worker has no copy of the wasm file. */
export async function handOverModule(connection: Connection<EngineTasks>): Promise<void> {
  await connection.call("useModule", [await compiledModule()]);
}

/** `prepare` must start with `handOverModule`. */
export function engineThread<Starting = never>(
  prepare: Prepare<Starting> = handOverModule,
): Thread<EngineTasks, Starting> {
  return new Thread({ script: () => source, prepare });
}

/** Does one task in a worker of its own. */
export function callOnce<Name extends keyof EngineTasks>(
  task: Name,
  args: Parameters<EngineTasks[Name]>,
  { signal, onProgress }: Control<ProgressOf<EngineTasks[Name]>>,
): Promise<ResultOf<EngineTasks[Name]>> {
  const thread = engineThread();
  return thread.call(task, args, { signal, onProgress }).finally(() => thread.dispose());
}

// A model on the device, with a copy of its weights in each worker.
import script from "inline:worker:./worker.ts";
import { Thread } from "../worker/thread.js";
import { rust, wasm } from "./bindings.js";
import type { ModelFiles } from "./files.js";
import { startModule } from "./module.js";
import { createSource, type Model, MODEL_LIMITS, MOST_TOKENS } from "./source.js";
import { checkCount, checkSteered, Lender, type Steering } from "./steering.js";
import { StoredModel } from "./stored.js";
import type { tasks } from "./tasks.js";

export interface LoadModelOptions extends Steering {
  /** The most workers. The default is one for each core, within half of the device's memory. */
  threads?: number;
  /** How many tokens of a text are read. The default is 16,384. */
  maxTokens?: number;
  /** For reports. The default is the name in a packed file, or that of the folder. */
  name?: string;
}

const MAX_THREADS = 1024;

/** What a worker needs beside the weights. */
const THREAD_BYTES = 80e6;

/** Only Chromium tells a page how much memory there is. */
const ASSUMED_GIGABYTES = 4;

/** Checks all of a model's files, which must then stay as they are. Workers load them when there is text to read. */
export async function loadModel(files: ModelFiles, options?: LoadModelOptions): Promise<Model> {
  const given = checkSteered(options, { threads: "number", maxTokens: "number", name: "string" });
  const maxTokens = checkCount("maxTokens", given.maxTokens ?? MODEL_LIMITS.textTokens, MOST_TOKENS);
  if (given.threads !== undefined) checkCount("threads", given.threads, MAX_THREADS);
  const stored = await StoredModel.open(files, given.name);
  try {
    await stored.forEachPart((bytes, index) => rust(() => stored.layout.checkPart(index, bytes)), given);
  } catch (error) {
    stored.dispose();
    throw error;
  }

  const length = given.threads ?? threadsThatFit(stored.layout.weightBytes());
  const threads = Array.from({ length }, () => modelThread(stored));
  const lender = new Lender(threads);
  return createSource(
    {
      name: stored.description.name,
      tokenizer: stored.tokenizer,
      context: stored.layout.context(),
      windowTokens: wasm.windowTokens(),
      leadIn: (prompt) => stored.leadIn(prompt),
      predict: (ids, from, steering) =>
        lender.use((thread) => thread.call("predict", [ids, from], steering), steering.signal),
      dispose() {
        for (const thread of threads) thread.dispose();
        stored.dispose();
      },
    },
    maxTokens,
  );
}

function modelThread(stored: StoredModel): Thread<typeof tasks> {
  return new Thread<typeof tasks>({
    script: () => script,
    async prepare(connection) {
      await connection.call("open", [await startModule(), stored.layoutArguments]);
      await stored.forEachPart((bytes) => connection.call("addPart", [bytes], { move: [bytes] }));
    },
  });
}

function threadsThatFit(weightBytes: number): number {
  const os = globalThis.process?.getBuiltinModule?.("node:os");
  const cores = os ? os.availableParallelism() : navigator.hardwareConcurrency;
  const memory = os
    ? Math.min(os.totalmem(), process.constrainedMemory() || Infinity)
    : ((navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_GIGABYTES) * 2 ** 30;
  return Math.max(1, Math.min(cores, Math.floor(memory / 2 / (weightBytes + THREAD_BYTES))));
}

// The workers for one loading of the profile. A reload makes another, and this one finishes what it has taken.
import type { DetectorOptions } from "../detector.js";
import type { HintSource } from "../hints.js";
import { detectWithModel } from "../second-look.js";
import { Pool, type PoolOptions } from "../worker/pool.js";
import type { ResultOf } from "../worker/protocol.js";
import { Bundles } from "./bundles.js";
import { NotNow } from "./refusal.js";
import { type Body, type CheckRequest, isJson } from "./request.js";
import type { Answer, Policy, ServerTasks, Wanted } from "./worker.js";

export interface CheckerOptions extends Pick<PoolOptions<ServerTasks>, "threads" | "sharesWithModel"> {
  detector: DetectorOptions;
  policy: Policy;
  /** For each check, and as long again for its wait. */
  timeoutSeconds: number;
  model: HintSource | undefined;
}

/** Whether the caller still waits for an answer. */
export interface Waiting {
  readonly hasLeft: boolean;
  readonly signal: AbortSignal;
}

export type Description = ResultOf<ServerTasks["describe"]> & {
  pivots: boolean;
  model: string | undefined;
  publicKey: string | undefined;
};

/** This file is built into dist/chunks, since `serve` is loaded on demand. */
const SCRIPT = new URL("../server-worker.js", import.meta.url);

/** A text of this size takes milliseconds. A longer one, or a file, could hold up its bundle. */
const BUNDLED_BYTES = 2 ** 15;

interface Look {
  args: [Body, Wanted];
  whyNot(): Error | undefined;
}

export class Checker {
  readonly #bundles: Bundles<Look, Answer | CheckRequest>;
  readonly #underWay = new Set<Promise<unknown>>();

  private constructor(
    private readonly pool: Pool<ServerTasks>,
    private readonly options: CheckerOptions,
    readonly description: Description,
  ) {
    this.#bundles = new Bundles(options.threads, (looks) => {
      const whyNot = (): Error | undefined =>
        looks.every((look) => look.whyNot()) ? looks[0]!.whyNot() : undefined;
      return pool.runUnless(
        whyNot,
        "firstLooks",
        looks.map(({ args }) => args),
      );
    });
  }

  /** Resolves once every thread is ready. Rejects if the profile, the tokenizer or the policy is at fault. */
  static async open(options: CheckerOptions): Promise<Checker> {
    const { detector, policy, timeoutSeconds: seconds, model, threads, sharesWithModel } = options;
    const pool = await Pool.open<ServerTasks>({
      script: SCRIPT,
      opening: [detector, policy],
      threads,
      sharesWithModel,
      timeLimit: {
        seconds,
        message: `This took over the limit of ${seconds} s. Send the text alone, or in parts.`,
      },
    });
    try {
      const profile = await pool.run("describe");
      await pool.fill();
      const offers = { pivots: policy.pivots, model: model?.name, publicKey: policy.signer?.publicKey };
      return new Checker(pool, options, { ...profile, ...offers });
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  async check(body: Body, wanted: Wanted, caller: Waiting): Promise<Answer> {
    const answer = this.#check(body, wanted, caller);
    this.#underWay.add(answer);
    try {
      return await answer;
    } finally {
      this.#underWay.delete(answer);
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#underWay);
    await this.pool.close();
  }

  async #check(body: Body, wanted: Wanted, caller: Waiting): Promise<Answer> {
    const { pool, options } = this;
    const deadline = performance.now() + 1000 * options.timeoutSeconds;
    const whyNot = (): Error | undefined =>
      caller.hasLeft || performance.now() > deadline
        ? new NotNow("busy", "The checks ahead of this one are taking too long.", 5)
        : undefined;
    const isShortText = isJson(body.type) && body.bytes.length <= BUNDLED_BYTES;
    const bundled = isShortText ? await this.#bundles.add({ args: [body, wanted], whyNot }) : undefined;
    const first = bundled ?? (await pool.runUnless(whyNot, "firstLook", body, wanted));
    if ("json" in first) return first;

    const { alpha, model } = options.policy.options;
    const report = await detectWithModel(
      { detect: (document, given) => pool.run("detect", document, given) },
      first.document,
      options.model!,
      { alpha, exclude: first.exclude, effort: model?.effort, signal: caller.signal },
    );
    return pool.run("answer", first, report, wanted);
  }
}

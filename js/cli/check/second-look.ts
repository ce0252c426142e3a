// The model runs beside the workers of `check`, in threads of its own or on a server. A text that needs it comes back unfinished.
import type { PivotmarkError } from "../../error.js";
import type { HintSource } from "../../hints.js";
import { detectWithModel } from "../../second-look.js";
import type { Pool } from "./pool.js";
import { notChecked, type Row } from "./row.js";
import type { Unfinished } from "./worker.js";

export class SecondLooks {
  /** How much of each text in hand the model has read, from 0 to 1. */
  readonly #underWay = new Map<Unfinished, number>();

  constructor(
    private readonly model: HintSource,
    private readonly pool: Pool,
  ) {}

  /** For the line of progress. Empty while the model has nothing to do. */
  get progress(): string {
    const shares = [...this.#underWay.values()];
    if (shares.length === 0) return "";
    const done = shares.reduce((sum, share) => sum + share) / shares.length;
    return `. Second look at ${shares.length}: ${Math.floor(100 * done)}%`;
  }

  async finish(text: Unfinished): Promise<Row> {
    const { model, pool } = this;
    const { model: standing, ...options } = text.plan.options;
    const onProgress = (share: number): void => void this.#underWay.set(text, share);
    onProgress(0);
    try {
      const report = await detectWithModel(
        { detect: (document, given) => pool.run("detect", document, given) },
        text.document,
        model,
        { ...options, effort: standing?.effort, onProgress },
      );
      return await pool.run("finish", text, report);
    } catch (error) {
      return notChecked(text.label, error as PivotmarkError);
    } finally {
      this.#underWay.delete(text);
    }
  }
}

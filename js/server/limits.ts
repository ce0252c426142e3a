// How much may be asked of one process. Nothing here is shared with another.
import { NotNow } from "./refusal.js";

/** So many turns in each period for each key, regained evenly. All of them may be taken at once. */
export class Allowance {
  /** When each key will have all of its turns again. The key that was used longest ago comes first. */
  readonly #fullAt = new Map<string, number>();

  constructor(
    private readonly turns: number,
    private readonly periodMs: number,
  ) {}

  /** Seconds until `key` has a turn, or 0 if it has one now. */
  wait(key: string, now = performance.now()): number {
    const owedMs = (this.#fullAt.get(key) ?? now) - now;
    // Rounded, or the error of adding up many turns could cost the last one.
    return Math.max(0, Math.ceil(Math.round(owedMs + this.#turnMs - this.periodMs) / 1000));
  }

  take(key: string, now = performance.now()): void {
    const fullAt = Math.max(now, this.#fullAt.get(key) ?? now) + this.#turnMs;
    this.#fullAt.delete(key);
    this.#fullAt.set(key, fullAt);
    for (const [idle, time] of this.#fullAt) {
      if (time > now) break;
      this.#fullAt.delete(idle);
    }
  }

  get #turnMs(): number {
    return this.periodMs / this.turns;
  }
}

interface Load {
  requests: number;
  bytes: number;
}

const NO_LOAD: Load = { requests: 0, bytes: 0 };

/** The requests that are being received, waiting or checked. One caller may fill half of it. */
export class Queue {
  readonly #byCaller = new Map<string, Load>();
  #total = NO_LOAD;

  constructor(private readonly room: Load) {}

  /** Takes a place, and returns the function that gives it up. */
  enter(caller: string, bytes: number): () => void {
    const fits = (load: Load, share: number): boolean =>
      load.requests < share * this.room.requests && load.bytes + bytes <= share * this.room.bytes;
    if (!fits(this.#total, 1) || !fits(this.#byCaller.get(caller) ?? NO_LOAD, 0.5))
      throw new NotNow("busy", "The server has too many checks waiting.", 1);
    this.#add(caller, 1, bytes);
    return () => this.#add(caller, -1, -bytes);
  }

  #add(caller: string, requests: number, bytes: number): void {
    const plus = (load: Load): Load => ({ requests: load.requests + requests, bytes: load.bytes + bytes });
    const own = plus(this.#byCaller.get(caller) ?? NO_LOAD);
    this.#total = plus(this.#total);
    if (own.requests > 0) this.#byCaller.set(caller, own);
    else this.#byCaller.delete(caller);
  }
}

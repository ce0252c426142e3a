// What the views share: the profile in use, and the assignment text.
import { createWorkerDetector, type WorkerDetector, type WorkerDetectorOptions } from "pivotmark";
import { DEMO } from "./demo.js";

export type Source = Pick<WorkerDetectorOptions, "profile" | "tokenizer" | "passphrase">;

export interface ActiveProfile {
  detector: WorkerDetector;
  source: Source;
  isDemo: boolean;
  /** Whether a marked sample was found under it. If not, "no watermark" may mean a wrong setting. */
  isProved: boolean;
}

export class Store<T> {
  readonly #listeners: ((value: T) => void)[] = [];

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: (value: T) => void): void {
    this.#listeners.push(listener);
    listener(this.value);
  }
}

/** Undefined until the first profile has loaded, as while a remembered one waits for its passphrase. */
export const profile = new Store<ActiveProfile | undefined>(undefined);

/** "Assignment text to ignore". */
export const assignment = new Store("");

let loading: AbortController | undefined;

/** Loads a profile. If that fails, or a later call overtakes it, it rejects and the profile in use stays. */
export async function useProfile(
  source: Source,
  onProgress?: WorkerDetectorOptions["onProgress"],
  // A profile file brings its tokenizer, and a sample that is checked as it loads.
  isProved = source.tokenizer === undefined,
): Promise<void> {
  loading?.abort();
  loading = new AbortController();
  const detector = await createWorkerDetector({ ...source, signal: loading.signal, onProgress });
  const previous = profile.value;
  profile.set({ detector, source, isDemo: source === DEMO, isProved });
  previous?.detector.dispose();
}

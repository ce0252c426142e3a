// What the views share: the profile in use, the detector that checks under it, and the assignment text.
import { createWorkerDetector, type WorkerDetector, type WorkerDetectorOptions } from "pivotmark";
import type { HintSource } from "pivotmark/model";
import type { RemoteDetector } from "pivotmark/remote";

export type Source = Pick<WorkerDetectorOptions, "profile" | "tokenizer" | "passphrase" | "asOf">;

export interface ActiveProfile {
  detector: WorkerDetector;
  source: Source;
  /** Whether it holds the demo's public key, as the demo does. */
  isDemo: boolean;
  /** Whether a marked sample was found under it. If not, "no watermark" may mean a wrong setting. */
  isProved: boolean;
}

/** All that the views need of a detector, wherever it runs. */
export interface PageDetector
  extends
    Pick<WorkerDetector, "name" | "id" | "systems" | "asOf" | "exposure" | "rules" | "detect">,
    Partial<Pick<RemoteDetector, "server" | "publicKey" | "createResult">> {
  isDemo: boolean;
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

/** Every check on the page goes through this. model/second-look.ts adds the model to it. */
export const detector = new Store<PageDetector | undefined>(undefined);

profile.watch((active) => detector.set(active && { ...active.detector, isDemo: active.isDemo }));

/** The language model that takes the second look, if one is loaded. */
export const model = new Store<HintSource | undefined>(undefined);

/** Pivotmark's own files, dropped on some view, for the part of the page that opens them. */
export const droppedProfile = new Store<File | undefined>(undefined);
export const droppedResult = new Store<File | undefined>(undefined);

/** Nothing is stored, so the browser asks before a reload or a link discards work. */
export function warnBeforeLeaving(hasWork: () => boolean): void {
  addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());
}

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
  profile.set({ detector, source, isDemo: detector.exposure === "demo", isProved });
  previous?.detector.dispose();
}

// The detector that the views check with: the profile's own or, with a model loaded, one that also takes the second look.
import { detectWithModel } from "pivotmark";
import type { Hints, HintSource } from "pivotmark/model";
import { detector, model, type PageDetector, Store } from "../session.js";

/** Enough for a large class, at about 100 kB an essay. */
const KEPT_READINGS = 500;
/** A text that is still being typed is given up within this time, before the model has started on it. */
const TYPING_PAUSE_MS = 250;

/** Opening or printing a row checks it again, which must not wait for the model again. */
function remembering(source: HintSource): HintSource {
  const readings = new Map<string, Hints>();
  return {
    name: source.name,
    async read(text, options) {
      const key = JSON.stringify([options?.prompt, text]);
      if (readings.has(key)) return readings.get(key)!;
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      const hints = await source.read(text, options);
      if (readings.size === KEPT_READINGS) readings.delete(readings.keys().next().value!);
      readings.set(key, hints);
      return hints;
    },
  };
}

function withSecondLook(plain: PageDetector, source: HintSource): PageDetector {
  const detect: PageDetector["detect"] = (text, { signal, onProgress, ...options } = {}) => {
    // The other rules are explored as they are.
    if (options.rule) return plain.detect(text, { ...options, signal, onProgress });
    return detectWithModel(
      { detect: (document, given) => plain.detect(document, { ...given, signal }) },
      text,
      source,
      {
        ...options,
        signal,
        onProgress: (fraction) => onProgress?.({ step: "checking", fraction }),
      },
    );
  };
  return { ...plain, detect };
}

export const checking = new Store<PageDetector | undefined>(undefined);

let reader: HintSource | undefined;
const update = (): void =>
  checking.set(detector.value && reader ? withSecondLook(detector.value, reader) : detector.value);
detector.watch(update);
model.watch((loaded) => {
  reader = loaded && remembering(loaded);
  update();
});

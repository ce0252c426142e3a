// A check in two looks: the second asks a language model, if the first says that it could change the verdict.
import type { Checkable, DetectOptions } from "./detector.js";
import { PivotmarkError } from "./error.js";
import type { HintOptions, HintSource } from "./hints.js";
import type { Report } from "./report.js";

export interface SecondLookOptions extends Omit<DetectOptions, "model">, HintOptions {
  /**
   * How many tokens the model reads for an unmarked text, on average. Default 60, which suits a model on the
   * device. With `Infinity` it reads every text, found or not.
   */
  effort?: number;
}

/** A detector on this thread or another. */
interface AnyDetector {
  detect(text: Checkable, options?: DetectOptions): Report | Promise<Report>;
}

/**
 * Checks a text, with a second look by `model` where that is worth its time. The texts in `exclude` are the prompt,
 * unless one is given. If the model fails, the report is the first look's, and its `secondLook` says so.
 */
export async function detectWithModel(
  detector: AnyDetector,
  text: Checkable,
  model: HintSource,
  { effort, prompt, signal, onProgress, ...options }: SecondLookOptions = {},
): Promise<Report> {
  const standing = { name: model.name, effort };
  const first = await detector.detect(text, { ...options, model: standing });
  const reading = first.secondLook?.reading;
  if (reading === undefined) return first;

  prompt ??= [options.exclude ?? []].flat().join("\n\n").trim() || undefined;
  let hints;
  try {
    hints = await model.read(reading, { prompt, signal, onProgress });
  } catch (error) {
    if (signal?.aborted) throw error;
    const { code, message } =
      error instanceof PivotmarkError ? error : { code: "crashed", message: "The model stopped." };
    return Object.assign(first, {
      secondLook: { model: model.name, status: "failed", code, reason: message },
    });
  }
  return detector.detect(text, { ...options, model: { ...standing, hints: { ...hints, text: reading } } });
}

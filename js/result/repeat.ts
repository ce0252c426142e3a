// Doing a recorded check again.
import release from "inline:version";
import type { Checkable, DetectOptions, DetectorInfo } from "../detector.js";
import { PivotmarkError } from "../error.js";
import type { HintSource } from "../hints.js";
import type { Report } from "../report.js";
import { detectWithModel } from "../second-look.js";
import { outcomeOf } from "./create.js";
import type { Outcome, ResultRecord } from "./v1/record.js";

/** A detector on this thread or in a worker. */
export interface Repeater extends Pick<DetectorInfo, "id"> {
  detect(document: Checkable, options?: DetectOptions): Report | Promise<Report>;
}

export interface Means {
  /** For the file's profile. Without it, the check is not repeated. */
  detector?: Repeater | undefined;
  /** Needed only if a second look was made. */
  model?: HintSource | undefined;
  /** Whether that model is a server's, whose answers differ a little each time. */
  modelVaries?: boolean | undefined;
}

/** What came of it. `same-verdict` is for where the figures may rightly differ: another release, or a model that varies. */
export type Repeat = "not-tried" | "same" | "same-verdict" | "different" | "other-profile" | "needs-model";

export const usedModel = ({ secondLook }: ResultRecord): boolean => secondLook?.status === "made";

export async function repeatCheck(
  record: ResultRecord,
  { detector, model, modelVaries }: Means,
): Promise<{ repeat: Repeat; repeated?: Outcome }> {
  const { document, profile, outcome } = record;
  if (!detector) return { repeat: "not-tried" };
  if (detector.id !== profile.id) return { repeat: "other-profile" };
  const isHinted = usedModel(record);
  const report = await (isHinted && model ? bothLooks(record, detector, model) : firstLook(record, detector));
  const repeated = outcomeOf(report, document.text);
  if (isHinted && !model) return { repeat: "needs-model", repeated };
  if (figuresIn(repeated) === figuresIn(outcome)) return { repeat: "same", repeated };
  const hasSameVerdict = repeated.verdict === outcome.verdict && repeated.system === outcome.system;
  const mayDiffer = record.release !== release || (isHinted && modelVaries);
  return { repeat: hasSameVerdict && mayDiffer ? "same-verdict" : "different", repeated };
}

/** A model that stood ready took its share of α, asked or not. */
async function firstLook(
  { document, options, secondLook }: ResultRecord,
  detector: Repeater,
): Promise<Report> {
  const { rule, delta, alpha, repeats, exclude } = options;
  const model = secondLook && { name: secondLook.model };
  const report = await detector.detect(document, { rule, delta, alpha, repeats, exclude, model });
  const status = secondLook?.status === "failed" ? "failed" : "skipped";
  return Object.assign(report, model && { secondLook: { model: model.name, status } });
}

async function bothLooks(
  { document, options }: ResultRecord,
  detector: Repeater,
  model: HintSource,
): Promise<Report> {
  const { rule, delta, alpha, repeats, exclude, prompt } = options;
  const report = await detectWithModel(detector, document, model, {
    rule,
    delta,
    alpha,
    repeats,
    exclude,
    prompt,
    effort: Infinity,
  });
  const { status, code = "crashed", reason = "" } = report.secondLook ?? {};
  // A model that fails now says nothing against the result.
  if (status === "failed") throw new PivotmarkError(code, reason);
  return report;
}

/** WebAssembly gives the same bits on every device, so the figures must be equal. */
function figuresIn({ verdict, log10P, scoredTokens, system, passages, ignored, ...counts }: Outcome): string {
  const { words, passageWords, ignoredWords } = counts;
  return JSON.stringify([
    verdict,
    log10P,
    scoredTokens,
    system,
    passages,
    ignored,
    words,
    passageWords,
    ignoredWords,
  ]);
}

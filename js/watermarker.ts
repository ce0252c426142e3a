import { checkOptions, type Numbers, toFloats } from "./arguments.js";
import type { FileData } from "./bytes.js";
import { disposable, type Resource } from "./disposable.js";
import { Engine, Handle } from "./engine.js";
import { type Profile, profileText } from "./profile/text.js";

export interface WatermarkerOptions {
  /** A Gumbel-max or inverse-transform profile. */
  profile: Profile | FileData;
  /** Makes the steps that the key does not decide repeatable. By default they are random. */
  seed?: number;
}

export interface SampleOptions {
  /** Default 1. At 0 the likeliest token is picked, which leaves no mark. */
  temperature?: number;
  /** Keeps only this many of the likeliest tokens. */
  topK?: number;
}

/** One pick. The lists run parallel to `candidates`. */
export type Step = { token: number; candidates: number[]; probabilities: number[] } & (
  | { sampler: "unmarked" }
  | { sampler: "gumbel"; uniforms: number[]; bids: number[] }
  | { sampler: "inverse"; u: number; etas: number[] }
);

export interface Watermarker extends Resource {
  /** The id of the next token, given one logit per id. A context that came earlier is sampled normally. */
  sample(logits: ArrayLike<number>, precedingIds: Numbers, options?: SampleOptions): number;
  /** Like `sample`, with all that went into the pick. It is for teaching: the numbers would help a forger. */
  explain(logits: ArrayLike<number>, precedingIds: Numbers, options?: SampleOptions): Step;
}

/** Makes a sampler that marks. Averaged over keys, it leaves the model's distribution unchanged. */
export async function createWatermarker(options: WatermarkerOptions): Promise<Watermarker> {
  const { profile, seed } = checkOptions(options, { profile: "any", seed: "number" });
  const text = profileText(profile);
  const handle = new Handle(
    "watermarker",
    await Engine.shared(),
    (bindings) => new bindings.Watermarker(text, seed),
  );
  const step =
    <T>(method: "sample" | "explain") =>
    (logits: ArrayLike<number>, precedingIds: Numbers, sampling?: SampleOptions): T => {
      const floats = toFloats(logits, "logits", "invalid-option");
      const ids = toFloats(precedingIds, "precedingIds", "invalid-ids");
      const given = checkOptions(sampling, { temperature: "number", topK: "number" });
      return handle.use((watermarker) => watermarker[method](floats, ids, given) as T);
    };
  return disposable({ sample: step<number>("sample"), explain: step<Step>("explain") }, () => handle.free());
}

import tokenizer from "demo:tokenizer";
import type { DetectorOptions } from "pivotmark";

/** SmolLM2's tokenizer.json. */
export const DEMO_TOKENIZER: string = tokenizer;

/** Its key is public, so a result under it tells nothing about a real essay. */
export const DEMO = {
  profile: { name: "Demo profile", format: "vllm", config: { key: "5582974171365096663" } },
  tokenizer,
} satisfies DetectorOptions;

/** Essays by SmolLM2-135M-Instruct: under the demo key, with no watermark, and under another key. */
export { default as SAMPLES } from "./samples.json";

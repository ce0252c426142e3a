// Prints a marked answer by SmolLM2-135M-Instruct. docs/embedding.md shows how to make the profile.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { pipeline } from "@huggingface/transformers";
import { createWatermarker } from "pivotmark";
import { PivotmarkProcessor } from "./pivotmark-processor.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-135M-Instruct" },
    tokens: { type: "string", default: "200" },
  },
});
if (positionals.length !== 2 || !/^[1-9]\d*$/.test(values.tokens)) {
  console.error("Usage: node mark.js PROFILE.json PROMPT [--model NAME|FOLDER] [--tokens N]");
  process.exit(2);
}
const [profilePath, prompt] = positionals;

const watermarker = await createWatermarker({ profile: readFileSync(profilePath) });
const model = existsSync(values.model) ? resolve(values.model) : values.model;
const generate = await pipeline("text-generation", model, { dtype: "fp32" });
const [{ generated_text: chat }] = await generate([{ role: "user", content: prompt }], {
  max_new_tokens: Number(values.tokens),
  do_sample: false,
  logits_processor: [new PivotmarkProcessor(watermarker, { temperature: 1, topK: 50 })],
});
console.log(chat.at(-1).content);
watermarker.dispose();

// Our whole `auto` report in wasm beside each generator's own detector, on the same texts with GPT-2's tokenizer.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createDetector } from "pivotmark";
import { newProfile } from "pivotmark/setup";
import { tokenizerPath } from "../../scripts/tokenizers.js";
import { ESSAYS } from "../../tests/fixtures/index.js";
import { CORPUS, ESSAY_LENGTH, median, ms, printTable, renderedMarkdown, slices, timed } from "../texts.js";
import { installPeers } from "./install.js";

const SIZES = {
  "1,000 tokens": [slices(ESSAY_LENGTH, 41)],
  "1,000 tokens, Markdown to restore": [renderedMarkdown()],
  "100 kB": [slices(100_000, 6)],
  // There is text for only one of these, so each timing takes a fresh instance.
  "665 kB": Array(7).fill([CORPUS.slice(0, 665_000)]),
  "1 MB": Array(7).fill([CORPUS]),
};

const GPT2 = { vocab_size: 50257 };
const CASES = [
  ["vLLM", "vllm", "1,000 tokens", 25, { format: "vllm" }],
  ["vLLM", "vllm", "1,000 tokens, Markdown to restore", 8, { format: "vllm" }],
  ["vLLM", "vllm", "665 kB", 25, { format: "vllm" }],
  ["SGLang", "sglang", "1,000 tokens", 25, { format: "sglang" }],
  [
    "transformers' SynthID, 30 layers",
    "synthid",
    "1,000 tokens",
    25,
    { format: "transformers-synthid", config: { device: "cpu" } },
  ],
  [
    "transformers' green list",
    "greenlist",
    "1,000 tokens",
    25,
    { format: "transformers-greenlist", config: { device: "cpu", ...GPT2 } },
  ],
  ["TensorRT-LLM, ported", "tensorrt", "1,000 tokens", 10, { format: "tensorrt-llm" }],
  [
    "TensorRT-LLM with two keys, ported",
    "tensorrt",
    "1,000 tokens",
    10,
    { format: "tensorrt-llm", config: { algorithm: "gumbel_dual_key" } },
  ],
  [
    "TextSeal with two keys, ported",
    "textseal",
    "1,000 tokens",
    10,
    { format: "textseal", config: { watermark_type: "textseal" } },
  ],
  [
    "CUDA's green list, ported",
    "cuda_greenlist",
    "1,000 tokens",
    10,
    { format: "transformers-greenlist", config: { device: "cuda", ...GPT2 } },
  ],
  ["`torch.rand` per token", "rand", "1,000 tokens", 10, { format: "li2025", config: GPT2 }],
  [
    "`torch.randperm` per token",
    "randperm",
    "1,000 tokens",
    10,
    { format: "li2025", config: { method: "transform", ...GPT2 } },
  ],
  ["kitoken, only tokenizing", "kitoken", "100 kB", 1, { format: "vllm" }],
  ["kitoken, only tokenizing", "kitoken", "1 MB", 1, { format: "vllm" }],
];

/** Lets each side's compiler settle, on text that is not timed. */
const WARM_UP = ESSAYS.map(({ text }) => text);

/** The milliseconds of each text, in one warmed instance of `check`. */
function timeEach(check, texts) {
  const deadline = performance.now() + 400;
  while (performance.now() < deadline) WARM_UP.forEach((text) => check(text));
  return texts.map((text) => timed(() => check(text)));
}

export async function comparePeers() {
  const [paths, path] = [installPeers(), await tokenizerPath("gpt2")];
  const tokenizer = readFileSync(path);
  const { Kitoken } = createRequire(paths.kitoken)("kitoken/node");
  const script = fileURLToPath(new URL("time_peers.py", import.meta.url));
  const python = spawn(paths.python, [script, paths.engines, path], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(python.stdout)[Symbol.asyncIterator]();

  async function timePeer(peer, config, texts) {
    if (peer === "kitoken") {
      const kitoken = Kitoken.from_tokenizers(tokenizer);
      return timeEach((text) => kitoken.encode(text, false), texts);
    }
    python.stdin.write(`${JSON.stringify({ peer, config, texts: [...WARM_UP, ...texts] })}\n`);
    const results = JSON.parse((await answers.next()).value).slice(WARM_UP.length);
    if (results.some(({ scored }) => scored < 500)) throw new Error(`${peer} scored too few tokens.`);
    return results.map((result) => result.ms);
  }

  const rows = [];
  for (const [name, peer, size, target, settings] of CASES.filter(
    ([, , size]) => SIZES[size][0].length > 0,
  )) {
    const [{ profile }, theirs, ours] = [await newProfile(settings), [], []];
    for (const texts of SIZES[size]) {
      theirs.push(
        ...(await timePeer(
          peer,
          profile.config,
          texts.map((text) => text.text ?? text),
        )),
      );
      const detector = await createDetector({ profile, tokenizer });
      ours.push(...timeEach(detector.detect, texts));
      detector.dispose();
    }
    const [slow, fast] = [median(theirs), median(ours)];
    rows.push([name, size, ms(slow), ms(fast), `${(slow / fast).toFixed(1)}×`, `${target}×`]);
  }
  python.stdin.end();
  printTable(["peer", "text", "peer", "Pivotmark", "speed-up", "target"], rows);
}

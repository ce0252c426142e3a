// One side of the comparison, in a process of its own so that its memory and processor time can be told apart.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadTokenizer } from "pivotmark";
import { loadModel } from "pivotmark/model";

const { route, threads, folder, scratch } = JSON.parse(process.argv[2]);

/** What SmolLM2's template makes of the default prompt. */
const LEAD_IN =
  "<|im_start|>system\nYou are a helpful AI assistant named SmolLM, trained by Hugging Face<|im_end|>\n" +
  "<|im_start|>user\nWrite an essay.<|im_end|>\n<|im_start|>assistant\n";

/** Each of its threads takes a text. */
async function pivotmark() {
  const model = await loadModel(folder, { threads });
  return async (texts) =>
    (await Promise.all(texts.map((text) => model.read(text)))).flatMap(({ logprobs }) => [...logprobs]);
}

/** Its threads share each text. */
async function onnxRuntime() {
  const { env, InferenceSession, Tensor } = createRequire(join(scratch, "package.json"))("onnxruntime-web");
  env.wasm.numThreads = threads;
  const session = await InferenceSession.create(readFileSync(join(scratch, `${route}.onnx`)), {
    logSeverityLevel: 3,
  });
  const tokenizer = await loadTokenizer(readFileSync(join(folder, "tokenizer.json")));
  const leadIn = tokenizer.encode(LEAD_IN);
  const tensor = (values, shape) => new Tensor(Int32Array.from(values), shape);
  return async (texts) => {
    const all = [];
    for (const targets of texts.map(tokenizer.encode)) {
      const ids = [...leadIn, ...targets.slice(0, -1)];
      const { logprobs } = await session.run({
        ids: tensor(ids, [1, ids.length]),
        last: tensor([ids.length - 1], [1]),
        length: tensor([ids.length], []),
        places: tensor(
          targets.map((_, index) => leadIn.length - 1 + index),
          [targets.length],
        ),
        targets: tensor(targets, [1, targets.length, 1]),
      });
      all.push(...logprobs.data);
    }
    return all;
  };
}

const read = await (route === "pivotmark" ? pivotmark() : onnxRuntime());
process.on("message", async (texts) => {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const logprobs = await read(texts);
  const { user, system } = process.cpuUsage(before);
  const [seconds, cpuSeconds] = [(performance.now() - start) / 1e3, (user + system) / 1e6];
  process.send({ logprobs, seconds, cpuSeconds, peakBytes: 1024 * process.resourceUsage().maxRSS });
});
process.send("ready");

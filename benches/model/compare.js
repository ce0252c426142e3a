// SmolLM2-135M-Instruct in Pivotmark's wasm and in onnxruntime-web's, taking turns on the same texts.
import { fork } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fetchModel } from "pivotmark/model-node";
import { CACHE, run, SetupError } from "../../scripts/shell.js";
import { median, printTable, slices } from "../texts.js";

const [RUNTIME, ONNX] = ["onnxruntime-web@1.31.1", "onnx==1.24.0"];
const SCRATCH = join(CACHE, "onnx");

/** The first is the measure of the others' error. */
const ROUTES = {
  f32: "onnxruntime-web, floats",
  q8: "onnxruntime-web, 8-bit weights",
  pivotmark: "Pivotmark",
};

/** About 512 tokens. */
const TEXT_LENGTH = 2300;
const ROUNDS = 3;
const MOST_THREADS = 4;

function installRuntime(folder) {
  const stamp = join(SCRATCH, `installed ${RUNTIME} ${ONNX}`);
  if (existsSync(stamp)) return;
  mkdirSync(SCRATCH, { recursive: true });
  const python = join(SCRATCH, "venv/bin/python");
  run("python3", ["-m", "venv", join(SCRATCH, "venv")]);
  run(python, ["-m", "pip", "install", "--quiet", ONNX]);
  run(python, ["benches/model/export_onnx.py", folder, SCRATCH]);
  writeFileSync(join(SCRATCH, "package.json"), "{}");
  run("npm", ["install", "--silent", "--ignore-scripts", RUNTIME], { cwd: SCRATCH });
  writeFileSync(stamp, "");
}

async function startRunner(settings) {
  const child = fork(new URL("runner.js", import.meta.url), [JSON.stringify(settings)]);
  const ended = new Promise((resolve) => child.once("exit", resolve));
  const reply = () =>
    new Promise((resolve, reject) => {
      child.once("message", resolve);
      ended.then(() => reject(new SetupError(`The benchmark of ${ROUTES[settings.route]} stopped.`)));
    });
  await reply();
  return { read: (texts) => (child.send(texts), reply()), stop: () => child.kill(), results: [] };
}

async function compare(folder, threads) {
  const runners = [];
  try {
    for (const route of Object.keys(ROUTES))
      runners.push(await startRunner({ route, threads, folder, scratch: SCRATCH }));
    const texts = slices(TEXT_LENGTH, (1 + ROUNDS) * threads);
    while (texts.length > 0) {
      const round = texts.splice(0, threads);
      for (const runner of runners) runner.results.push(await runner.read(round));
    }
  } finally {
    for (const runner of runners) runner.stop();
  }
  // The first round loads and warms up.
  const timed = runners.map(({ results }) => results.slice(1));
  const exact = timed[0].flatMap(({ logprobs }) => logprobs);
  return Object.values(ROUTES).map((name, index) => {
    const results = timed[index];
    const speed = (time) =>
      Math.round(median(results.map((result) => result.logprobs.length / result[time])));
    const gaps = results
      .flatMap(({ logprobs }) => logprobs)
      .map((logprob, at) => Math.abs(logprob - exact[at]));
    const error = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
    const memory = `${Math.round(results.at(-1).peakBytes / 1e6).toLocaleString("en")} MB`;
    return [name, threads, speed("seconds"), speed("cpuSeconds"), error.toFixed(3), memory];
  });
}

export async function compareModel() {
  const folder = await fetchModel(join(CACHE, "models"));
  installRuntime(folder);
  const rows = [];
  for (const threads of new Set([1, Math.min(MOST_THREADS, availableParallelism())]))
    rows.push(...(await compare(folder, threads)));
  printTable(
    ["route", "threads", "tokens a second", "per second of processor time", "error", "peak memory"],
    rows,
  );
}

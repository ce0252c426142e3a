// Prints the second look's table of docs/measurements.md, with SmolLM2-135M-Instruct on the device:
//   node benches/second-look.js [documents.jsonl]
// The file is the output of benches/documents.js for the Markdown essays.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createDetector, detectWithModel, loadTokenizer } from "pivotmark";
import { loadModel } from "pivotmark/model";
import { fetchModel } from "pivotmark/model-node";
import { CACHE } from "../scripts/shell.js";
import { tokenizerPath } from "../scripts/tokenizers.js";
import { readRecords, shared } from "../tests/fixtures/index.js";
import { printTable } from "./texts.js";

const model = await loadModel(await fetchModel(join(CACHE, "models")));
const load = async (name) => loadTokenizer(readFileSync(await tokenizerPath(name)));
const tokenizers = { smollm2: await load("smollm2"), gpt2: await load("gpt2") };
const detectorOf = ({ model, profile }) =>
  createDetector({ profile, tokenizer: tokenizers[model.includes("gpt2") ? "gpt2" : "smollm2"] });

/** Reads each text once. A model reads from left to right, so the start of a text has the start of its hints. */
const readings = new Map();
const remembering = {
  name: model.name,
  async read(text) {
    const known = [...readings.keys()].find((other) => other.startsWith(text));
    if (known === undefined) readings.set(text, model.read(text));
    const hints = await readings.get(known ?? text);
    const count = hints.ends.filter((end) => end <= Buffer.byteLength(text)).length;
    const cut = (name) => [name, hints[name].subarray(0, (count * hints[name].length) / hints.ends.length)];
    return { ...hints, ...Object.fromEntries(["ends", "logprobs", "topLogprobs", "topSpellings"].map(cut)) };
  },
};

/** For each essay: the engine's own report, ours without a model, with no text skipped, and as by default. */
function checkAll(essays, handle) {
  const check = async (essay, index) => {
    const [detector, text] = [await detectorOf(essay), handle(essay, index)];
    const always = await detectWithModel(detector, text, remembering, { effort: Infinity });
    const byDefault = await detectWithModel(detector, text, remembering);
    const reports = [detector.detect(text, { rule: "upstream" }), detector.detect(text), always, byDefault];
    detector.dispose();
    return reports;
  };
  return Promise.all(essays.map(check));
}

const found = (all, column) => all.filter((reports) => reports[column].verdict === "found").length;
const evidence = (all, column) => all.reduce((sum, reports) => sum + reports[column].log10P, 0);

function swapWords({ text }) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const words = text.split(" ");
  return words.map((word) => (random() < 0.1 ? words[Math.floor(random() * words.length)] : word)).join(" ");
}

const [prose, news] = [shared("essays/chat-prose.jsonl"), shared("public/human-news.jsonl")];
const sentences = (index) => news[index].text.slice(0, 1500).replace(/[^.]*$/, "");
const SETS = [
  ["chat essays", prose, ({ text }) => text],
  ["GPT-2's essays", shared("essays/vllm-gpt2.jsonl").slice(0, 16), ({ text }) => text],
  ["chat essays, a word in ten swapped", prose.slice(0, 16), swapWords],
  [
    "chat essays between two news excerpts",
    prose.slice(16),
    ({ text }, index) => [sentences(index), text, sentences(index + 100)].join("\n\n"),
  ],
];
if (process.argv[2]) {
  const essays = readRecords(process.argv[2]).slice(0, 16);
  SETS.push(["Markdown essays as .docx", essays, ({ documents }) => documents["pandoc-docx"]]);
}

const rows = [];
for (const [name, essays, handle] of SETS) {
  const all = await checkAll(essays, handle);
  const gains = [0, 1].map((column) => `${(evidence(all, 2) / evidence(all, column)).toFixed(2)}×`);
  rows.push([name, essays.length, ...gains, found(all, 1), found(all, 2), found(all, 3)]);
}
printTable(
  ["texts", "count", "over `upstream`", "over no model", "found without", "with", "with skipping"],
  rows,
);

const ends = await Promise.all(
  prose.map(async (essay) => (await detectorOf(essay)).detect(essay.text, { rule: "ars" }).tokens.end),
);
const byLength = [];
for (const length of [60, 80, 100, 110, 120, 150, 200, 250, 300]) {
  const all = await checkAll(prose, ({ text }, index) => text.slice(0, ends[index][length - 1]));
  byLength.push([length, found(all, 1), found(all, 2), found(all, 3)]);
}
printTable(["first tokens of the chat essays", "found without", "with", "with skipping"], byLength);
model.dispose();

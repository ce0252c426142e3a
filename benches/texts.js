// Text to time, and how to sum up timings.
import { ESSAYS, shared } from "../tests/fixtures/index.js";

/** About 1,000 tokens of English. */
export const ESSAY_LENGTH = 4700;

/** Gives a function that draws so many of the essays' words, in a seeded order. */
export function wordSource() {
  const words = ESSAYS.flatMap(({ text }) => text.match(/\S+/g));
  let state = 1;
  const word = () => words[(state = (state * 48271) % 2147483647) % words.length];
  return (count) => Array.from({ length: count }, word).join(" ");
}

const records = ["public/human-news.jsonl", "essays/vllm-smollm2.jsonl"].flatMap(
  (path) => shared(path) ?? [],
);

/** A megabyte that does not repeat: news and then essays, or without the data folder, words in random order. */
export const CORPUS = (records.map(({ text }) => text).join("\n\n") || wordSource()(250_000)).slice(0, 1e6);
export const CORPUS_KIND = records.length > 0 ? "news and essays" : "shuffled words";

/** Slices of the corpus that do not overlap. */
export const slices = (length, count) =>
  Array.from({ length: count }, (_, index) => CORPUS.substr(index * length, length));

/** Documents of about 1,000 tokens with bold words and headings, as a chat window shows Markdown. They need the data folder. */
export function renderedMarkdown() {
  const replies = (shared("public/chat-replies.jsonl") ?? []).map(({ text }) => text).join("\n\n");
  return Array.from({ length: Math.min(41, Math.floor(replies.length / ESSAY_LENGTH)) }, (_, index) => {
    const formatting = [];
    let removed = 0;
    const show = (marked, hashes, heading, bold, at) => {
      const [start, shown] = [at - removed, heading ?? bold];
      const style = hashes ? { style: "heading", level: hashes.length } : { style: "bold" };
      formatting.push({ start, end: start + shown.length, ...style });
      removed += marked.length - shown.length;
      return shown;
    };
    const source = replies.substr(index * ESSAY_LENGTH, ESSAY_LENGTH).toWellFormed();
    return { text: source.replace(/^(#{1,6}) (.+)|\*\*(.+?)\*\*/gm, show), formatting };
  });
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export const ms = (value) => `${Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en")} ms`;

export function printTable(header, rows) {
  console.log(
    ["", ...[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`)].join("\n"),
  );
}

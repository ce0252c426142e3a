// Tells whether the operator's own server still marks what it writes.
import { randomInt } from "node:crypto";
import { createDetector, type Detector, type Report } from "../../index.js";
import { counted, formatPValue } from "../../words/format.js";
import { command, count, EXIT, number, usageError } from "../command.js";
import { readTokenizerFile, readWhole } from "../disk.js";
import { withPassphrase } from "../prompt.js";
import { jsonLine, print, printable, withProgress, wrap } from "../terminal.js";
import { baseAddress, complete, onlyModel } from "./server.js";

const MOST_STORIES = 20;

/** A marked story of this many tokens is seldom weaker than `WEAKEST_P`, and an unmarked one nearly always is. */
const JUDGED_ALONE_FROM = 200;
const WEAKEST_P = 0.05;

// Under one key, a server gives the same prompt the same story.
const HEROES = [
  "beekeeper",
  "ferry pilot",
  "retired spy",
  "young baker",
  "clockmaker",
  "night nurse",
  "lost goat",
];
const PLACES = ["a flooded city", "a desert railway", "an island school", "a winter fair", "a silent moon"];

const OUTCOMES = {
  marked: { code: 0, words: "Marked: the server's stories bear this profile's mark." },
  "partly-marked": {
    code: EXIT.failed,
    words:
      "Partly marked: some stories show no mark. Check each replica, and any limit on how much of a reply is marked.",
  },
  "not-marked": {
    code: EXIT.failed,
    words: "Not marked. Check the server's key, model and temperature, and that requests do not opt out.",
  },
  "too-short": {
    code: EXIT.notChecked,
    words: "Not checked: the server wrote too little. Raise --max-tokens or --stories.",
  },
};

function outcomeOf(together: Report, stories: Report[]): keyof typeof OUTCOMES {
  if (together.verdict !== "found")
    return together.scoredTokens < JUDGED_ALONE_FROM ? "too-short" : "not-marked";
  const isBare = ({ scoredTokens, pValue }: Report): boolean =>
    scoredTokens >= JUDGED_ALONE_FROM && pValue > WEAKEST_P;
  return stories.some(isBare) ? "partly-marked" : "marked";
}

/** Today, so that a server that is back on an old key fails. */
async function detectorOf(profilePath: string, tokenizerPath: string | undefined): Promise<Detector> {
  const profile = await readWhole(profilePath, "profile");
  const tokenizer = tokenizerPath === undefined ? undefined : await readTokenizerFile(tokenizerPath);
  const asOf = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const detector = await withPassphrase((passphrase) =>
    createDetector({ profile, tokenizer, passphrase, asOf }),
  );
  if (detector.id === undefined && !tokenizer) throw usageError("A plain profile needs --tokenizer.");
  return detector;
}

export const probe = command({
  summary: "Asks your own server for a few stories, and fails unless they are marked.",
  options: {
    url: {
      value: "URL",
      required: true,
      parse: baseAddress,
      help: "The OpenAI-compatible API, such as http://localhost:8000/v1.",
    },
    profile: { value: "FILE", required: true, help: "A profile file, or a plain profile." },
    tokenizer: { value: "FILE", help: "For a plain profile: the model's tokenizer.json or .gguf." },
    model: { value: "NAME", help: "Default: the one model that the server lists." },
    stories: { value: "N", parse: count, help: `How many to ask for, up to ${MOST_STORIES}. Default 3.` },
    temperature: { value: "T", parse: number, help: "Default: none is sent, so the server's own is tested." },
    "max-tokens": {
      value: "N",
      parse: count,
      help: "A limit for each story, thinking included. Default: the server's.",
    },
    timeout: { value: "SECONDS", parse: count, help: "For each request. Default 300." },
    json: { help: "Print one JSON object." },
  },
  notes: [
    "It sends only its prompts, and PIVOTMARK_API_KEY as a bearer token if that is set. The watermark's key stays here.",
    "The exit code is 0 if the stories are marked, 1 if they are not or the server fails, and 4 if it wrote too little.",
  ],
  async run({ url, profile, tokenizer, stories: wanted = 3, temperature, timeout = 300, json, ...given }) {
    if (wanted > MOST_STORIES) throw usageError(`--stories must be at most ${MOST_STORIES}.`);
    const detector = await detectorOf(profile, tokenizer);
    const server = { base: url, token: process.env.PIVOTMARK_API_KEY?.trim(), timeoutSeconds: timeout };
    const settings = {
      model: given.model ?? (await onlyModel(server)),
      temperature,
      max_tokens: given["max-tokens"],
    };
    const [texts, first]: [string[], number] = [[], randomInt(HEROES.length * PLACES.length)];
    await withProgress(
      () => `Waiting for story ${texts.length + 1} of ${wanted}`,
      async () => {
        for (let at = first; texts.length < wanted; at++) {
          const subject = `a ${HEROES[at % HEROES.length]} in ${PLACES[at % PLACES.length]}`;
          texts.push(
            await complete(
              server,
              `Write an imaginative story of about 500 words about ${subject}.`,
              settings,
            ),
          );
        }
      },
    );

    const [together, stories] = [
      detector.detect(texts.join("\n\n")),
      texts.map((text) => detector.detect(text)),
    ];
    const outcome = outcomeOf(together, stories);
    process.exitCode = OUTCOMES[outcome].code;
    const figures = ({ log10P, scoredTokens }: Report): object => ({ log10P, scoredTokens });
    const system = together.verdict === "found" ? together.system.name : undefined;
    if (json)
      return print(jsonLine({ outcome, system, ...figures(together), stories: stories.map(figures) }));
    const line = (label: string, { log10P, scoredTokens }: Report): string =>
      `  ${label}: p-value ${formatPValue(log10P)}, on ${counted(scoredTokens, "scored token")}\n`;
    const lines = [...stories.map((story, at) => line(`Story ${at + 1}`, story)), line("Together", together)];
    return print(
      `${wrap(OUTCOMES[outcome].words)}\n${lines.join("")}${system ? `  ${printable(`System: ${system}`)}\n` : ""}`,
    );
  },
});

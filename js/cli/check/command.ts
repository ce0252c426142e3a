import { availableParallelism } from "node:os";
import type { DetectOptions } from "../../detector.js";
import { command, count, number, oneOf, usageError, type Values } from "../command.js";
import { naming, readPlain, readTokenizerFile, readWhole } from "../disk.js";
import { withPassphrase } from "../prompt.js";
import { note } from "../terminal.js";
import { CSV, JSON_LINES, table } from "./output.js";
import { Pool } from "./pool.js";
import { report } from "./report.js";
import { findSources, isLines } from "./sources.js";

const OPTIONS = {
  profile: {
    value: "FILE",
    required: true,
    multiple: true,
    help: "A saved profile file, or { format, config } as JSON. Repeat the second kind to try several keys.",
  },
  tokenizer: {
    value: "FILE",
    help: "The model's tokenizer.json. A saved profile file and token ids need none.",
  },
  json: { help: "Print a line of JSON for each document." },
  csv: { help: "Print CSV for a spreadsheet." },
  exclude: {
    value: "FILE",
    multiple: true,
    help: "A document, such as the assignment, whose passages are not scored. Repeatable.",
  },
  alpha: { value: "A", parse: number, help: "The false-positive rate behind the verdict. Default 1e-5." },
  rule: {
    value: "R",
    parse: oneOf("auto", "ars", "log", "neg", "opt", "trgof", "upstream"),
    help: "auto (default), ars, log, neg, opt, trgof or upstream. Fix it before looking.",
  },
  delta: { value: "D", parse: number, help: "Δ for --rule opt. Default 0.1." },
  repeats: {
    value: "skip|keep",
    parse: oneOf("skip", "keep"),
    help: "Keeping repeats reproduces papers, and gives no verdict.",
  },
  "stdin-name": { value: "NAME", help: "Read - as a file of this name, such as essay.docx." },
  jobs: { value: "N", parse: count, help: "The most threads to use. Default: one for each core." },
  timeout: { value: "SECONDS", parse: count, help: "The time that one document may take. Default 60." },
  "fail-on": {
    value: "VERDICT",
    multiple: true,
    parse: oneOf("found", "not-checked"),
    help: "Exit with 3 if any row is found, or 4 if any is not-checked. Repeatable.",
  },
} as const;

type Given = Values<typeof OPTIONS>;

export const check = command({
  summary: "Checks documents, folders, zips and JSON Lines for a watermark.",
  operand: "FILE|FOLDER|ZIP...",
  options: OPTIONS,
  notes: [
    "Documents are .docx, .pdf, .odt, .rtf, .html, .md and .txt. A .jsonl or .ndjson file, or - for standard input, has " +
      'a record on each line: {"text": "…"} or {"ids": […], "logprobs": […]}, with an optional "name" or "id", "student" and "exclude".',
    "A locked profile's passphrase is asked for, or taken from PIVOTMARK_PASSPHRASE.",
    "Exit codes: 0, the run completed, whatever the verdicts; 1, the profile, tokenizer or input prevented any checking, or the output could not be written; " +
      "2, a usage error; 3 and 4, see --fail-on.",
  ],
  async run(given, paths) {
    if (given.json && given.csv) throw usageError("Give --json or --csv, not both.");
    if (
      [...paths, ...given.profile, ...given.exclude, given.tokenizer].filter((path) => path === "-").length >
      1
    ) {
      throw usageError("Standard input can be read only once. Give - in one place.");
    }
    if (given.delta !== undefined && given.rule !== "opt") note("--delta has no effect without --rule opt.");

    const sources = await findSources(paths, given["stdin-name"]);
    const pool = await openPool(given);
    try {
      const options = await detectOptions(given, pool);
      const onlyDocuments = !sources.some(isLines) && sources.some((source) => !("verdict" in source));
      const blank = await pool.run("probe", options, onlyDocuments);
      blank.profileName ??= given.profile.join(", ");
      if (paths.includes("-") && process.stdin.isTTY) note("Reading standard input. End it with Ctrl-D.");
      const output = given.json ? JSON_LINES : given.csv ? CSV : table(blank);
      await report(sources, pool, options, output, given["fail-on"]);
    } finally {
      await pool.close();
    }
  },
});

async function openPool(given: Given): Promise<Pool> {
  // Unparsed, since JSON.parse would round a 64-bit key.
  const readOneOfSeveral = (path: string): Promise<string> =>
    readPlain(path, "profile", "Give it alone, or add the others to it with pivotmark profile save --from.");
  const profile = await (given.profile.length === 1
    ? readWhole(given.profile[0]!, "profile")
    : Promise.all(given.profile.map(readOneOfSeveral)));
  const tokenizer = given.tokenizer === undefined ? undefined : await readTokenizerFile(given.tokenizer);
  const { jobs: threads = availableParallelism(), timeout: timeoutSeconds = 60 } = given;
  return withPassphrase((passphrase) =>
    Pool.open({ detector: { profile, tokenizer, passphrase }, threads, timeoutSeconds }),
  );
}

async function detectOptions(
  { rule, delta, alpha, repeats, exclude: paths }: Given,
  pool: Pool,
): Promise<DetectOptions> {
  const exclude: string[] = [];
  for (const path of paths) {
    const bytes = await readWhole(path, "document to exclude");
    exclude.push(await pool.run("read", path === "-" ? "stdin.txt" : path, bytes).catch(naming(path)));
  }
  return { rule, delta, alpha, repeats, exclude };
}

import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type { DetectorInfo, DetectorOptions } from "../../detector.js";
import type { PivotmarkError } from "../../error.js";
import type { HintSource } from "../../hints.js";
import { resultWording } from "../../words/result.js";
import { describeUnread } from "../../words/unread.js";
import { command, count, number, oneOf, usageError, type Values } from "../command.js";
import { PROFILE_OPTIONS, readDetectorOptions } from "../detector-options.js";
import { naming, readWhole } from "../disk.js";
import {
  checkModelOptions,
  EFFORT_OPTION,
  effortOf,
  MODEL_OPTIONS,
  openModel,
  SERVER_NOTE,
} from "../model-options.js";
import { withPassphrase } from "../prompt.js";
import { withoutBackticks } from "../plain.js";
import { note, printable, wrap } from "../terminal.js";
import { csv, JSON_LINES, table } from "./output.js";
import { openPool, type Pool } from "./pool.js";
import { report } from "./report.js";
import { openResults } from "./results.js";
import { SecondLooks } from "./second-look.js";
import { findSources, isLines } from "./sources.js";
import type { Plan } from "./worker.js";

const OPTIONS = {
  ...PROFILE_OPTIONS,
  profile: { ...PROFILE_OPTIONS.profile, required: true },
  "as-of": {
    value: "DATE",
    help: "The day of writing, as 2027-01-31. Only the systems in use on it are tried.",
  },
  json: { help: "Print a line of JSON for each document." },
  csv: { help: "Print CSV for a spreadsheet." },
  report: { help: "With --json: add each full report and its text, as <pivotmark-report> takes them." },
  pivots: { help: "With --report: add the pivots, which the heatmap needs. They would help a forger." },
  results: { value: "FOLDER", help: "Save a result file (.html) for each text there. No file is replaced." },
  lang: { value: "en|es", parse: oneOf("en", "es"), help: "The language of the result files. Default en." },
  exclude: {
    value: "FILE",
    multiple: true,
    help: "A document, such as the assignment, whose passages are not scored. Repeatable.",
  },
  ...MODEL_OPTIONS,
  effort: EFFORT_OPTION,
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
  timeout: {
    value: "SECONDS",
    parse: count,
    help: "The time that one document, or one request to --server, may take. Default 60.",
  },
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
    "Documents are .docx, .pdf, .odt, .rtf, .html, .md and .txt, known by their contents. A .jsonl or .ndjson file, or - for standard input, has " +
      'a record on each line: {"text": "…"} or {"ids": […], "logprobs": […], "topLogprobs": […]}, with an optional "name" or "id", "student" and "exclude".',
    `A locked profile's passphrase is asked for, or taken from PIVOTMARK_PASSPHRASE. ${SERVER_NOTE}`,
    "Exit codes: 0, the run completed, whatever the verdicts; 1, the profile, tokenizer or input prevented any checking, or the output could not be written; " +
      "2, a usage error; 3 and 4, see --fail-on.",
  ],
  async run(given, paths) {
    if (given.json && given.csv) throw usageError("Give --json or --csv, not both.");
    if (given.report && !given.json) throw usageError("--report needs --json.");
    if (given.pivots && !given.report) throw usageError("--pivots needs --report.");
    if (
      [...paths, ...given.profile, ...given.exclude, given.tokenizer].filter((path) => path === "-").length >
      1
    ) {
      throw usageError("Standard input can be read only once. Give - in one place.");
    }
    if (given.delta !== undefined && given.rule !== "opt") note("--delta has no effect without --rule opt.");
    checkModelOptions(given);
    if (given.effort && !given.model && !given.server)
      note("--effort has no effect without --model or --server.");
    if (given.lang && !given.results) note("--lang has no effect without --results.");

    const sources = await findSources(paths, given["stdin-name"]);
    const { pool, detector } = await unlock(given);
    let model: (HintSource & { dispose?(): void }) | undefined;
    try {
      const limits = { threads: given.jobs, seconds: given.timeout };
      model = await openModel(given, detector, limits).catch(unreachable);
      const plan = await planOf(given, pool, model);
      const onlyDocuments = !sources.some(isLines) && sources.some((source) => !("verdict" in source));
      const { blank, ...profile } = await pool.run("probe", plan, onlyDocuments);
      warnOf(profile, given);
      const saveResult = given.results ? await openResults(given.results) : undefined;
      if (paths.includes("-") && process.stdin.isTTY) note("Reading standard input. End it with Ctrl-D.");
      const output = given.json
        ? JSON_LINES
        : given.csv
          ? await csv()
          : table(blank, given.exclude, model?.name);
      await report(
        sources,
        { pool, plan, secondLooks: model && new SecondLooks(model, pool) },
        { output, failOn: given["fail-on"], saveResult },
      );
    } finally {
      model?.dispose?.();
      await pool.close();
    }
  },
});

/** A server that is down leaves the first looks to be made. Each row that needed it then says so. */
function unreachable(error: PivotmarkError): HintSource {
  if (error.code !== "server-failed" && error.code !== "timed-out") throw error;
  note(wrap(`Warning: no second look can be made. ${withoutBackticks(error.message)}`));
  return { name: "on the server", read: () => Promise.reject(error) };
}

function warnOf({ exposure, isDated }: Pick<DetectorInfo, "exposure" | "isDated">, given: Given): void {
  if (exposure) note(wrap(`Warning: ${resultWording()[exposure]}`));
  if (given["as-of"] && !isDated) note("--as-of has no effect, since the profile gives no system dates.");
}

async function unlock(given: Given): Promise<{ pool: Pool; detector: DetectorOptions }> {
  const files = { ...(await readDetectorOptions(given)), asOf: given["as-of"] };
  const { jobs: threads = availableParallelism(), timeout = 60 } = given;
  return withPassphrase(async (passphrase) => {
    const detector = { ...files, passphrase };
    return {
      detector,
      pool: await openPool(detector, timeout, { threads, sharesWithModel: Boolean(given.model) }),
    };
  });
}

async function planOf(given: Given, pool: Pool, model: HintSource | undefined): Promise<Plan> {
  const { rule, delta, alpha, repeats, lang, pivots } = given;
  const exclude: string[] = [];
  for (const path of given.exclude) {
    const bytes = await readWhole(path, "document to exclude");
    const { text, unread } = await pool
      .run("read", path === "-" ? "stdin.txt" : path, bytes)
      .catch(naming(path));
    if (unread.length > 0)
      note(
        wrap(printable(`Warning: not all of ${path} can be ignored. ${describeUnread(unread).join(" ")}`)),
      );
    exclude.push(text);
  }
  return {
    options: {
      rule,
      delta,
      alpha,
      repeats,
      exclude,
      model: model && {
        name: model.name,
        effort: effortOf(given),
      },
    },
    profileName: given.profile.map((path) => basename(path)).join(", "),
    results: given.results ? { lang } : undefined,
    report: given.report ? { pivots } : undefined,
  };
}

// The language model on the command line.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { createDetector, detectWithModel, loadTokenizer } from "pivotmark";
import { loadModel } from "pivotmark/model";
import { TOKENIZER } from "../fixtures/index.js";
import { startStandIn } from "../model/stand-in.js";
import { tinyModel, writeFolder } from "../model/tiny.js";
import { jsonLines, MARKED, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";

const detector = await createDetector({ profile: MARKED.profile, tokenizer: TOKENIZER });
const prose = (out) => out.replace(/\s+/g, " ");
const TASK = "Write about a play.";

/** So short that the first look leaves it open, whatever it scores. */
const OPEN = UNMARKED.text.slice(0, 220);
const CLASS = { "found.txt": MARKED.text, "open.txt": OPEN, "task.txt": TASK };

test("model pack writes a file that loads, and replaces one only with --force", async (t) => {
  const { at, run } = scratch(t);
  writeFolder(at("tiny"), await tinyModel());
  assert.match((await run("model pack tiny --out packed")).out, /^Wrote packed/);
  const model = await loadModel(at("packed"));
  model.dispose();
  assert.equal(model.name, "tiny");
  for (const [expected, message, args] of [
    [1, /already exists/, "model pack tiny --out packed"],
    [0, /^$/, "model pack tiny --out packed --force"],
    [1, /model/, "model pack p.json --out other"],
    [2, /--name must be one of/, "model fetch here --name GPT"],
  ]) {
    const { err, code } = await run(args);
    assert.match(err, message);
    assert.equal(code, expected);
  }
  assert.deepEqual(readdirSync(at(".")).sort(), ["p.json", "packed", "tiny"]);
});

test("--model looks again only where that could change the verdict, as the package does, and verify repeats it", async (t) => {
  const { at, check, run } = scratch(t, {
    ...CLASS,
    "plain.txt": UNMARKED.text,
    "open.jsonl": JSON.stringify(OPEN),
  });
  const model = await loadModel(writeFolder(at("tiny"), await tinyModel()));
  t.after(() => model.dispose());
  const rows = jsonLines(
    (await check("found.txt open.txt open.jsonl --exclude task.txt --model tiny --json --results .")).out,
  );
  assert.deepEqual(
    rows.map(({ secondLook }) => secondLook),
    ["not-needed", "made", "made"].map((status) => ({ model: "tiny", status })),
  );
  const { log10P } = await detectWithModel(detector, OPEN, model, { exclude: TASK });
  assert.deepEqual([rows[1].log10P, rows[2].log10P], [log10P, log10P]);
  assert.match(
    (await check("plain.txt --model tiny --effort 1 --csv")).out,
    /,not-found,.*,skipped,tiny\r\n$/,
  );

  for (const [expected, message, args] of [
    [0, /same verdict, p-value/, "found.txt.result.html"],
    [0, /same verdict, p-value/, "open.txt.result.html --model tiny"],
    [1, /second look, with the language model tiny, was not repeated/, "open.txt.result.html"],
  ]) {
    const { out, err, code } = await run([`verify ${args} --profile p.json`, WITH_TOKENIZER]);
    assert.match(prose(out + err), message);
    assert.equal(code, expected);
  }
  truncateSync(at("tiny/model.safetensors"), 1000);
  const { out, code } = await check("found.txt --model tiny");
  assert.deepEqual([out, code], ["", 1]);
});

test("--server gets only the open texts, and one that fails or stalls never passes for a full check", async (t) => {
  const files = await tinyModel();
  const { at, check, run } = scratch(t, { ...CLASS, "model.json": files["tokenizer.json"] });
  const server = await startStandIn(t, "vllm", files, { apiKey: "secret" });
  const options = `--server ${server.url} --server-tokenizer model.json`;
  const variables = { PIVOTMARK_SERVER_KEY: "secret" };
  const checkClass = (more) =>
    check(`found.txt open.txt --exclude task.txt ${options} --json --fail-on not-checked ${more}`, {
      variables,
    });

  const { out, err, code } = await checkClass("--results .");
  assert.match(prose(err), new RegExp(`are sent to ${server.url}, unencrypted`));
  assert.deepEqual(
    [...jsonLines(out).map(({ secondLook }) => secondLook.status), code],
    ["not-needed", "made", 0],
  );
  assert.equal(server.requests.filter(({ path }) => path === "/v1/completions").length, 1);
  assert.ok(JSON.stringify(server.requests).includes(TASK));
  assert.equal(
    (await run([`verify open.txt.result.html --profile p.json ${options}`, WITH_TOKENIZER], { variables }))
      .code,
    0,
  );
  assert.equal((await check(`open.txt ${options}`)).code, 1, "without the API key");

  const breakdowns = [
    () =>
      (server.settings.intercept = (path, response) =>
        path === "/v1/completions" && response.writeHead(500).end()),
    () => (server.settings.intercept = (path) => path === "/v1/completions"),
    server.stop,
  ];
  for (const breakDown of breakdowns) {
    breakDown();
    const { out, code } = await checkClass("--timeout 2 --results failed");
    const [found, open] = jsonLines(out);
    assert.deepEqual(
      [found.verdict, open.verdict, open.pValue, code],
      ["found", "not-checked", undefined, 4],
    );
    assert.match(open.reason, /second look.*was not made.*server/);
    assert.match(readFileSync(at(open.resultFile), "utf8"), /<h2>Not checked<\/h2>\n<p>The second look/);
  }
  assert.equal((await run(["verify failed/open.txt.result.html --profile p.json", WITH_TOKENIZER])).code, 0);
});

test("a record's topLogprobs reach the detector", async (t) => {
  const ids = [...(await loadTokenizer(TOKENIZER)).encode(MARKED.text)];
  const hints = { logprobs: ids.map(() => -1), topLogprobs: ids.map((id) => [[id + 1, -1.5]]) };
  const records = [
    { ids, ...hints },
    { ids, topLogprobs: ids },
  ];
  const input = records.map((record) => JSON.stringify(record)).join("\n");
  const { out, err } = await scratch(t).check("- --json --report --pivots", { input });
  const [{ report }, malformed] = jsonLines(out);
  const scoresUnder = (options) => [...detector.detectTokens(ids, options).tokens.score];
  assert.deepEqual([report.tokens.score, err], [JSON.parse(JSON.stringify(scoresUnder(hints))), ""]);
  assert.match(malformed.reason, /^"topLogprobs" must have a list of \[id, logprob\] pairs/);
});

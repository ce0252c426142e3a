import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, truncateSync } from "node:fs";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { createDetector, loadTokenizer } from "../../dist/index.js";
import { TOKENIZER } from "../fixtures/index.js";
import { jsonLines, MARKED, scratch, UNMARKED } from "./cli-support.js";

const ids = [...(await loadTokenizer(TOKENIZER)).encode(MARKED.text)];
const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

test("every form of record is read, and a bad line is a row", async (t) => {
  const input = Buffer.concat([
    Buffer.from(`\uFEFF${JSON.stringify(MARKED.text)}\r\n\r\n`),
    Buffer.from(
      linesOf([ids, { id: 0, text: UNMARKED.text, ids: null }, { name: "x", ids: [-1] }, { body: "" }, null]),
    ),
    Buffer.from('{"text":\n"caf\xe9"\n{"id":12345678901234567890,"text":"Hi"}', "latin1"),
  ]);
  const { out, code } = await scratch(t).check("- --json", { input });
  const expected = [
    ["stdin:1", /^found/],
    ["stdin:3", /^found/],
    ["0", /^not-found/],
    ["x", /^not-checked.*id/],
    ["stdin:6", /no text/],
    ["stdin:7", /no text/],
    ["stdin:8", /not JSON/],
    ["stdin:9", /not UTF-8/],
    ["stdin:10", /^too-short/],
  ];
  const rows = jsonLines(out);
  assert.deepEqual(
    rows.map(({ name }) => name),
    expected.map(([name]) => name),
  );
  rows.forEach(({ verdict, reason }, at) => assert.match(`${verdict} ${reason}`, expected[at][1]));
  assert.equal(code, 0);
});

test("empty ids give way to the text, and a record's student and exclude count", async (t) => {
  const { text } = MARKED;
  const half = text.length >> 1;
  const input = linesOf([
    { ids: [], logprobs: [], text, student: 1042, exclude: "" },
    { text, student: 0, exclude: text },
    { ids, exclude: [text] },
    { text, exclude: 7 },
    { ids: [] },
  ]);
  const { check } = scratch(t, { "task.txt": text.slice(0, half) });
  const { out, err } = await check("- --json", { input });
  const rows = jsonLines(out);
  assert.deepEqual(
    rows.map(({ verdict, student }) => `${verdict} ${student ?? ""}`.trim()),
    ["found 1042", "too-short 0", "too-short", "not-checked", "too-short"],
  );
  assert.match(rows[3].reason, /"exclude" must be/);
  assert.equal(err, "");
  const both = await check("- --json --exclude task.txt", {
    input: linesOf([{ text, exclude: text.slice(half) }]),
  });
  assert.equal(jsonLines(both.out)[0].verdict, "too-short");
});

test("a field that looks meant for the check, and is not used, gets one warning", async (t) => {
  const unused = {
    alpha: 0.5,
    logprobs: [-1],
    student: 2 ** 60,
    name: ["a"],
    Excludes: "Hi",
    token_ids: [1],
  };
  const record = { text: "Hi", course: "History", ...unused };
  const { out, err, code } = await scratch(t).check("- --json", { input: linesOf([record, record]) });
  const warned = [...err.matchAll(/^Warning, first for stdin:1: "(\w+)" was not used/gm)];
  assert.deepEqual(
    warned.map(([, field]) => field),
    Object.keys(unused),
  );
  assert.doesNotMatch(err + out, /stdin:2: |course|warnings/);
  assert.deepEqual([jsonLines(out).length, code], [2, 0]);
});

test("--fail-on gives its true exit code though the pipe closes", async (t) => {
  const { start } = scratch(t);
  const [found, short, broken] = [ids, [1], null];
  for (const [before, after, expected] of [
    [found, [short], 3],
    [short, [short, broken, found], 3],
    [short, [broken, short], 4],
    [short, [short, short], 0],
  ]) {
    const child = start("check - --profile p.json --json --fail-on found --fail-on not-checked");
    child.stdin.write(linesOf([before]));
    await once(child.stdout, "data");
    child.stdout.destroy();
    await once(child.stdout, "close");
    child.stdin.end(linesOf(after));
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [expected, null]]);
  }
});

test("a JSON array of records is not taken for token ids", async (t) => {
  const { out } = await scratch(t).run("check - --profile p.json --json", { input: '[{"text":"One."}]' });
  assert.match(jsonLines(out)[0].reason, /each record on a line/);
});

test("ids need no tokenizer and take logprobs, but texts alone need one", async (t) => {
  const { run } = scratch(t);
  const logprobs = ids.map((_, at) => (at % 7 ? -0.5 * (at % 5) : null));
  const detector = await createDetector({ profile: MARKED.profile });
  const mixed = await run("check - --profile p.json --json", {
    input: linesOf(["A text.", { ids, logprobs }]),
  });
  const [refused, checked] = jsonLines(mixed.out);
  assert.match(refused.reason, /--tokenizer/);
  assert.deepEqual([checked.log10P, mixed.code], [detector.detectTokens(ids, { logprobs }).log10P, 0]);
  assert.equal((await run("check - --profile p.json", { input: linesOf(["A text."]) })).code, 1);
  assert.match((await run("check - --profile p.json --json", { input: "\n" })).out, /no records/);
});

test("many batches on several threads come out in the order of the input", async (t) => {
  const records = Array.from({ length: 6000 }, (_, at) => ids.slice(0, at % 3 ? 5 : 250));
  const { run } = scratch(t, { "a.ndjson": linesOf(records) });
  const rows = jsonLines((await run("check a.ndjson --profile p.json --json --jobs 3")).out);
  assert.deepEqual(
    rows.map(({ name, verdict }) => [name, verdict]),
    records.map((_, at) => [`a.ndjson:${at + 1}`, at % 3 ? "too-short" : "found"]),
  );
});

test("a stream may pass 100 MB, and a line that does is skipped", async (t) => {
  const { at, run } = scratch(t, { "a.jsonl": linesOf([ids]) });
  truncateSync(at("a.jsonl"), 101 * 2 ** 20);
  appendFileSync(at("a.jsonl"), `\n${linesOf([ids])}`);
  const [, long, last] = jsonLines((await run("check a.jsonl --profile p.json --json")).out);
  assert.match(`${long.name} ${long.reason}`, /^a.jsonl:2 .*100 MB/);
  assert.deepEqual([last.name, last.verdict], ["a.jsonl:3", "found"]);
});

test("a record is answered before the input ends, and a closed pipe ends the run quietly", async (t) => {
  const child = scratch(t).start("check - --profile p.json --json");
  child.stdin.write(linesOf([ids]));
  const [first] = await once(child.stdout, "data");
  assert.equal(JSON.parse(first).verdict, "found");
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.write(linesOf([ids]));
  assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [0, null]]);
});

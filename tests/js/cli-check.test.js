import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { createDetector } from "../../dist/index.js";
import { canvasZip, docx } from "../files/build.js";
import { endlessPdf, pdfBombs } from "../files/support.js";
import { TOKENIZER } from "../fixtures/index.js";
import {
  ALSO_MARKED,
  jsonLines,
  KEY,
  MARKED,
  OTHER_KEY,
  scratch,
  UNMARKED,
  WITH_TOKENIZER,
} from "./cli-support.js";

const onPosix = { skip: process.platform === "win32" };
const verdicts = (out) => jsonLines(out).map(({ name, verdict }) => [name.replaceAll("\\", "/"), verdict]);

test("a line of JSON has the contract's fields and the package's own figures", async (t) => {
  const { check } = scratch(t, { "a.txt": MARKED.text });
  const detector = await createDetector({ profile: MARKED.profile, tokenizer: TOKENIZER });
  for (const options of [{}, { rule: "opt", delta: 0.3, alpha: 1e-200 }]) {
    const flags = Object.entries(options).map(([name, value]) => ` --${name} ${value}`);
    const { verdict, pValue, log10P, scoredTokens, passages } = detector.detect(MARKED.text, options);
    const { out } = await check(`a.txt --json${flags.join("")}`);
    const [{ passageWords, ...row }] = jsonLines(out);
    const words = MARKED.text.trim().split(/\s+/).length;
    const extent = { words, ...(verdict === "found" && { passages: passages.length }) };
    const expected = { name: "a.txt", verdict, pValue, log10P, scoredTokens, ...extent, profile: "p.json" };
    assert.deepEqual(Object.entries(row), Object.entries(expected));
    assert.equal(passageWords > 0.8 * words, passages.length > 0);
  }
});

test("folders and zips are listed in order, with students and bad files", async (t) => {
  const { check } = scratch(t, {
    "in/10.txt": UNMARKED.text,
    "in/2.docx": docx(MARKED.text),
    "in/.DS_Store": "litter",
    "in/bad.pdf": "not a PDF",
    "in/class.zip": canvasZip([{ student: "Sample One", file: "essay.docx", text: ALSO_MARKED.text }]),
    "in/deep/short.md": "Hello.",
  });
  const { out, code } = await check("in missing.txt --json --jobs 2");
  assert.deepEqual(verdicts(out), [
    ["in/2.docx", "found"],
    ["in/10.txt", "not-found"],
    ["in/bad.pdf", "not-checked"],
    ["in/class.zip/onesample_1001_50001_essay.docx", "found"],
    ["in/deep/short.md", "too-short"],
    ["missing.txt", "not-checked"],
  ]);
  assert.equal(jsonLines(out)[3].student, "onesample");
  assert.deepEqual(Object.keys(jsonLines(out)[2]), ["name", "verdict", "reason"]);
  assert.equal(code, 0);
});

test("links, special files, empty folders and oversize files each get their reason", onPosix, async (t) => {
  const { at, check } = scratch(t, { "in/big.txt": "", "in/z.txt": MARKED.text });
  truncateSync(at("in/big.txt"), 101 * 2 ** 20);
  symlinkSync("nowhere", at("in/dangling.txt"));
  mkdirSync(at("in/empty"));
  execFileSync("mkfifo", [at("in/fifo.txt")]);
  symlinkSync(".", at("in/loop"));
  symlinkSync("self", at("in/self"));
  const rows = jsonLines((await check("in --json")).out);
  const reasons = [/100 MB/, /leads to nothing/, /empty/, /pipe/, /same folder as in/, /back to itself/];
  reasons.forEach((reason, at) => assert.match(rows[at].reason, reason));
  assert.deepEqual(
    rows.slice(reasons.length).map(({ verdict }) => verdict),
    ["found"],
  );
});

test("a file that never finishes is stopped, and the next is checked", async (t) => {
  const { check } = scratch(t, { "a.pdf": endlessPdf(), "b.jsonl": JSON.stringify([1, 2, 3]) });
  const { out, code } = await check("a.pdf b.jsonl --json --jobs 1 --timeout 2");
  const [stopped, next] = jsonLines(out);
  assert.match(stopped.reason, /limit of 2 s/);
  assert.deepEqual([next.verdict, code], ["too-short", 0]);
});

test("a PDF that unpacks past the limit is refused, and the next is checked", async (t) => {
  const { check } = scratch(t, { ...pdfBombs(), "essay.txt": MARKED.text });
  const [deflated, runs, next] = jsonLines(
    (await check("deflate.pdf runs.pdf essay.txt --json --jobs 1")).out,
  );
  for (const { reason } of [deflated, runs]) assert.match(reason, /limit of 100 MB/);
  assert.equal(next.verdict, "found");
});

test("the table says what verdicts mean, and no name controls a terminal or a spreadsheet", async (t) => {
  const records = [
    { name: "\x1b[2J\u009b\u202eone", text: MARKED.text },
    { name: "=1+1", text: UNMARKED.text },
    { name: "short", text: "Hello." },
  ];
  const { check } = scratch(t, { "a.jsonl": records.map((record) => JSON.stringify(record)).join("\n") });
  const [table, json, csv] = await Promise.all(
    ["", " --json", " --csv"].map((flag) => check(`a.jsonl${flag}`)),
  );
  assert.match(table.out, /^Watermark found +\d\.\d × 10⁻\S+ +\d+ +\\u001b\[2J\\u009b\\u202eone$/m);
  const prose = table.out.replace(/\s+/g, " ");
  for (const words of [
    "against: p.json",
    "not ChatGPT",
    "neither who used",
    "that a person wrote it",
    "For 3 texts without the watermark",
    "words, in 1 passage.",
  ]) {
    assert.ok(prose.includes(words), words);
  }
  assert.match(table.out, /^No watermark found +\d+ +=1\+1\nToo little text +\d+ +short$/m);
  assert.match(csv.out, /\r\nshort,,too-short,,,/);
  assert.equal(table.err, "");
  assert.doesNotMatch(json.out, /[\u009b\u202e]/);
  assert.equal(jsonLines(json.out)[0].name, records[0].name);
  assert.match(csv.out, /\r\n'=1\+1,,not-found,/);
});

test("--exclude reads any document, and --stdin-name makes standard input one", async (t) => {
  const { check } = scratch(t, { "task.docx": docx(MARKED.text), "b.txt": ALSO_MARKED.text });
  const { out } = await check("- b.txt --stdin-name a.docx --exclude task.docx --json", {
    input: docx(MARKED.text),
  });
  assert.deepEqual(verdicts(out), [
    ["a.docx", "too-short"],
    ["b.txt", "found"],
  ]);
});

test("with several profiles, a row names a system only if its watermark was found", async (t) => {
  const other = JSON.stringify({ ...OTHER_KEY.profile, name: "Spring" });
  const { check } = scratch(t, {
    "q.json": other,
    "a.txt": MARKED.text,
    "b.txt": OTHER_KEY.text,
    "c.txt": UNMARKED.text,
    "d.txt": "Hello.",
  });
  const rows = jsonLines((await check("a.txt b.txt c.txt d.txt --json --profile q.json")).out);
  assert.deepEqual(
    rows.map(({ verdict, system }) => [verdict, system]),
    [
      ["found", "System 2"],
      ["found", "Spring"],
      ["not-found", undefined],
      ["too-short", undefined],
    ],
  );
});

test("--fail-on turns verdicts into exit codes", async (t) => {
  const { check } = scratch(t, { "a.txt": MARKED.text, "b.txt": UNMARKED.text, "c.png": "x" });
  const code = async (args) => (await check(`${args} --fail-on found --fail-on not-checked`)).code;
  assert.deepEqual([await code("a.txt c.png"), await code("b.txt c.png"), await code("b.txt")], [3, 4, 0]);
});

test("a failure is one line with its exit code, and never the key", async (t) => {
  const { run } = scratch(t, {
    "a.txt": MARKED.text,
    "keyless.json": '{"format":"vllm","config":{}}',
    "cut.json": `{"format":"vllm","config":{"key":${KEY}`,
  });
  const failures = [
    [2, /Give --profile/, "check a.txt"],
    [2, /--passphrase is unknown/, `check a.txt --profile p.json --passphrase=${KEY}`],
    [2, /--profile needs a value/, "check a.txt --profile --json"],
    [2, /not both/, "check a.txt --profile p.json --json --csv"],
    [2, /--alpha must be a number above 0/, "check - --profile p.json --alpha 2"],
    [2, /does not fit/, "check - --profile p.json --rule neg"],
    [2, /--report needs --json/, "check a.txt --profile p.json --report"],
    [1, /"key"/, "check a.txt --profile keyless.json"],
    [1, /Add --tokenizer/, "check a.txt --profile p.json"],
    [1, /tokenizer/, "check a.txt --profile p.json --tokenizer a.txt"],
    [1, /JSON/, ["check a.txt --profile cut.json", WITH_TOKENIZER]],
    [1, /Cannot read the profile\./, `check a.txt --profile {"key":${KEY}}`],
    [1, /Nothing could be read/, "check missing.txt --profile p.json"],
  ];
  for (const [expected, message, args] of failures) {
    const { out, err, code } = await run(args);
    assert.match(err, /^pivotmark: .*\n$/);
    assert.match(err, message);
    assert.equal(code, expected, err);
    assert.ok(!(out + err).includes(KEY) && !err.includes("`"));
  }
});

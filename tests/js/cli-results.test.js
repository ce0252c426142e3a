// Whole documents, result files and their verifying, on the command line.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { isReportOf, reportFromJSON } from "pivotmark/report";
import { openResult } from "pivotmark/result";
import { docx, docxOf, escapeMarkup, zip } from "../files/build.js";
import { jsonLines, KEY, MARKED, OTHER_KEY, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";

const prose = (out) => out.replace(/\s+/g, " ");
const ASSIGNMENT =
  "Describe the causes of the French Revolution and weigh the part played by the price of bread.";

/** A .docx that also holds a part which cannot be read. */
const partly = (text) =>
  docxOf(
    `<w:p><w:r><w:t>${escapeMarkup(text.replace(/\s+/g, " "))}</w:t></w:r></w:p><w:altChunk r:id="missing"/>`,
  );

test("a partly read document is not checked, unless something is found in the rest", async (t) => {
  const { check } = scratch(t, { "a.docx": partly(UNMARKED.text), "no-extension": partly(MARKED.text) });
  const [unchecked, found] = jsonLines((await check("a.docx no-extension --json")).out);
  assert.deepEqual(
    [unchecked.verdict, unchecked.pValue, unchecked.unread.length],
    ["not-checked", undefined, 1],
  );
  assert.match(unchecked.reason, /could not be read.*says nothing about the rest/);
  assert.deepEqual([found.verdict, found.reason], ["found", undefined]);
  assert.match(found.leftOut, /left out of the check.*could not be read/);
  for (const form of ["", " --csv"])
    assert.ok(prose((await check(`no-extension${form}`)).out).includes(found.leftOut));
});

test("the ignored text is accounted for, also when none of it occurs", async (t) => {
  const { check } = scratch(t, {
    "task.txt": ASSIGNMENT,
    "a.txt": `${ASSIGNMENT}\n\n${UNMARKED.text}`,
    "b.txt": UNMARKED.text,
  });
  const rows = jsonLines((await check("a.txt b.txt --exclude task.txt --json")).out);
  assert.deepEqual(
    rows.map(({ ignoredWords }) => ignoredWords),
    [17, 0],
  );
  assert.match((await check("a.txt --exclude task.txt")).out, /Text to ignore: task\.txt.*about 17 words/s);
  assert.match((await check("b.txt --exclude task.txt")).out, /nothing was ignored/);
});

test("two students of one name stay two in an unpacked folder", async (t) => {
  const { check } = scratch(t, {
    "in/Ana Ruiz_11_assignsubmission_file/essay.txt": "One.",
    "in/Ana Ruiz_12_assignsubmission_file/work.zip": zip({ "essay.txt": "Two." }),
  });
  const students = jsonLines((await check("in --json")).out).map(({ student }) => student);
  assert.deepEqual(students, ["Ana Ruiz (11)", "Ana Ruiz (12)"]);
});

test("--report gives the full report with its text, and pivots only on request", async (t) => {
  const { check } = scratch(t, { "a.docx": docx(MARKED.text) });
  const [{ report, text, log10P }] = jsonLines((await check("a.docx --json --report")).out);
  assert.deepEqual(
    [isReportOf(reportFromJSON(report), text), report.log10P, report.tokens.y],
    [true, log10P, undefined],
  );
  const [withPivots] = jsonLines((await check("a.docx --json --report --pivots")).out);
  assert.equal(withPivots.report.tokens.y.length, report.tokens.id.length);
});

test("--results saves a file for each text under a name of its own, and replaces none", async (t) => {
  const essay = docx(MARKED.text);
  const records = [{ name: "../../escape", text: "Hello." }, { ids: [1, 2, 3] }];
  const { at, check } = scratch(t, {
    "in/ana/essay.docx": essay,
    "in/ben/essay.docx": docx(UNMARKED.text),
    "in/bad.pdf": "\0",
    "in/more.jsonl": records.map((record) => JSON.stringify(record)).join("\n"),
  });
  const { out, err, code } = await check("in --results out/new --json --lang es");
  const names = ["ana-essay.docx", "ben-essay.docx", "escape"].map((stem) => `${stem}.result.html`);
  assert.deepEqual([readdirSync(at("out/new")).sort(), code], [names, 0]);
  assert.match(err, /Token ids get no result file/);
  const path = at(jsonLines(out)[0].resultFile);
  const first = readFileSync(path, "utf8");
  assert.equal(openResult(first).record.fileSha256, createHash("sha256").update(essay).digest("hex"));
  assert.ok(first.includes("Marca de agua encontrada") && !first.includes(KEY));

  assert.match((await check("in --results out/new")).out, /Saved as out.new.ana-essay\.docx-2\.result\.html/);
  assert.deepEqual([readdirSync(at("out/new")).length, readFileSync(path, "utf8")], [6, first]);
  assert.match((await check("out --json")).out, /^(.*"not-checked".*is a Pivotmark result file.*\n){6}$/);
  const refused = await check("in --results p.json");
  assert.deepEqual([refused.code, refused.out], [1, ""]);
  assert.match(refused.err, /results folder "p\.json"/);
});

test("--as-of chooses the systems, and verify repeats that choice", async (t) => {
  const stored = JSON.parse(readFileSync(new URL("../fixtures/profile-v1.json", import.meta.url)));
  const [autumn, spring] = stored.systems;
  const systems = [
    { ...autumn, until: "2026-12-31" },
    { ...spring, from: "2027-01-01" },
  ];
  const { at, run } = scratch(t, {
    "dated.json": JSON.stringify({ ...stored, systems }),
    "a.txt": autumn.sample,
  });
  const check = async (day) =>
    jsonLines((await run(`check a.txt --profile dated.json --json --results . --as-of ${day}`)).out)[0];
  const [before, after] = [await check("2026-11-01"), await check("2027-02-01")];
  assert.deepEqual([before.verdict, before.system, after.verdict], ["found", "Autumn", "not-found"]);
  assert.match(readFileSync(at(before.resultFile), "utf8"), /<dd>2026-11-01<\/dd>/);
  assert.equal((await run(`verify ${before.resultFile} --profile dated.json`)).code, 0);
});

test("a key that anyone can guess gets a warning, in the result file too", async (t) => {
  const { at, check } = scratch(t, { "p.json": '{"format":"vllm","config":{"key":42}}', "a.txt": "Hello." });
  assert.match((await check("a.txt --results .")).err, /^Warning: .*well known or short/);
  assert.match(
    readFileSync(at("a.txt.result.html"), "utf8"),
    /<p>A key in this profile is well known or short/,
  );
});

test("verify exits with 0 only if the result holds", async (t) => {
  const { at, check, run } = scratch(t, {
    "a.docx": docx(`${ASSIGNMENT}\n\n${MARKED.text}`),
    "task.txt": ASSIGNMENT,
    "other.json": JSON.stringify(OTHER_KEY.profile),
  });
  await check("a.docx --exclude task.txt --alpha 1e-4 --results .");
  const saved = readFileSync(at("a.docx.result.html"), "utf8");
  writeFileSync(at("edited.html"), saved.replace("Watermark found", "No watermark found"));
  for (const [expected, message, ...args] of [
    [0, /is whole.*was not repeated/, "a.docx.result.html"],
    [
      0,
      /gives the same verdict, p-value and passages.*does not prove who/,
      "a.docx.result.html --profile p.json",
      WITH_TOKENIZER,
    ],
    [
      1,
      /"holds":false,"repeat":"different"/,
      "a.docx.result.html --json --profile other.json",
      WITH_TOKENIZER,
    ],
    [1, /Add --tokenizer/, "a.docx.result.html --profile p.json"],
    [1, /not what it records/, "edited.html"],
    [1, /no es un archivo de resultado/, "a.docx --lang es"],
  ]) {
    const { out, err, code } = await run(["verify", ...args]);
    assert.match(prose(out + err), message);
    assert.equal(code, expected, out + err);
  }
});

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createDetector } from "pivotmark";
import {
  createResult,
  isResultFile,
  openResult,
  resultFileNamer,
  resultParts,
  verifyResult,
} from "pivotmark/result";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../../scripts/shell.js";
import { TOKENIZER } from "../fixtures/index.js";
import { KEY, MARKED, OTHER_KEY, UNMARKED } from "./cli-support.js";

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const shown = (html) => html.slice(html.indexOf("<body>")).replace(/<[^>]*>/g, "");

const detector = await createDetector({
  profile: { ...MARKED.profile, name: "Autumn" },
  tokenizer: TOKENIZER,
});
const ASSIGNMENT =
  "Describe the causes of the French Revolution and weigh the part played by the price of bread.";
const TEXT = `${ASSIGNMENT}\n\n${UNMARKED.text}\n\n${MARKED.text}`;

function resultOf(document, { options, using = detector, ...rest } = {}) {
  const report = using.detect(document, options);
  return createResult({ name: "essay.docx", document, options, report, detector: using, ...rest });
}

/** As a forger would, who has the source: a whole file for a changed record. */
const forge = await (async () => {
  const contents =
    'export { sealOf } from "./js/result/envelope.ts"; export { layOut } from "./js/result/v1/layout.ts";';
  const { outputFiles } = await bundle({ stdin: { contents, resolveDir: ROOT }, write: false });
  const { sealOf, layOut } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return (html, change) => {
    const { record } = openResult(html);
    change(record);
    return layOut(record, sealOf(record));
  };
})();

const FILE = Buffer.from("the bytes that were handed in");
const found = resultOf(TEXT, { options: { exclude: ASSIGNMENT }, student: "Ana Ruiz", file: FILE });

test("a result gives the verdict, its limits, the text, the ignored text and the record, in that order", () => {
  const parts = [
    "Ana Ruiz · essay.docx",
    "Watermark found",
    "words, in 1 passage",
    "Autumn (vllm)",
    "It cannot detect ChatGPT",
    MARKED.text.slice(-30),
    "words of the work repeat the text below",
    ASSIGNMENT,
    sha256(FILE),
    sha256(TEXT),
    openResult(found).fingerprint,
  ];
  const page = shown(found).replaceAll("&quot;", '"');
  parts.reduce((from, part) => {
    assert.ok(page.includes(part, from), part);
    return page.indexOf(part, from);
  }, 0);
  const passage = /<mark>([^<]{200,})<\/mark>/.exec(found)[1];
  assert.ok(passage.includes(MARKED.text.slice(200, 230)) && !passage.includes(UNMARKED.text.slice(0, 30)));
  assert.match(found, /<span class="ignored">[^<]*causes of the French Revolution/);
});

test("it holds no key, no pivots and no script, and loads nothing", () => {
  const { record } = openResult(found);
  assert.ok(!(found + JSON.stringify(record)).includes(KEY));
  assert.deepEqual(
    Object.keys(record.outcome).filter((key) => Array.isArray(record.outcome[key])),
    ["passages", "ignored"],
  );
  assert.doesNotMatch(found, /<script|\b(src|href)=|url\(|@import/);
});

test("users' text stays text, and survives whole", async () => {
  const hostile = '</style></title><script>alert(1)</script>"\\; } <!-- {count} $& \u202e\0\ud800\r\n';
  const named = await createDetector({
    profile: { ...MARKED.profile, name: "<script>" },
    tokenizer: TOKENIZER,
  });
  const html = resultOf(hostile + TEXT, {
    name: hostile,
    student: hostile,
    options: { exclude: hostile },
    using: named,
  });
  assert.doesNotMatch(html, /<script|<!--|[\0\r]/);
  assert.equal(html.split("</style>").length, 2);
  assert.doesNotMatch(/<title>.*<\/title>/s.exec(html)[0], /\u202e|\n/);
  const { holds, record } = await verifyResult(Buffer.from(html), { detector: named });
  assert.deepEqual([holds, record.document.text], [true, hostile + TEXT]);
});

test("each verdict is worded, in both languages, and repeats", async () => {
  const unread = [{ kind: "scanned-pages", pages: [2, 3, 4, 7] }];
  for (const [document, options, english, spanish] of [
    [
      UNMARKED.text,
      { exclude: ASSIGNMENT, alpha: 1e-3 },
      /No watermark found.*1 in 1,000 .*nothing was ignored/s,
      /No se encontró/,
    ],
    ["Hello.", {}, /Too little text(?!.*\np-value)/s, /Texto insuficiente/],
    [{ text: UNMARKED.text, unread }, {}, /Not checked.*pages 2–4, 7/s, /las páginas 2–4, 7/],
    [{ text: MARKED.text, unread }, {}, /Watermark found.*left out.*pages 2–4, 7/s, /quedó fuera/],
    [MARKED.text, { rule: "opt", delta: 0.25, repeats: "keep" }, /No verdict.*opt; Δ = 0\.25/s, /Δ = 0,25/],
  ]) {
    for (const [lang, expected] of [
      ["en-GB", english],
      ["es-MX", spanish],
    ]) {
      const html = resultOf(document, { options, lang });
      assert.match(shown(html), expected);
      assert.doesNotMatch(shown(html), /undefined|NaN|[{}]/);
      assert.equal((await verifyResult(html, { detector })).repeat, "same");
    }
  }
});

test("a report of another text, or without the text that it ignored, makes no result", () => {
  const source = {
    name: "a",
    document: TEXT,
    detector,
    report: detector.detect(TEXT, { exclude: ASSIGNMENT }),
  };
  assert.throws(() => createResult({ ...source, document: TEXT.toUpperCase() }), { code: "invalid-report" });
  assert.throws(() => createResult(source), { code: "invalid-option" });
});

test("the parts for printing in a page are those of the file", () => {
  const source = { name: "a", document: TEXT, detector, report: detector.detect(TEXT), time: new Date(0) };
  const { css, body } = resultParts(source);
  assert.ok(
    createResult(source).includes(`<style>${css}</style>`) &&
      createResult(source).includes(`<body>\n${body}\n</body>`),
  );
});

test("a change anywhere is noticed, but for line ends and a byte-order mark", () => {
  for (let at = 0; at < found.length - 1; at += 97) {
    const changed = found.slice(0, at) + (found[at] === "A" ? "B" : "A") + found.slice(at + 1);
    assert.throws(() => openResult(changed), { code: /^(changed|invalid)-result$/ }, `at ${at}`);
  }
  assert.throws(() => openResult(`${found}<p>Guilty</p>`), /not what it records/);
  assert.throws(() => openResult(found.slice(0, -200)), /cut short/);
  assert.throws(() => openResult(found.slice(0, -200), { lang: "es" }), /incompleto/);
  assert.throws(() => openResult("<p>An essay</p>"), { code: "invalid-result" });
  assert.throws(() => openResult(found.replace('content="1"', 'content="2"')), { code: "newer-version" });
  assert.deepEqual(openResult(Buffer.from(`\uFEFF${found.replaceAll("\n", "\r\n")}`)), openResult(found));
  assert.deepEqual([isResultFile(found.slice(0, 200)), isResultFile("<p>An essay</p>")], [true, false]);
});

test("a forged file is whole, says that this proves little, and does not repeat", async () => {
  const honest = resultOf(UNMARKED.text);
  for (const forged of [
    forge(honest, ({ outcome }) => Object.assign(outcome, { verdict: "found", log10P: -20, system: 0 })),
    forge(found, ({ outcome }) => (outcome.passages[0].start = 0)),
    forge(found, ({ outcome }) => (outcome.passageWords = outcome.words)),
    forge(found, ({ document }) => (document.text = document.text.toLowerCase().replaceAll("e", "a"))),
  ]) {
    assert.match((await verifyResult(forged)).sentences.join(), /anyone can make a whole file/);
    const { holds, repeat } = await verifyResult(forged, { detector });
    assert.deepEqual([holds, repeat], [false, "different"]);
  }
  const reworded = forge(honest, ({ wording }) => (wording.notFound = wording.found));
  await assert.rejects(verifyResult(reworded, { detector }), /wording that this release does not know/);
});

test("another key or another profile file does not repeat it", async () => {
  const otherKey = await createDetector({ profile: OTHER_KEY.profile, tokenizer: TOKENIZER });
  const file = await createDetector({ profile: read("../fixtures/profile-v1.json") });
  assert.match(
    (await verifyResult(found, { detector: otherKey })).sentences.join(),
    /does not hold.*the key or the tokenizer/,
  );
  const { holds, repeat, sentences } = await verifyResult(found, { detector: file });
  assert.deepEqual([holds, repeat, sentences.join().includes(file.id)], [false, "other-profile", true]);
  assert.ok(shown(resultOf("Text", { using: file })).includes(file.id));
});

test("of a release that scored differently, only the verdict can be confirmed", async () => {
  const fromBefore = (changes) =>
    forge(found, (record) => {
      record.release = "0.0.1";
      Object.assign(record.outcome, changes);
    });
  const rescored = await verifyResult(fromBefore({ log10P: -9 }), { detector });
  assert.deepEqual([rescored.holds, rescored.repeat], [true, "same-verdict"]);
  assert.match(rescored.sentences.join(), /figures and passages are not confirmed/);
  const turned = await verifyResult(fromBefore({ verdict: "not-found", passages: [] }), { detector });
  assert.deepEqual([turned.holds, turned.repeat], [false, "different"]);
});

test("results saved in version 1 are whole, and their verdicts repeat", async () => {
  for (const name of ["result-v1.html", "result-v1-es.html"]) {
    const { holds, record } = await verifyResult(read(`../fixtures/${name}`), { detector });
    assert.deepEqual([holds, record.student], [true, "Ana Ruiz"]);
  }
});

test("today's wordings are listed, so that later releases accept them", () => {
  const listed = JSON.parse(read("../../js/result/wordings.json"));
  for (const lang of ["en", "es"]) {
    const hash = sha256(JSON.stringify(openResult(resultOf("", { lang })).record.wording));
    assert.ok(
      listed.includes(hash),
      `A result file's words changed. Add "${hash}" to js/result/wordings.json.`,
    );
  }
});

test("file names are safe and distinct", () => {
  const nameOf = resultFileNamer(["taken.txt.result.html"]);
  const works = [
    [{ name: "a/essay.docx" }, "a-essay.docx"],
    [{ name: "A/Essay.docx" }, "A-Essay.docx-2"],
    [{ name: "c/essay.docx", student: "../Ana Ruiz" }, "Ana-Ruiz-essay.docx"],
    [{ name: "Taken.txt" }, "Taken.txt-2"],
    [{ name: "..\\CON.txt" }, "CON_.txt"],
    [{ name: '-a\u202e<b>:"\n$(c)' }, "a-b-c-"],
    [{ name: ".." }, "document"],
    [{ name: "語".repeat(500) }, `${"語".repeat(30)}-${"語".repeat(30)}`],
  ];
  for (const [work, stem] of works) assert.equal(nameOf(work), `${stem}.result.html`);
});

// How much of the formatting of Markdown texts comes back from each rendering of them:
//   node tests/files/measure-formatting.js TEXTS.jsonl [FOLDER [RENDERING…]]
// A span is right if its style, its level, depth or column, and its words are those of pandoc's parse of the
// source. FOLDER keeps the renderings. With VERBOSE=1, each difference is printed.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDocument } from "pivotmark/files";
import { MARKDOWN, render, RENDERINGS, textsOf } from "./render.js";

const [corpus, root = mkdtempSync(join(tmpdir(), "rendered-")), ...chosen] = process.argv.slice(2);
const texts = textsOf(corpus);

const STYLES = { Strong: "bold", Emph: "italic", Code: "code", CodeBlock: "code-block", BlockQuote: "quote" };
const describe = (style, words) => `${style} ${words.replace(/\s+/g, "").replaceAll("’", "'")}`;

/** The words in a node of pandoc's tree. */
function wordsOf(node) {
  if (Array.isArray(node)) return node.map(wordsOf).join("");
  if (node?.t === "Str") return node.c;
  return node?.t === "Code" || node?.t === "CodeBlock" ? node.c[1] : node?.c ? wordsOf(node.c) : "";
}

function* spansIn(node, skipsInHeadings, depth = 0) {
  if (Array.isArray(node)) for (const child of node) yield* spansIn(child, skipsInHeadings, depth);
  if (!node?.t) return;
  const isList = ({ t }) => t === "BulletList" || t === "OrderedList";
  if (STYLES[node.t]) yield describe(STYLES[node.t], wordsOf(node));
  if (node.t === "Header") yield describe(`heading${node.c[0]}`, wordsOf(node));
  if (node.t === "HorizontalRule") yield describe("rule", "");
  for (const blocks of isList(node) ? (node.t === "BulletList" ? node.c : node.c[1]) : []) {
    const own = blocks.some(isList) ? blocks.slice(0, blocks.findIndex(isList)) : blocks;
    if (wordsOf(own)) yield describe(`item${depth}`, wordsOf(own));
  }
  if (node.t === "Table") {
    const [, , , [, head], bodies] = node.c;
    for (const [, cells] of [...head, ...bodies.flatMap((body) => body[3])]) {
      yield* cells.map((cell, column) => describe(`cell${column}`, wordsOf(cell)));
    }
  }
  if (node.t !== "Header" || !skipsInHeadings)
    yield* spansIn(node.c, skipsInHeadings, depth + Number(isList(node)));
}

const trees = texts.map((input) =>
  JSON.parse(execFileSync("pandoc", ["--from", MARKDOWN, "--to=json"], { input })),
);

for (const rendering of chosen.length > 0 ? chosen : RENDERINGS) {
  let [wanted, given, right] = [0, 0, 0];
  for (const [index, path] of (await render(texts, rendering, root)).entries()) {
    const { text, formatting, unread } = await openDocument(path, readFileSync(path));
    // These formats cannot show that a bold heading was also marked bold.
    const missed = [...spansIn(trees[index].blocks, /pdf|rtf/.test(rendering))];
    wanted += missed.length;
    const wrong = formatting
      .map(({ start, end, style, level, depth, column }) => {
        const words = text.slice(start, end).replace(style === "item" ? /^\S+ / : "", "");
        return describe(style + (level ?? depth ?? column ?? ""), words);
      })
      .filter((span) => !missed.includes(span) || !missed.splice(missed.indexOf(span), 1));
    given += formatting.length;
    right += formatting.length - wrong.length;
    if (process.env.VERBOSE && missed.length + wrong.length + unread.length > 0) {
      console.log(path, JSON.stringify({ missed, wrong, unread }));
    }
  }
  const percent = (whole) => `${((100 * right) / whole).toFixed(1)}%`;
  console.log(
    `${rendering}: ${percent(wanted)} of ${wanted} spans found, ${percent(given)} of those given are right`,
  );
}

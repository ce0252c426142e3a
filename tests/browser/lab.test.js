import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { simulate } from "pivotmark";
import { assertAccessible, startSite } from "./support.js";

const SCHEMES = ["Gumbel-max", "Inverse transform"];

let site;
before(async () => (site = await startSite()));
after(() => site.close());

async function openPart(t, scheme, name, options) {
  const page = await site.open(t, "#lab", options);
  await page.getByRole("radio", { name: scheme }).check();
  return page.getByRole("region", { name });
}

const press = (part, name) => part.getByRole("button", { name }).press("Enter");
const toNumber = (text) => Number(text.replace("−", "-").replace(",", ""));

/** Each row's heading, then its numbers. */
async function readTable(part, name) {
  const rows = await part
    .getByRole("table", { name })
    .evaluate((table) =>
      [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
  return rows.map(([head, ...cells]) => [head, ...cells.map(toNumber)]);
}

async function downloadCsv(part, title) {
  const [file] = await Promise.all([
    part.page().waitForEvent("download"),
    press(part, `Download CSV: ${title}`),
  ]);
  const [head, ...lines] = readFileSync(await file.path(), "utf8")
    .trim()
    .split("\r\n");
  return {
    name: file.suggestedFilename(),
    heads: JSON.parse(`[${head}]`),
    rows: lines.map((line) => line.split(",").map(Number)),
  };
}

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

/** Steps through the toy sentence by keyboard, and gives `check` the table, the picked row and the pivot. */
async function eachStep(part, caption, check) {
  const words = [];
  for (let place = 1; place <= 6; place++) {
    await part.getByText(`word ${place} of 6`).waitFor();
    const rows = await readTable(part, caption);
    const picked = rows.find(([word]) => word.endsWith(" picked"));
    await check(rows, picked, toNumber((await part.getByText(/^pivot, /).textContent()).slice(7)));
    words.push(picked[0].split(" ")[0]);
    await part.getByText(`Last night the ${words.join(" ")}`, { exact: true }).waitFor();
    await press(part, place < 6 ? "Next word" : "Start again");
  }
  await part.getByText("word 1 of 6").waitFor();
}

test("Gumbel-max picks the highest bid, and the detector finds its U", async (t) => {
  const part = await openPart(t, "Gumbel-max", "Picking a word");
  await eachStep(part, "The highest bid wins", (rows, [, probability, u, bid], pivot) => {
    assert.equal(bid, Math.max(...rows.map((row) => row[3])));
    assertNear(Math.exp(bid * probability), u, 0.002);
    assert.equal(pivot, u);
  });
});

test("inverse transform picks the word that U lands on, and the detector finds |U − η|", async (t) => {
  const part = await openPart(t, "Inverse transform", "Picking a word");
  await eachStep(part, "The first word to reach", async (rows, picked, pivot) => {
    const u = Number((await part.getByRole("img").getAttribute("aria-label")).match(/U = ([\d.]+)/)[1]);
    assert.deepEqual(
      rows,
      rows.toSorted((a, b) => a[1] - b[1]),
    );
    assert.equal(
      picked,
      rows.find((row) => row[3] >= u),
    );
    assertNear(pivot, Math.abs(u - picked[1]), 0.002);
  });
});

for (const scheme of SCHEMES) {
  test(`${scheme}: a key changes the numbers, and over keys the picks follow the model`, async (t) => {
    const part = await openPart(t, scheme, "Picking a word");
    const first = await readTable(part, "wins");
    await press(part, "Another key");
    await part.getByText("Toy key 2").waitFor();
    assert.notDeepEqual(await readTable(part, "wins"), first);

    await part.getByLabel("Temperature").fill("0.5");
    const rows = await readTable(part, "under 2,000 keys");
    assert.equal(rows[0][1], 0.591, "halving the temperature squares the probabilities");
    for (const [, probability, share] of rows) assertNear(share, probability, 0.035);
  });
}

test("the score plot follows Δ, and gives its data as a description, a table and a file", async (t) => {
  const part = await openPart(t, "Gumbel-max", "Scoring the pivots");
  await part.getByRole("slider").fill("0.5");
  await part.getByRole("img", { name: "opt: Δ = 0.5 goes from −4.61 to 0.688" }).waitFor();
  const { heads, rows } = await downloadCsv(part, "Gumbel-max: score");
  assert.deepEqual(heads, ["Pivot y", "ars: −ln(1 − y)", "log: ln y", "opt: Δ = 0.5"]);
  for (const [y, ...scores] of rows) {
    [-Math.log(1 - y), Math.log(y), Math.log(2 * y)].forEach((score, at) =>
      assertNear(scores[at], score, 1e-9),
    );
  }
  await part.getByText("Show as a table").press("Enter");
  assert.deepEqual((await readTable(part, "Score"))[99], ["0.5", 0.693, -0.693, 0]);
});

test("efficiency shows the paper's rates, P* and the tokens needed", async (t) => {
  const part = await openPart(t, "Gumbel-max", "How much text");
  const { rows } = await downloadCsv(part, "Gumbel-max: efficiency");
  [0.1, 0.026503, 0.018081, 0.028785].forEach((rate, at) => assertNear(rows[9][at], rate, 1e-4));

  const usual = await readTable(part, "To find 90%");
  await part.getByLabel("Power").selectOption("50%");
  await part.getByLabel("False-positive rate").selectOption("5%");
  const lenient = await readTable(part, "To find 50% of marked texts and flag 5%");
  lenient.forEach((row, at) => assert.ok(row[2] < usual[at][2] / 4));

  await part.getByRole("slider").fill("0.7");
  await part.getByText("P* = (0.3, 0.3, 0.3, 0.1)").waitFor();
});

test("the inverse scheme's limit is labelled, and stands beside its worst case", async (t) => {
  const part = await openPart(t, "Inverse transform", "How much text");
  const { heads, rows } = await downloadCsv(part, "Inverse transform: efficiency");
  assert.deepEqual(heads.slice(0, 3), ["Δ", "neg, large-vocabulary limit", "neg, worst case"]);
  [0.3, 0.168, 0.095].forEach((rate, at) => assertNear(rows[29][at], rate, 0.003));
});

test("the simulation plots the package's figures for its seed, until a setting changes", async (t) => {
  const part = await openPart(t, "Inverse transform", "Errors against length");
  await part.getByLabel("Texts of each kind").fill("200");
  await part.getByLabel("Seed").fill("7");
  await press(part, "Run");
  await part.getByText("Finished 200 texts").waitFor();
  const [flagged, missed] = [
    await downloadCsv(part, "Type I error"),
    await downloadCsv(part, "Type II error"),
  ];
  const recorded = (head) => flagged.rows[0][flagged.heads.indexOf(head)];
  assert.deepEqual(["Largest Δ", "α", "Seed", "Texts simulated"].map(recorded), [0.5, 0.05, 7, 200]);
  assert.equal(flagged.name, "inverse-type-1-error.csv");
  const tokens = flagged.rows.map(([length]) => length);
  const plan = { scheme: "inverse", rules: [{ rule: "neg" }], deltaMax: 0.5, tokens, trials: 200, seed: 7 };
  const [{ typeOne, power }] = (await simulate(plan)).curves;
  assert.deepEqual(
    flagged.rows.map((row) => row[1]),
    typeOne,
  );
  missed.rows.forEach((row, at) => assertNear(row[1], 1 - power[at], 1e-12));

  await part.getByLabel("Largest Δ").press("ArrowUp");
  assert.equal(await part.getByLabel("Largest Δ").inputValue(), "0.501");
  await part.getByLabel("Largest Δ").fill("2");
  await press(part, "Run");
  assert.equal(await part.getByRole("img", { name: "no data yet" }).count(), 2);
  assert.equal(await part.locator("input:invalid:focus").inputValue(), "2");
});

test("a simulation draws as it goes, stops on Cancel, and runs again", { timeout: 120_000 }, async (t) => {
  const part = await openPart(t, "Gumbel-max", "Errors against length");
  await part.getByLabel("Texts of each kind").fill("1000000");
  await press(part, "Run");
  await part.getByRole("img", { name: /^Type II error.* ars goes from/ }).waitFor();
  assert.ok((await part.getByRole("progressbar").evaluate((bar) => bar.value)) > 0);
  await part.getByRole("button", { name: "Cancel" }).focus();
  const workerEnds = Promise.race(
    part
      .page()
      .workers()
      .map((worker) => new Promise((resolve) => worker.once("close", resolve))),
  );
  await part.page().keyboard.press("Enter");
  await workerEnds;
  assert.match(await part.getByRole("status").textContent(), /^Cancelled after [1-9][\d,]* of 1,000,000/);
  assert.equal(await part.locator(":focus").textContent(), "Run");
  assert.match((await downloadCsv(part, "Type I error")).name, /unfinished-\d+-of-1000000/);

  await part.getByLabel("Texts of each kind").fill("1");
  await press(part, "Run");
  await part.getByText("Finished 1 text of each kind").waitFor();
});

for (const [scheme, colorScheme, width] of [
  [SCHEMES[0], "light", 1280],
  [SCHEMES[1], "dark", 320],
]) {
  test(`${scheme} is accessible and fits a ${colorScheme} page ${width} px wide`, async (t) => {
    const part = await openPart(t, scheme, "Errors against length", {
      colorScheme,
      viewport: { width, height: 800 },
    });
    const page = part.page();
    await part.getByLabel("Texts of each kind").fill("50");
    await press(part, "Run");
    await part.getByText("Finished").waitFor();
    await part.getByText("Show as a table").first().click();
    for (const name of ["Share flagged", "To find", "under 2,000 keys"])
      await page.getByRole("table", { name }).waitFor();
    await assertAccessible(page);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
  });
}

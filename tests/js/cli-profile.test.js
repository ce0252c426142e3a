import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { jsonLines, KEY, MARKED, OTHER_KEY, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";

import { TOKENIZER } from "../fixtures/index.js";
import { ggufOf } from "./gguf-support.js";

const configAt = (path) => JSON.parse(readFileSync(path, "utf8")).config;

test("a new key is private, matches its snippet, and replaces nothing without --force", async (t) => {
  const { at, run } = scratch(t);
  const make = "profile new --format vllm --set context_width=3 --out new.json";
  const { out } = await run(make);
  const config = configAt(at("new.json"));
  assert.match(out, new RegExp(`^vllm serve .*"context_width":3.*"key":${config.key}`));
  if (process.platform !== "win32") assert.equal(statSync(at("new.json")).mode & 0o777, 0o600);

  const again = await run(make);
  assert.match(again.err, /--force/);
  assert.deepEqual([again.code, again.out, configAt(at("new.json"))], [1, "", config]);
  await run(`${make} --force`);
  assert.notEqual(configAt(at("new.json")).key, config.key);
  assert.deepEqual(readdirSync(at(".")).sort(), ["new.json", "p.json"]);
});

test("import guesses neither a format nor a missing setting, and warns of example keys", async (t) => {
  const { at, run } = scratch(t);
  const input = '{"key": "7305186429"}';
  const unsure = await run("profile import - --out a.json", { input });
  assert.match(unsure.err, /--format vllm or --format sglang/);
  assert.deepEqual([unsure.code, existsSync(at("a.json"))], [2, false]);
  await run("profile import - --out a.json --format vllm", { input });
  assert.equal(configAt(at("a.json")).key, "7305186429");

  const synthid = { input: '{"watermarking_config": {"keys": [654, 400, 836, 123], "ngram_len": 5}}' };
  assert.match((await run("profile import - --out b.json", synthid)).err, /--set device=VALUE/);
  assert.match(
    (await run("profile import - --out b.json --set device=cpu", synthid)).err,
    /well-known example/,
  );
  assert.equal(configAt(at("b.json")).device, "cpu");
});

test("import reads a key that the config only points to, from a file and never from an argument", async (t) => {
  const { at, run } = scratch(t, { k: `${KEY}\n` });
  const pointing = (config) => ({ input: `vllm serve m --watermark-config '${config}'` });
  await run("profile import - --out a.json", pointing('{"key_file": "k", "context_width": 3}'));
  assert.deepEqual([configAt(at("a.json")).key, configAt(at("a.json")).context_width], [KEY, 3]);
  assert.match(
    (await run("profile import - --out b.json", pointing('{"key": $WM_KEY}'))).err,
    /WM_KEY.*--key-file/,
  );
  await run("profile import - --out b.json --key-file k", pointing('{"key": $WM_KEY}'));
  assert.deepEqual(configAt(at("b.json")), { key: KEY });
});

test("prove takes a GGUF model's tokenizer, and says how many words the mark needs", async (t) => {
  const { run } = scratch(t, {
    "m.gguf": ggufOf(TOKENIZER, { model: "gpt2", pre: "smollm" }),
    "s.txt": MARKED.text,
  });
  const { out } = await run("profile prove p.json --sample s.txt --tokenizer m.gguf");
  assert.match(out.replaceAll("\n", " "), /^Proved.*about \d+ words.*likely \d+ to \d+/);
});

test("prove names a near miss without the key, and writes its profile", async (t) => {
  const wrong = JSON.stringify({ format: "vllm", config: { key: KEY, context_width: 3 } });
  const { run } = scratch(t, { "wrong.json": wrong, "s.txt": MARKED.text });
  const prove = (args) => run([`profile prove ${args} --sample s.txt`, WITH_TOKENIZER]);
  const missed = await prove("wrong.json --out right.json --json");
  assert.match(JSON.parse(missed.out).nearMiss.changes.join(), /4/);
  assert.deepEqual([missed.code, (missed.out + missed.err).includes(KEY)], [1, false]);
  const proved = await prove("right.json");
  assert.deepEqual([proved.code, proved.out.startsWith("Proved")], [0, true]);
});

test("a saved file needs no tokenizer, and keeps its lock as systems come and go", async (t) => {
  const spring = JSON.stringify({ ...OTHER_KEY.profile, name: "Spring" });
  const { at, run } = scratch(t, {
    "q.json": spring,
    "a.txt": MARKED.text,
    "b.txt": OTHER_KEY.text,
    "c.txt": UNMARKED.text,
  });
  const locked = { passphrase: "correct horse" };
  const save = (args) => run([`profile save --out school.json ${args}`, WITH_TOKENIZER], locked);
  const check = (options) => run("check a.txt b.txt --profile school.json --json", options);
  const verdicts = async () => jsonLines((await check(locked)).out).map(({ verdict }) => verdict);

  assert.match((await save("--name School --profile p.json --sample c.txt")).err, /p\.json: Not proved/);
  await save("--name School --profile p.json --sample a.txt --lock");
  await save("--from school.json --force --profile q.json --sample b.txt");
  assert.ok(!readFileSync(at("school.json"), "utf8").includes(KEY));
  assert.deepEqual(await verdicts(), ["found", "found"]);
  assert.match((await check()).err, /PIVOTMARK_PASSPHRASE/);
  assert.match((await check({ passphrase: "wrong" })).err, /does not open/);

  assert.match((await run("check a.txt --profile school.json --profile p.json")).err, /Give it alone/);

  const { out } = await run("profile show school.json", locked);
  assert.match(out, /"School", locked[^]*System 2: Spring/);
  assert.doesNotMatch(out, /\d{9}/);
  assert.match(
    (await save("--from school.json --force --profile p.json --sample a.txt")).err,
    /1 and 3 have the same key/,
  );
  await save("--from school.json --force --dates 1=..2026-12-18 --dates Spring=2027-01-04..");
  assert.match(
    (await run("profile show school.json", locked)).out,
    /in use +\.\.2026-12-18[^]*in use +2027-01-04\.\./,
  );
  await save("--from school.json --force --retire 1");
  assert.deepEqual(await verdicts(), ["not-found", "found"]);
});

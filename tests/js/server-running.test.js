// `pivotmark serve` over time: reloads, overload, failures, a stop, and the results that it signs.
import assert from "node:assert/strict";
import { verify } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { createDetector, detectWithModel } from "pivotmark";
import { loadModel } from "pivotmark/model";
import { openResult, verifyResult } from "pivotmark/result";
import { endlessPdf } from "../files/support.js";
import { TOKENIZER } from "../fixtures/index.js";
import { tinyModel, writeFolder } from "../model/tiny.js";
import { MARKED, OTHER_KEY, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";
import { BEARER, formOf, gist, startServer, TOKEN } from "./server-support.js";

const ESSAY = { text: MARKED.text };
const WITH_SIGNALS = { skip: process.platform === "win32" && "Windows has no such signals." };

/** A check that the server has taken in hand, and whose body is sent only by `finish`. */
async function begin({ url }) {
  const body = JSON.stringify(ESSAY);
  const headers = { "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  const outgoing = request(`${url}v1/check`, {
    method: "POST",
    headers: { ...BEARER, ...headers, expect: "100-continue" },
  });
  await once(outgoing, "continue");
  return {
    abandon: () => outgoing.on("error", () => {}).destroy(),
    async finish() {
      const [response] = await once(outgoing.end(body), "response");
      return gist({ status: response.statusCode, json: await json(response) });
    },
  };
}

test(
  "a reload drops no request, a bad one changes nothing, and a stop answers what is in hand",
  WITH_SIGNALS,
  async (t) => {
    const folder = scratch(t, { "tokens.txt": "ana a-token-that-is-withdrawn" });
    const server = await startServer(folder, "--audit audit --tokens tokens.txt");
    const check = async (headers) => gist(await server.send("/v1/check", ESSAY, headers));
    const ana = { authorization: "Bearer a-token-that-is-withdrawn" };
    writeFileSync(folder.at("p.json"), "{");
    writeFileSync(folder.at("tokens.txt"), "");
    assert.match(await server.reload(), /^Not reloaded/);
    assert.equal(await check(ana), "200 found");

    writeFileSync(folder.at("p.json"), JSON.stringify(OTHER_KEY.profile));
    renameSync(folder.at("audit"), folder.at("audit.1"));
    const seen = [await check()];
    let isReloading = true;
    const keepChecking = async () => {
      while (isReloading) seen.push(await check());
      seen.push(await check());
    };
    await Promise.all([keepChecking(), server.reload().then(() => (isReloading = false))]);
    assert.deepEqual([...new Set(seen)], ["200 found", "200 not-found"]);
    assert.equal(await check(ana), "401 unauthorized");
    const [before, since] = ["audit.1", "audit"].map((name) =>
      readFileSync(folder.at(name), "utf8").match(/\n/g),
    );
    assert.equal(before.length + since.length, seen.length + 1);

    const inHand = await begin(server);
    server.child.kill("SIGTERM");
    while (await server.send("/health").catch(() => false));
    assert.equal(await inHand.finish(), "200 not-found");
    assert.deepEqual(await server.ended, [0, null]);
  },
);

test("a locked profile file opens, and reloads with the same passphrase", WITH_SIGNALS, async (t) => {
  const locked = readFileSync(new URL("../fixtures/profile-v1-locked.json", import.meta.url));
  const variables = { PIVOTMARK_TOKEN: TOKEN, PIVOTMARK_PASSPHRASE: "café river hill lamp" };
  const server = await startServer(scratch(t, { locked }), "--profile locked", variables);
  assert.match(await server.reload(), /^Reloaded/m);
  const { id } = (await server.send("/v1/profile")).json;
  assert.match(id, /^[\da-f-]{24}$/);
  assert.equal((await server.send("/v1/check", ESSAY)).json.report.profileId, id);
});

test("a full queue refuses at once, and a worker that hangs costs one request", async (t) => {
  const server = await startServer(scratch(t), "--queue 4 --timeout 2 --user-header user");
  const check = async (headers) => gist(await server.send("/v1/check", ESSAY, headers));
  const [first, second] = [await begin(server), await begin(server)];
  assert.deepEqual([await check(), await check({ user: "ana" })], ["503 busy", "200 found"]);
  first.abandon();
  while ((await check()) !== "200 found");
  assert.equal(await second.finish(), "200 found");

  const hung = await server.send("/v1/check", formOf({ file: new File([endlessPdf()], "a.pdf") }));
  assert.deepEqual([gist(hung), await check()], ["504 timed-out", "200 found"]);
});

test(
  "no verdict is given that the audit log cannot keep",
  { skip: !existsSync("/dev/full") && "No /dev/full." },
  async (t) => {
    const { send } = await startServer(scratch(t), "--audit /dev/full");
    assert.equal(gist(await send("/v1/check", ESSAY)), "503 audit-failed");
    assert.equal((await send("/health")).status, 503);
  },
);

test("a model takes the second look, as in the package", async (t) => {
  const folder = scratch(t);
  const model = await loadModel(writeFolder(folder.at("tiny"), await tinyModel()));
  t.after(() => model.dispose());
  const { send } = await startServer(folder, "--model tiny");
  const [text, exclude] = [UNMARKED.text.slice(0, 220), "Write about a play."];
  const detector = await createDetector({ profile: MARKED.profile, tokenizer: TOKENIZER });
  const { report, result } = (await send("/v1/result", { text, exclude })).json;
  assert.deepEqual(report.secondLook, { model: "tiny", status: "made" });
  assert.equal(report.log10P, (await detectWithModel(detector, text, model, { exclude })).log10P);
  assert.equal((await verifyResult(result, { detector, model })).repeat, "same");
});

test("a result holds under the school's public key only if the school's server signed it", async (t) => {
  const folder = scratch(t);
  const read = (name) => readFileSync(folder.at(name), "utf8");
  for (const name of ["school", "other"])
    assert.equal((await folder.run(`signing-key --out ${name}`)).code, 0);
  assert.equal((await folder.run("signing-key --out school")).code, 1, "a key is not replaced");
  const { send } = await startServer(folder, "--signing-key school");
  const resultOf = async (fields) => (await send("/v1/result", fields)).json.result;
  const signed = await resultOf({ ...ESSAY, name: "a.txt", student: "Ana" });
  assert.equal((await send("/v1/profile")).json.publicKey, read("school.pub"));

  const [line, signature] = signed.match(/<!-- pivotmark-signature ed25519 \S+ (\S+) -->\n$/);
  const message = Buffer.from(`pivotmark-result 1 ${openResult(signed).fingerprint}`);
  assert.ok(
    verify(null, message, read("school.pub"), Buffer.from(signature, "base64")),
    "as the docs specify it",
  );

  const unsigned = signed.replace(line, "");
  const spliced = (await resultOf({ ...ESSAY, student: "Bo" })).replace(
    /<!-- pivotmark-signature.*\n$/,
    line,
  );
  for (const file of [spliced, signed.replace("Ana", "Bo"), signed + line])
    assert.throws(() => openResult(file), { code: "changed-result" });
  for (const [expected, file, publicKey] of [
    ["true valid", `\uFEFF${signed.replaceAll("\n", "\r\n")}`, read("school.pub")],
    ["true valid", signed, read("other.pub") + read("school.pub")],
    ["false other-key", signed, read("other.pub")],
    ["false missing", unsigned, read("school.pub")],
    ["true not-checked", signed],
    ["true none", unsigned],
  ]) {
    const { holds, signature } = await verifyResult(file, { publicKey });
    assert.equal(`${holds} ${signature}`, expected);
  }

  writeFileSync(folder.at("r.html"), signed);
  writeFileSync(folder.at("empty"), "");
  for (const [expected, words, ...args] of [
    [0, /signed with the key/, "--public-key school.pub"],
    [0, /gives the same verdict/, "--public-key school.pub --profile p.json", WITH_TOKENIZER],
    [1, /another key/, "--public-key other.pub"],
    [1, /not an Ed25519 public key/, "--public-key empty"],
  ]) {
    const { code, out, err } = await folder.run(["verify r.html", ...args]);
    assert.match((out + err).replace(/\s+/g, " "), words);
    assert.equal(code, expected);
  }
});

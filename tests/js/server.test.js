// `pivotmark serve`: its answers, and the guards in front of them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { createDetector } from "pivotmark";
import { openDocument } from "pivotmark/files";
import { connectDetector } from "pivotmark/remote";
import { docx } from "../files/build.js";
import { TOKENIZER } from "../fixtures/index.js";
import { KEY, MARKED, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";
import { BEARER, formOf, gist, OPENAPI, startServer, TOKEN } from "./server-support.js";

const detector = await createDetector({ profile: MARKED.profile, tokenizer: TOKENIZER });
const saved = (report) => ({ ...JSON.parse(JSON.stringify(report)), profileName: "p.json" });
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const ESSAY = { text: MARKED.text };
const SHORT = { text: "Too short." };

const folder = scratch({ after });
const server = await startServer(
  folder,
  "--max-body 1 --audit audit.jsonl --origin https://check.example.edu",
);
const { send } = server;
const audited = () => readFileSync(folder.at("audit.jsonl"), "utf8");

test("a text gets the package's own report, with no pivots", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const exclude = [MARKED.text.slice(0, 300)];
  const { json, headers } = await send("/v1/check", { ...ESSAY, exclude });
  assert.deepEqual(json, { report: saved(detector.detect(MARKED.text, { exclude })) });
  assert.deepEqual([json.report.tokens.y, headers["cache-control"]], [undefined, "no-store"]);
  assert.equal(gist(await send("/v1/check", { text: UNMARKED.text })), "200 not-found");
  assert.equal(
    gist(await send("/v1/check", `\uFEFF${JSON.stringify({ ...ESSAY, exclude: null })}`)),
    "200 found",
  );
});

test("a file is read on the server, as is one to exclude, and its text comes back", async () => {
  const [bytes, task] = [docx(MARKED.text), MARKED.text.slice(0, 300)];
  const document = await openDocument("essay.docx", bytes);
  const form = formOf({
    file: new File([bytes], "essay.docx"),
    exclude: [new File([task], "task.txt"), "Other."],
  });
  assert.deepEqual((await send("/v1/check", form)).json, {
    report: saved(detector.detect(document, { exclude: [task, "Other."] })),
    text: document.text,
  });
});

test("no check is made without the token, and neither a URL nor an unnamed header stands in for it", async () => {
  for (const [path, headers] of [
    ["/v1/check", {}],
    ["/v1/result", {}],
    ["/v1/check", { authorization: "Bearer " }],
    ["/v1/check", { authorization: `Bearer ${TOKEN}0` }],
    ["/v1/check", { "x-remote-user": "ana", "x-forwarded-user": "ana" }],
    [`/v1/check?token=${TOKEN}`, {}],
  ]) {
    const answer = await send(path, ESSAY, headers);
    assert.deepEqual([gist(answer), answer.headers["www-authenticate"]], ["401 unauthorized", "Bearer"]);
  }
  assert.equal(gist(await send("/v1/profile", undefined, {})), "401 unauthorized");
  assert.equal(gist(await send("/v1/verdict", ESSAY, {})), "404 no-such-path");
});

test("only its own origins and host names are answered", async () => {
  const { host, port } = new URL(server.url);
  for (const [expected, headers] of [
    ["200 too-short", { origin: `http://${host}` }],
    ["200 too-short", { host: `localhost:${port}`, origin: `http://localhost:${port}` }],
    ["200 too-short", { host: "check.example.edu", origin: "https://check.example.edu" }],
    ["403 other-origin", { origin: "https://other.example" }],
    ["403 other-origin", { origin: "http://127.0.0.1:1" }],
    ["403 other-origin", { origin: "null" }],
    ["403 other-host", { host: `other.example:${port}`, origin: `http://other.example:${port}` }],
  ]) {
    const answer = await send("/v1/check", SHORT, { ...BEARER, ...headers });
    assert.deepEqual([gist(answer), answer.headers["access-control-allow-origin"]], [expected, undefined]);
  }
  assert.equal(gist(await send("/", undefined, { host: "other.example" })), "403 other-host");
  assert.deepEqual((await send("/health", undefined, { host: "10.0.0.7" })).json, { status: "ok" });
});

test("bad input is refused with its cause, and the next request is answered", async () => {
  const large = JSON.stringify({ text: "a ".repeat(2 ** 19) });
  const essay = new File([MARKED.text], "a.txt");
  for (const [expected, cause, body, headers] of [
    ["400 invalid-request", /JSON object/, '{"text": "private'],
    ["400 invalid-request", /JSON object/, "[]"],
    ["400 invalid-request", /UTF-8/, Buffer.from('{"text":"café"}', "latin1")],
    ["400 invalid-request", /"text"/, {}],
    ["400 invalid-option", /must be a string/, { text: 5 }],
    ["400 invalid-option", /"alpha" is unknown/, { ...SHORT, alpha: 0.5 }],
    ["400 invalid-text", /exclude/, { ...SHORT, exclude: [5] }],
    ["400 invalid-option", /formatting/i, { ...SHORT, formatting: "bold" }],
    ["400 invalid-request", /1000 characters/, { ...SHORT, name: "n".repeat(1001) }],
    ["400 invalid-request", /one "file"/, formOf({ file: [essay, essay] })],
    ["400 invalid-request", /file=@/, formOf({ file: "a.txt" })],
    ["400 invalid-request", /damaged/, "--", { "content-type": "multipart/form-data; boundary=b" }],
    ["413 too-large", /1 MB/, large],
    ["413 too-large", /1 MB/, large, { "transfer-encoding": "chunked" }],
    ["415 unsupported-body", /application\/json/, "{}", { "content-type": "text/plain" }],
    ["422 empty-file", /no text/, formOf({ file: new File([], "a.txt") })],
  ]) {
    const answer = await send("/v1/check", body, { ...BEARER, ...headers });
    assert.equal(gist(answer), expected, answer.text);
    assert.match(answer.json.message, cause);
    assert.doesNotMatch(answer.text, /private/);
  }
  assert.equal(gist(await send("/v1/check")), "405 wrong-method");
  assert.equal(gist(await send("/v1/check", ESSAY)), "200 found");
});

test("of many requests at once, each gets its own answer", async () => {
  const texts = Array.from({ length: 60 }, (_, index) => (index % 7 ? MARKED.text.slice(index) : index));
  const answers = await Promise.all(texts.map((text) => send("/v1/check", { text })));
  assert.deepEqual(
    answers.map(({ json }) => json.code ?? json.report.textSha256),
    texts.map((text) => (typeof text === "string" ? sha256(text) : "invalid-option")),
  );
});

test("the audit log has who, when, the hash and the verdict, and nothing is printed of a text or a secret", async () => {
  await send("/v1/result", { ...ESSAY, student: "Ana Ruiz" });
  const { time, ...entry } = JSON.parse(audited().trim().split("\n").at(-1));
  const textSha256 = sha256(MARKED.text);
  assert.deepEqual(entry, { by: "token", who: "token", gave: "result", textSha256, verdict: "found" });
  assert.ok(Math.abs(Date.parse(time) - Date.now()) < 600_000);
  const all = [audited(), ...server.printed.out, server.printed.err].join();
  for (const secret of [MARKED.text.slice(0, 20), "Ana", TOKEN, KEY])
    assert.ok(!all.includes(secret), secret);
});

test("it serves its description and the page, and no other file", async () => {
  assert.deepEqual((await send("/openapi.json", undefined, {})).json.paths, OPENAPI.paths);
  assert.ok(!(await send("/v1/profile")).text.includes(KEY));
  const page = await send("/", undefined, {});
  assert.match(page.text, /<meta name="pivotmark-server"/);
  assert.equal(page.headers["content-security-policy"], "frame-ancestors 'none'");
  for (const path of ["/p.json", "/../package.json", "/service-worker.js"])
    assert.equal(gist(await send(path)), "404 no-such-path");
  assert.equal(gist(await send("/", undefined, { host: "a b" })), "400 invalid-request");
});

test("the remote detector gives the same report, and the server's refusals", async () => {
  const remote = await connectDetector(server.url, { token: TOKEN });
  const document = await openDocument("essay.docx", docx(MARKED.text));
  assert.deepEqual((await remote.detect(document)).toJSON(), saved(detector.detect(document)));
  await assert.rejects(remote.detect("", { rule: "ars" }), { code: "invalid-option" });
  await assert.rejects(remote.detect("", { signal: AbortSignal.abort() }), { code: "aborted" });
  for (const token of ["wrong", "ñ€", undefined])
    await assert.rejects(connectDetector(server.url, { token }), { code: "unauthorized" });
});

test("a proxy's header is believed only from the proxy, and each caller has a rate of their own", async (t) => {
  const options = "--user-header X-Remote-User --rate 2 --pivots --tokens tokens.txt";
  const own = scratch(t, { "tokens.txt": `\uFEFF# Staff\r\nThe LMS  ${TOKEN}\r\n` });
  const { send, printed } = await startServer(own, options, { PIVOTMARK_TOKEN: "" });
  const as = (user) => send("/v1/check", ESSAY, { "x-remote-user": user });
  const jose = Buffer.from("josé").toString("latin1");
  assert.ok((await as("ana")).json.report.tokens.y.length > 0);
  const answers = [await as("ana"), await as("ana"), await as(""), await as(["ana", "bo"])];
  assert.deepEqual(answers.map(gist), [
    "200 found",
    "429 rate-limited",
    "401 unauthorized",
    "401 unauthorized",
  ]);
  assert.ok(answers[1].headers["retry-after"] > 0);
  assert.equal(gist(await send("/v1/check", ESSAY)), "200 found");
  assert.equal((await send("/v1/profile", undefined, { "x-remote-user": jose })).json.caller.who, "josé");
  assert.deepEqual(
    printed.out.slice(1).map((line) => JSON.parse(line).who),
    ["ana", "ana", "The LMS"],
  );
});

test("a header from elsewhere counts for nothing, and a short token cannot be guessed at will", async (t) => {
  const options = "--user-header X-Remote-User --proxy 192.0.2.1 --public --public-quota 1";
  const { send, printed } = await startServer(scratch(t), options, { PIVOTMARK_TOKEN: "short" });
  assert.match(printed.err, /could be guessed/);
  assert.equal(gist(await send("/v1/check", SHORT, { "x-remote-user": "ana" })), "401 unauthorized");
  const from = async (address) => gist(await send("/v1/verdict", SHORT, { "x-forwarded-for": address }));
  assert.deepEqual([await from("192.0.2.5"), await from("192.0.2.6")], ["200 too-short", "429 quota-used"]);
  const guesses = [];
  for (let guess = 0; guess < 40; guess++) guesses.push(gist(await send("/v1/check", SHORT)));
  assert.deepEqual([...new Set(guesses)], ["401 unauthorized", "429 rate-limited"]);
});

test("the public gets the verdict alone, under a quota for each network and one for all", async (t) => {
  const { send } = await startServer(
    scratch(t),
    "--public --public-quota 1 --public-total 4 --proxy 127.0.0.1",
  );
  const from = (address, body = ESSAY) => send("/v1/verdict", body, { "x-forwarded-for": address });
  assert.deepEqual((await from("192.0.2.1")).json, { verdict: "found" });
  for (const [expected, ...request] of [
    ["429 quota-used", "198.51.100.9, 192.0.2.1"],
    ["200 found", "2001:db8::1"],
    ["429 quota-used", "2001:db8:0:0:5::2"],
    ["400 invalid-option", "192.0.2.2", { ...ESSAY, exclude: "The" }],
    ["415 unsupported-body", "192.0.2.3", formOf(ESSAY)],
    ["200 found", "192.0.2.3"],
    ["429 quota-used", "192.0.2.4"],
  ])
    assert.equal(gist(await from(...request)), expected, request[0]);
  assert.equal(gist(await send("/v1/check", ESSAY, {})), "401 unauthorized");
  assert.equal(gist(await send("/v1/check", ESSAY)), "200 found");
});

test("it does not start where it could not serve", async () => {
  const profile = ["--profile p.json --jobs 1", WITH_TOKENIZER];
  for (const [expected, cause, args, PIVOTMARK_TOKEN = TOKEN] of [
    [2, /PIVOTMARK_TOKEN/, ["serve --port 0", ...profile], " "],
    [2, /--origin/, ["serve --origin *", ...profile]],
    [1, /--tokenizer/, ["serve --port 0 --profile p.json"]],
    [1, /Ed25519/, ["serve --port 0 --signing-key p.json", ...profile]],
    [1, /audit log/, ["serve --port 0 --audit no/such", ...profile]],
    [1, /port is in use/, [`serve --port ${new URL(server.url).port}`, ...profile]],
  ]) {
    const { code, err, out } = await folder.run(args, { variables: { PIVOTMARK_TOKEN } });
    assert.match(err, cause);
    assert.deepEqual([code, out], [expected, ""]);
  }
});

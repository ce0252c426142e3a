import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { ALSO_MARKED, KEY, MARKED, scratch, UNMARKED, WITH_TOKENIZER } from "./cli-support.js";

/** A stand-in on the loopback. Each of `replies` is a story, or a function that answers by itself. */
async function probe(t, replies, args = "") {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/v1/models") return response.end('{"data": [{"id": "tutor"}]}');
    const reply = replies[requests.push({ url: request.url, ...(await json(request)) }) - 1];
    if (typeof reply === "function") reply(response);
    else response.end(JSON.stringify({ choices: [{ message: { content: reply } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const command = `probe --url http://127.0.0.1:${server.address().port} --profile p.json --stories ${replies.length} ${args}`;
  return { ...(await scratch(t).run([command.trim(), WITH_TOKENIZER])), requests };
}

test("marked stories pass, and the server gets only prompts that differ", async (t) => {
  const { code, out, requests } = await probe(t, [MARKED.text, ALSO_MARKED.text]);
  assert.deepEqual([code, out.startsWith("Marked")], [0, true]);
  assert.deepEqual(Object.keys(requests[0]), ["url", "model", "messages"]);
  assert.deepEqual([requests[0].url, requests[0].model], ["/v1/chat/completions", "tutor"]);
  assert.notDeepEqual(requests[0].messages, requests[1].messages);
  assert.ok(!JSON.stringify(requests).includes(KEY));
});

test("an unmarked answer fails, after marked thinking or beside a marked story", async (t) => {
  const outcomes = [
    [[`<think>${MARKED.text}</think>${UNMARKED.text}`], "not-marked", 1],
    [[MARKED.text, UNMARKED.text], "partly-marked", 1],
    [["No.", null], "too-short", 4],
  ];
  for (const [replies, ...expected] of outcomes) {
    const { code, out } = await probe(t, replies, "--json");
    assert.deepEqual([JSON.parse(out).outcome, code], expected);
  }
});

test("a server that fails is named as the cause, and a redirect is not followed", async (t) => {
  const failures = [
    [(response) => response.writeHead(401).end(), /status 401.*PIVOTMARK_API_KEY/],
    [(response) => response.writeHead(307, { location: "/elsewhere" }).end(), /does not follow/],
    [(response) => response.end("<html>"), /not JSON/],
    [(response) => response.end("{}"), /no message/],
    [(response) => response.destroy(), /Cannot reach/],
    [() => {}, /over 2 s/],
  ];
  for (const [reply, message] of failures) {
    const { code, err, requests } = await probe(
      t,
      [reply],
      `--model m --timeout ${message.test("over 2 s") ? 2 : 60}`,
    );
    assert.match(err, message);
    assert.deepEqual([code, requests.length], [1, 1]);
  }
});

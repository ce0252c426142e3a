// Runs `pivotmark serve` on a free port, and holds each answer to the OpenAPI description.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import Ajv from "ajv/dist/2020.js";
import { WITH_TOKENIZER } from "./cli-support.js";

export const TOKEN = "0123456789abcdef0123";
export const BEARER = { authorization: `Bearer ${TOKEN}` };
export const OPENAPI = JSON.parse(readFileSync(new URL("../../js/server/openapi.json", import.meta.url)));

const ajv = new Ajv({ strict: false }).addSchema(OPENAPI, "api");

function assertFits(pointer, value) {
  const fits = ajv.getSchema(`api${pointer}/content/application~1json/schema`);
  assert.ok(fits(value), `${pointer}: ${JSON.stringify(fits.errors)}`);
}

function assertDescribed(method, path, sent, { status, json }) {
  const operation = OPENAPI.paths[path]?.[method];
  if (!operation) return;
  const pointer = `#/paths/${path.replaceAll("/", "~1")}/${method}`;
  assert.ok(operation.responses[status], `${status} is not described for ${path}`);
  assertFits(operation.responses[status].$ref ?? `${pointer}/responses/${status}`, json);
  if (status === 200 && sent?.constructor === Object) assertFits(`${pointer}/requestBody`, sent);
}

/** `folder` is from `scratch`. It resolves once the server has printed its address. */
export async function startServer(folder, args = "", variables = { PIVOTMARK_TOKEN: TOKEN }) {
  const profile = args.includes("--profile") ? [] : ["--profile p.json", WITH_TOKENIZER];
  const jobs = args.includes("--jobs") ? [] : ["--jobs 1"];
  const child = folder.start([`serve --port 0 ${args}`.trim(), ...profile, ...jobs], "", variables);
  const printed = { out: [], err: "" };
  const lines = createInterface(child.stdout).on("line", (line) => printed.out.push(line));
  child.stderr.setEncoding("utf8").on("data", (part) => (printed.err += part));
  const ended = once(child, "close");
  await Promise.race([once(lines, "line"), ended.then(() => assert.fail(printed.err))]);
  const url = printed.out[0].match(/http:\S+/)[0];

  /** Not `fetch`, which cannot set Host. `body` is an object for JSON, a form, or the bytes themselves. */
  async function send(path, body, headers = BEARER, method = body === undefined ? "get" : "post") {
    const form = body instanceof FormData && new Response(body);
    const type = form ? form.headers.get("content-type") : "application/json";
    const bytes = form
      ? Buffer.from(await form.arrayBuffer())
      : body?.constructor === Object
        ? JSON.stringify(body)
        : body;
    const outgoing = request(url, { path, method, headers: { "content-type": type, ...headers } });
    const [response] = await once(outgoing.end(bytes), "response");
    const answer = { status: response.statusCode, headers: response.headers, text: await text(response) };
    if (answer.headers["content-type"] === "application/json") answer.json = JSON.parse(answer.text);
    assertDescribed(method, path, body, answer);
    return answer;
  }

  /** Sends SIGHUP, and resolves with what the server says of it. */
  async function reload() {
    const from = printed.err.length;
    child.kill("SIGHUP");
    while (!/eloaded/.test(printed.err.slice(from))) await once(child.stderr, "data");
    return printed.err.slice(from);
  }

  return { url, child, printed, ended, send, reload };
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields))
    for (const value of [values].flat()) form.append(name, value);
  return form;
}

/** An answer in two words. */
export const gist = ({ status, json }) => `${status} ${json.code ?? json.verdict ?? json.report.verdict}`;

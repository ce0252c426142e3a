// `pivotmark serve` under load, with no model. SERVER_REQUESTS shortens the long run.
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDetector } from "pivotmark";
import { ROOT } from "../../scripts/shell.js";
import { ESSAYS, TOKENIZER, TOKENIZER_PATH } from "../../tests/fixtures/index.js";
import { ms, printTable, slices } from "../texts.js";
import { load } from "./load.js";

const TOKENS = 1000;
const REQUESTS = Number(process.env.SERVER_REQUESTS ?? 100_000);
const STAGES = 5;
const OVERLOAD = { perSecond: 10_000, count: Math.min(REQUESTS, 50_000), connections: 800 };

/** Has the server's process tell its own CPU time and memory. */
const METER = `data:text/javascript,process.on("message", () => process.send({ ...process.cpuUsage(), rss: process.memoryUsage.rss() }))`;

const whole = (value) => Math.round(value).toLocaleString("en");
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

async function requestsFor(token) {
  const detector = await createDetector({ profile: ESSAYS[0].profile, tokenizer: TOKENIZER });
  return slices(6000, 160).map((slice) => {
    const body = JSON.stringify({ text: slice.slice(0, detector.detect(slice).tokens.end[TOKENS - 1]) });
    const head = `Host: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Type: application/json`;
    return Buffer.from(
      `POST /v1/check HTTP/1.1\r\n${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
    );
  });
}

export async function measureServer() {
  const [token, folder] = [randomUUID(), mkdtempSync(join(tmpdir(), "pivotmark-"))];
  const requests = await requestsFor(token);
  writeFileSync(join(folder, "profile.json"), JSON.stringify(ESSAYS[0].profile));
  const options =
    "serve --port 0 --jobs 2 --rate 1000000 --audit audit.jsonl --profile profile.json --tokenizer";
  const server = fork(join(ROOT, "dist/cli.js"), [...options.split(" "), TOKENIZER_PATH], {
    cwd: folder,
    env: { ...process.env, PIVOTMARK_TOKEN: token },
    execArgv: ["--import", METER],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const usage = async () => (server.send("usage"), await once(server, "message"))[0];
  try {
    const port = Number(/:(\d+)/.exec(await once(server.stdout, "data"))[1]);
    async function row(name, plan) {
      const before = await usage();
      const { seconds, waits } = await load(port, requests, plan);
      const after = await usage();
      const cpuSeconds = (after.user + after.system - before.user - before.system) / 1e6;
      const checked = waits[200]?.length ?? 0;
      const answers = Object.entries(waits).map(
        ([status, each]) =>
          `${whole(each.length)} × ${status}: ${ms(percentile(each, 0.5))}, ${ms(percentile(each, 0.99))}`,
      );
      const rates = [plan.count / seconds, checked / seconds, checked / cpuSeconds].map(whole);
      return [name, ...rates, answers.join("; "), `${whole(after.rss / 2 ** 20)} MB`];
    }
    await row("warming up", { count: 2000, connections: 32 });
    const [rows, count] = [[], REQUESTS / STAGES];
    for (let stage = 1; stage <= STAGES; stage++)
      rows.push(await row(`32 connections, to request ${whole(stage * count)}`, { count, connections: 32 }));
    rows.push(await row(`${whole(OVERLOAD.perSecond)} due each second`, OVERLOAD));
    const rates = ["answers a second", "checks a second", "checks a CPU second"];
    printTable(
      [
        `serve, essays of ${whole(TOKENS)} tokens`,
        ...rates,
        "status: median wait, 99th percentile",
        "memory",
      ],
      rows,
    );
  } finally {
    server.disconnect();
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
}

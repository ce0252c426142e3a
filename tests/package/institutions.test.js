// docs/institutions.md as one deployment of the packed package: the unit's command, nginx with a sign-on, and Python.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { succeeds } from "../../scripts/shell.js";
import { createProject, ESSAY, EXAMPLES, freePort, pack, untilListening } from "./support.js";

const NGINX = ["/usr/sbin/nginx", "/opt/homebrew/bin/nginx"].find(existsSync);
const TOKEN = "0123456789abcdef0123";
const needs = (program, isThere) => ({ skip: !isThere && `${program} is not installed.` });

const project = createProject(pack());
const cwd = project.folder;
project.write({ "tokens.txt": `lms ${TOKEN}\n`, "school.json": project.read("profile.json") });
project.npx("pivotmark", "signing-key", "--out", "signing.key");

const unit = EXAMPLES["pivotmark.service"].replace("/usr/local/bin", join(cwd, "node_modules/.bin"));
const [program, ...args] = unit
  .replaceAll("\\\n", "")
  .match(/^ExecStart=(.*)/m)[1]
  .replace("/var/log/pivotmark/", "")
  .replace("8700", "0")
  .split(/ +/);
const server = spawn(program, [...args, "--tokenizer", "tokenizer.json", "--jobs", "1"], { cwd });
after(() => server.kill());
const [address] = String(await once(server.stdout, "data")).match(/http:\/\/[^/]+/);
const lastCaller = () => JSON.parse(project.read("audit.jsonl").trim().split("\n").at(-1)).who;

test("systemd accepts the unit", needs("systemd", succeeds("systemd-analyze", ["--version"])), () => {
  project.write({ "pivotmark.service": unit });
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", "./pivotmark.service"], {
    cwd,
    encoding: "utf8",
  });
  assert.doesNotMatch(stderr, /pivotmark/);
  assert.equal(status, 0);
});

test("the installed server has its page", async () => {
  const [, script] = (await (await fetch(address)).text()).match(/<script type="module" src="(.+?)"/);
  const response = await fetch(`${address}/${script}`);
  assert.match(response.headers.get("content-type"), /javascript/);
  assert.equal(await response.text(), project.read(`node_modules/pivotmark/site/${script}`));
});

test(
  "Python gets a result that holds under the public key",
  needs("Python", succeeds("python3", ["-V"])),
  async () => {
    const check = (PIVOTMARK_TOKEN) =>
      promisify(execFile)("python3", ["check.py", "essay.txt"], {
        cwd,
        env: { ...process.env, PIVOTMARK_URL: address, PIVOTMARK_TOKEN, no_proxy: "*" },
      });
    assert.match((await check(TOKEN)).stdout, /^found \d/);
    const verifying = ["verify", "essay.txt.result.html", "--public-key", "signing.key.pub", "--json"];
    assert.equal(JSON.parse(project.npx("pivotmark", ...verifying)).signature, "valid");
    await assert.rejects(check("wrong"), /Not checked \(401\)/);
  },
);

test("nginx names the user who signed on, and nobody else", needs("nginx", NGINX), async (t) => {
  const signOn = createServer(({ headers }, response) =>
    response.writeHead(headers.cookie ? 202 : 401, { "x-auth-request-email": "ana@example.edu" }).end(),
  );
  await once(signOn.listen(0, "127.0.0.1"), "listening");
  t.after(() => signOn.close());
  const certifying =
    "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=check.example.edu";
  execFileSync("openssl", certifying.split(" "), { cwd, stdio: "ignore" });
  const port = await freePort();
  const site = EXAMPLES["nginx-site.conf"]
    .replace("443", `127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/check/", "")
    .replaceAll("http://127.0.0.1:8700", address)
    .replace(":4180", `:${signOn.address().port}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  project.write({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`,
  });
  const nginx = spawn(NGINX, ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(() => nginx.kill());
  await untilListening(port, nginx);

  async function check(path, given) {
    const host = "check.example.edu";
    const headers = {
      host,
      origin: `https://${host}`,
      "content-type": "application/json",
      "x-remote-user": "bo",
      ...given,
    };
    const outgoing = request({
      host: "127.0.0.1",
      port,
      path,
      method: "POST",
      headers,
      ca: project.read("cert.pem"),
    });
    const [response] = await once(outgoing.end(JSON.stringify({ text: ESSAY })), "response");
    await text(response);
    return response.statusCode === 200 ? lastCaller() : response.statusCode;
  }
  assert.equal(await check("/v1/check", { cookie: "session=1" }), "ana@example.edu");
  assert.equal(await check("/v1/check"), 302);
  assert.equal(await check("/v1/check", { cookie: "session=1", origin: "https://other.example" }), 403);
  assert.equal(await check("/api/v1/check"), 401);
  assert.equal(await check("/api/v1/check", { authorization: `Bearer ${TOKEN}` }), "lms");
});

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { createProject, ESSAY, freePort, pack, PROFILE, untilListening } from "./support.js";

test("the Cloudflare example gives Node's report in workerd", async (t) => {
  const project = createProject(pack(), ["workerd"]);
  const cwd = project.folder;
  project.write({ "tokenizer.bin": project.read("tokenizer.json") });
  // As Wrangler bundles: by these conditions, and with each .wasm and .bin as a module beside the script.
  const beside = ({ path, resolveDir }) => {
    if (path.endsWith(".wasm")) copyFileSync(join(resolveDir, path), join(cwd, path));
    return { path, external: true };
  };
  await build({
    absWorkingDir: cwd,
    entryPoints: ["cloudflare.js"],
    outfile: "bundle.js",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    plugins: [
      { name: "modules", setup: (bundler) => bundler.onResolve({ filter: /\.(wasm|bin)$/ }, beside) },
    ],
  });
  const port = await freePort();
  project.write({
    "config.capnp": `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (
          compatibilityDate = "2026-09-01",
          bindings = [(name = "PROFILE", text = embed "profile.json")],
          modules = [
            (name = "bundle.js", esModule = embed "bundle.js"),
            (name = "pivotmark.wasm", wasm = embed "pivotmark.wasm"),
            (name = "tokenizer.bin", data = embed "tokenizer.bin"),
          ],
        ))],
        sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
      );`,
  });
  const { default: program } = createRequire(join(cwd, "package.json"))("workerd");
  const workerd = spawn(program, ["serve", "config.capnp"], { cwd, stdio: ["ignore", "ignore", "inherit"] });
  t.after(() => workerd.kill("SIGKILL"));
  await untilListening(port, workerd);

  const inNode = project.evaluate(
    async (essay, profile) => {
      const [{ readFileSync }, { createDetector }] = [await import("node:fs"), await import("pivotmark")];
      return (await createDetector({ profile, tokenizer: readFileSync("tokenizer.json") })).detect(essay);
    },
    ESSAY,
    PROFILE,
  );
  const check = async () =>
    (await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body: ESSAY })).json();
  for (const { report } of [...(await Promise.all([check(), check()])), await check()])
    assert.deepEqual(report, inNode);
});

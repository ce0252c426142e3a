// The esbuild settings that the package and the page share.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as esbuild from "esbuild";
import { GENERATED } from "./build-wasm.js";
import { ROOT } from "./shell.js";

const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const asDefault = (value) => ({ contents: `export default ${JSON.stringify(value)};` });

/** The modules that js/inline.d.ts declares. Inlining is what lets the package run with no fetch and no bundler settings. */
function inline({ inWorker, inputs }) {
  const loaders = {
    version: () => asDefault(version),
    // A worker is handed the compiled module.
    wasm: (name = "pivotmark") =>
      asDefault(inWorker ? "" : readFileSync(join(GENERATED, `${name}.wasm.gz`), "base64")),
    // The glue keeps its instance in a variable, so a function around it makes one instance per call.
    bindings: async (name = "pivotmark") => {
      const glue = readFileSync(join(GENERATED, `${name}.js`), "utf8");
      // It never gets a Response, and merely naming one makes Node load its HTTP client.
      const define = { Response: "undefined", Request: "undefined" };
      const { code } = await esbuild.transform(glue, { format: "iife", globalName: "bindings", define });
      return { contents: `export default function createBindings() { ${code}; return bindings; }` };
    },
    worker: async (entry) => {
      const { outputFiles } = await bundle(
        { entryPoints: [entry], format: "iife", write: false, tsconfigRaw: {} },
        { inWorker: true, inputs },
      );
      return asDefault(outputFiles[0].text);
    },
  };
  return {
    name: "inline",
    setup(build) {
      build.onResolve({ filter: /^inline:/ }, ({ path, resolveDir }) => {
        const [, kind, entry] = path.split(":");
        return {
          namespace: "inline",
          path,
          pluginData: { kind, entry: kind === "worker" ? resolve(resolveDir, entry) : entry },
        };
      });
      build.onLoad({ filter: /./, namespace: "inline" }, ({ pluginData }) =>
        loaders[pluginData.kind](pluginData.entry),
      );
    },
  };
}

/** Bundles with esbuild. `inputs` collects every file that went in, those of inlined workers too. */
export async function bundle(options, { inWorker = false, inputs = new Set() } = {}) {
  const result = await esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    metafile: true,
    logLevel: "warning",
    // pdf.js reads import.meta.url only in Node, never in a classic script.
    logOverride: { "empty-import-meta": "silent" },
    loader: { ".css": "text" },
    ...options,
    plugins: [inline({ inWorker, inputs }), ...(options.plugins ?? [])],
  });
  for (const input of Object.keys(result.metafile.inputs)) inputs.add(input);
  return { ...result, inputs };
}

// The shape of the source: who may import whom. Imports of types and of workers' scripts count too.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import typescript from "typescript";
import { ROOT } from "../../scripts/shell.js";

function importsOf(file) {
  const { importedFiles } = typescript.preProcessFile(readFileSync(join(ROOT, file), "utf8"));
  return importedFiles
    .map(({ fileName }) => fileName.replace("inline:worker:", ""))
    .filter((path) => path.startsWith("."))
    .map((path) => posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts"));
}

const IMPORTS = new Map(
  ["js", "www"]
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && !file.startsWith("js/generated/"))
    .map((file) => [file, importsOf(file)]),
);

function circlesIn(imports) {
  const [circles, done] = [[], new Set()];
  function visit(file, path) {
    if (path.includes(file)) return circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (done.has(file)) return;
    for (const imported of imports.get(file) ?? []) visit(imported, [...path, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

const edges = (from, to) =>
  [...IMPORTS].flatMap(([file, imports]) =>
    imports
      .filter((imported) => from.test(file) && to.test(imported))
      .map((imported) => `${file} → ${imported}`),
  );

test("no module imports itself, by however long a way", () => {
  assert.deepEqual(circlesIn(IMPORTS), []);
  const withOneMore = new Map([...IMPORTS, ["js/worker/protocol.ts", ["js/worker/client.ts"]]]);
  assert.notDeepEqual(circlesIn(withOneMore), []);
});

test("the command line and the words need no DOM", () => {
  assert.deepEqual(edges(/^js\/(batch|cli|result|words)\//, /^(www|js\/(dom|elements))\//), []);
});

test("the page takes from the package's source only what holds no WebAssembly and no state", () => {
  assert.deepEqual(
    edges(/^www\//, /^js\/(?!batch\/|dom\/|words\/|worker\/(connection|protocol|serve|thread)\.ts)/),
    [],
  );
});

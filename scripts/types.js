// The package's declarations: those that its entries lead to. The others name libraries that users do not have.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, run } from "./shell.js";

const TYPES = join(ROOT, "dist/types");

export async function buildTypes() {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js"]);
  const { default: typescript } = await import("typescript");
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const reached = new Set(Object.values(exports).flatMap(({ types }) => (types ? join(ROOT, types) : [])));
  for (const file of reached) {
    for (const { fileName } of typescript.preProcessFile(readFileSync(file, "utf8")).importedFiles)
      if (fileName.startsWith(".")) reached.add(join(dirname(file), fileName.replace(/\.js$/, ".d.ts")));
  }
  for (const name of readdirSync(TYPES, { recursive: true }))
    if (name.endsWith(".d.ts") && !reached.has(join(TYPES, name))) rmSync(join(TYPES, name));
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../bundle.js";
import { integrityOf } from "./page.js";

/** The script of a service worker that keeps exactly the files that are now in `folder`. */
export async function serviceWorker(folder) {
  const files = readdirSync(folder).map((name) => [
    name === "index.html" ? "./" : name,
    integrityOf(readFileSync(join(folder, name))),
  ]);
  const { outputFiles } = await bundle({
    entryPoints: ["www/offline/service-worker.ts"],
    format: "iife",
    write: false,
    define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(integrityOf(files.join())) },
  });
  return outputFiles[0].text;
}

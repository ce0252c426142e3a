// `npm run bench [-- PART...]` prints the tables of docs/speed.md.
import { cpus } from "node:os";
import { buildPackage } from "../scripts/build.js";
import { isMain, SetupError } from "../scripts/shell.js";
import { buildSite } from "../scripts/site.js";
import { CORPUS_KIND, ms, printTable } from "./texts.js";

// They import the package, which must be built first.
const PARTS = {
  peers: async () => (await import("./peers/compare.js")).comparePeers(),
  model: async () => (await import("./model/compare.js")).compareModel(),
  browser: async () => (await import("./browser.js")).measureBrowser(),
  class: async () => {
    const rows = await (await import("./class.js")).measure();
    printTable(
      ["a class, in Chromium", "time"],
      rows.map(({ name, value }) => [name, ms(value)]),
    );
  },
  cli: async () => (await import("./scaling.js")).measureCommandLine(),
  server: async () => (await import("./server/measure.js")).measureServer(),
  scaling: async () => (await import("./scaling.js")).measureScaling(),
};

if (isMain(import.meta)) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
  if (!names.every((name) => name in PARTS))
    throw new SetupError(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  await buildPackage();
  await buildSite();
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, on ${CORPUS_KIND}.`,
  );
  for (const name of names) await PARTS[name]();
}

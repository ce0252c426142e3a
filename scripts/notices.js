// The licence notices of everything that the package and the page bundle.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { output, ROOT, SetupError } from "./shell.js";
import { TOKENIZERS } from "./tokenizers.js";
import { WASM_TARGET } from "./toolchain.js";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";

/** Licences that let Pivotmark ship under MIT. MPL-2.0 binds only its own files, which are not changed. */
const COMPATIBLE =
  "0BSD Apache-2.0 BSD-2-Clause BSD-3-Clause BSL-1.0 ISC MIT MPL-2.0 Unicode-3.0 Unlicense Zlib".split(" ");

/** What no manifest names. */
const PDF_JS = {
  name: "PDF.js, inside unpdf",
  license: "Apache-2.0",
  authors: ["Mozilla Foundation"],
  source: "https://github.com/mozilla/pdf.js",
};
const RUST = {
  name: "The Rust standard library",
  license: "MIT OR Apache-2.0",
  authors: ["The Rust Project Contributors"],
  source: "https://github.com/rust-lang/rust",
};
const DEMO_TOKENIZER = {
  name: `The tokenizer of ${TOKENIZERS.smollm2.hub}`,
  license: "Apache-2.0",
  authors: ["Hugging Face"],
};

const INTRODUCTION = `Third-party notices

Pivotmark is under the MIT licence. It bundles the works below, each from its unchanged published source and under its own
licence. Where a work comes with no licence file, the standard text of its licence applies, as given here for other works.`;

/** The package's notices. `inputs` are the bundler's. */
export function packageNotices(inputs) {
  return `${INTRODUCTION}\n\n${describe([...npmPackages(inputs), ...crates(), RUST])}`;
}

/** The page bundles the built package, and adds its own `inputs`. */
export function pageNotices(inputs) {
  return `${readFileSync(join(ROOT, "dist", NOTICES), "utf8")}\n${describe([...npmPackages(inputs), DEMO_TOKENIZER])}`;
}

function npmPackages(inputs) {
  const folders = [...inputs].flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)].sort().flatMap((path) => {
    const folder = resolve(ROOT, path);
    const { name, version, license, homepage } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const work = { name: `${name} ${version}`, license, source: homepage, folder };
    return name === "unpdf" ? [work, PDF_JS] : [work];
  });
}

/** Every crate that the wasm files are linked from, also those of which the linker keeps nothing. */
function crates() {
  const metadata = output("cargo", [
    "metadata",
    "--format-version=1",
    "--locked",
    "--filter-platform",
    WASM_TARGET,
  ]);
  const { packages, resolve: graph, workspace_members: own } = JSON.parse(metadata);
  const libraries = packages.filter(
    ({ targets }) => !targets.some(({ kind }) => kind.includes("proc-macro")),
  );
  const linked = new Set(own);
  for (const id of linked) {
    for (const { pkg, dep_kinds } of graph.nodes.find((node) => node.id === id).deps) {
      if (dep_kinds.some(({ kind }) => kind === null) && libraries.some(({ id }) => id === pkg))
        linked.add(pkg);
    }
  }
  return libraries
    .filter(({ id }) => linked.has(id) && !own.includes(id))
    .map(({ name, version, license, authors, repository, manifest_path }) => ({
      name: `${name} ${version}`,
      license,
      authors: authors.map((author) => author.replace(/ *<.*>/, "")),
      source: repository,
      folder: dirname(manifest_path),
    }));
}

/** Lists `works`, and then gives each distinct licence text once. */
export function describe(works) {
  const texts = new Map();
  const entries = works.map(({ name, license, authors = [], source, folder }) => {
    const licences = String(license)
      .split(/[()/ ]+/)
      .filter((word) => !["", "AND", "OR"].includes(word));
    if (!licences.every((licence) => COMPATIBLE.includes(licence))) {
      throw new SetupError(
        `${name} is under ${license}. Check that it may ship under MIT, then list it in scripts/notices.js.`,
      );
    }
    for (const text of folder ? licenceTexts(folder) : []) {
      const words = text.replace(/\s+/g, " ");
      if (!texts.has(words)) texts.set(words, { text, names: new Set() });
      texts.get(words).names.add(name);
    }
    return [`${name} (${license})`, authors.join(", "), source].filter(Boolean).join("\n  ");
  });
  const sections = [...texts.values()].map(({ text, names }) => `${[...names].join("\n")}\n\n${text}`);
  return [entries.join("\n"), ...sections].map((section) => `${"=".repeat(80)}\n${section}\n`).join("\n");
}

function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^((un)?licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), "utf8").replaceAll("\r", "").trim());
}

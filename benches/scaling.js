// Time and memory against length, and the command line from start to exit.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { createDetector } from "pivotmark";
import { ROOT } from "../scripts/shell.js";
import { ESSAYS, TOKENIZER, TOKENIZER_PATH } from "../tests/fixtures/index.js";
import { CORPUS, median, ms, printTable, slices, timed } from "./texts.js";

const [{ profile }] = ESSAYS;

const SHAPES = {
  prose: CORPUS,
  "hard-wrapped, with look-alikes": CORPUS.replace(/(.{60,}?) /g, "$1\n").replaceAll("e", "е"),
  "no spaces": CORPUS.replace(/[^a-z]/g, ""),
  Chinese: CORPUS.replace(/\w{1,3}\s?/g, (letters) =>
    String.fromCharCode(
      0x4e00 + ((letters.charCodeAt(0) * 31 + letters.charCodeAt(letters.length - 1)) % 3000),
    ),
  ),
};

export async function measureScaling() {
  const instantiate = mock.method(WebAssembly, "instantiate");
  const rows = [];
  for (const [name, unit] of Object.entries(SHAPES)) {
    const cells = [];
    for (const bytes of [1e6, 1e7]) {
      const text = Buffer.alloc(bytes, unit).toString();
      const times = [];
      while (times.length < 3) {
        const detector = await createDetector({ profile, tokenizer: TOKENIZER });
        times.push(timed(() => detector.detect(text)));
        detector.dispose();
      }
      const { memory } = (await instantiate.mock.calls.at(-1).result).exports;
      cells.push(`${ms(median(times))}, ${Math.round(memory.buffer.byteLength / 2 ** 20)} MiB`);
      instantiate.mock.resetCalls();
    }
    rows.push([name, ...cells]);
  }
  instantiate.mock.restore();
  printTable(["text", "1 MB", "10 MB"], rows);
}

export function measureCommandLine() {
  const folder = mkdtempSync(join(tmpdir(), "pivotmark-"));
  const write = (name, data) => (writeFileSync(join(folder, name), data), join(folder, name));
  const texts = slices(1150, 800);
  const lines = Array.from({ length: 50_000 }, (_, index) =>
    JSON.stringify({ text: texts[index % texts.length] }),
  );
  const settings = [
    "--profile",
    write("profile.json", JSON.stringify(profile)),
    "--tokenizer",
    TOKENIZER_PATH,
    "--json",
  ];
  const check = (input) => () =>
    execFileSync(process.execPath, [join(ROOT, "dist/cli.js"), "check", input, ...settings], {
      maxBuffer: 2 ** 26,
    });
  const inputs = {
    "one essay": write("essay.txt", ESSAYS[0].text),
    "50,000 texts of 250 tokens, as JSON Lines": write("corpus.jsonl", lines.join("\n")),
  };
  const rows = Object.entries(inputs).map(([name, input]) => [
    name,
    ms(median([0, 1, 2].map(() => timed(check(input))))),
  ]);
  rmSync(folder, { recursive: true });
  printTable(["`pivotmark check`, start to exit", "time"], rows);
}

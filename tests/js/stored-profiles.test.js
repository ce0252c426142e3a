// Release 0.1.0 saved this file from samples that it found at log10 p between −5.03 and −5. It is never made anew.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createDetector } from "pivotmark";
import { openProfileFile, saveProfileFile } from "pivotmark/setup";

const FILE = readFileSync(new URL("../fixtures/profile-v1-marginal.json", import.meta.url), "utf8");

/** The file with only one of its systems, changed. */
function changed(index, change) {
  const file = JSON.parse(FILE);
  file.systems = [file.systems[index]];
  change(file.systems[0].profile.config, file);
  return JSON.stringify(file);
}

test("a file whose samples only just passed opens, though stricter scoring no longer finds them", async () => {
  (await createDetector({ profile: FILE })).dispose();
  const verdicts = [];
  for (const { profile, tokenizer, sample } of (await openProfileFile(FILE)).systems) {
    const detector = await createDetector({ profile, tokenizer });
    verdicts.push(detector.detect(sample).verdict);
    detector.dispose();
  }
  assert.ok(verdicts.includes("not-found"), verdicts.join());
});

test("a system can still be retired from it, but so weak a sample proves no new one", async () => {
  const { name, systems } = await openProfileFile(FILE);
  const saved = await saveProfileFile({ name, systems: systems.slice(2, 4) });
  (await createDetector({ profile: saved })).dispose();
  await assert.rejects(saveProfileFile({ name, systems: [structuredClone(systems[3])] }), {
    code: "not-proved",
  });
});

test("a changed key, setting or tokenizer is still caught", async () => {
  const otherTokenizer = (_, file) => {
    const json = { version: "1.0", model: { type: "BPE", vocab: { a: 0, e: 1, o: 2, t: 3 }, merges: [] } };
    file.tokenizers = [gzipSync(JSON.stringify(json)).toString("base64")];
  };
  const files = [
    ...Array.from({ length: 20 }, (_, key) => changed(0, (config) => (config.key = `${key}`))),
    changed(0, (config) => (config.context_width = 3)),
    changed(0, otherTokenizer),
    changed(1, (config) => delete config.algorithm),
    changed(2, (config) => (config.context_window = 2)),
    changed(3, (config) => (config.keys[29] = "1")),
    changed(4, (config) => (config.device = "cuda")),
    changed(5, (config) => (config.ngram = 2)),
    changed(6, (config) => (config.hashing_key = "15485863")),
  ];
  for (const profile of files) await assert.rejects(createDetector({ profile }), { code: "damaged-profile" });
});

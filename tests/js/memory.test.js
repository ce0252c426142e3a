import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { createDetector, loadTokenizer } from "pivotmark";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";

const [{ profile, text }] = ESSAYS;
const instantiate = mock.method(WebAssembly, "instantiate");

/** A tokenizer, and the memory of the wasm instance that it and its detectors live in. */
async function load() {
  const tokenizer = await loadTokenizer(TOKENIZER);
  return { tokenizer, memory: (await instantiate.mock.calls.at(-1).result).exports.memory };
}

test("memory does not grow over 10,000 checks, errors and detectors", async () => {
  const { tokenizer, memory } = await load();
  const use = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const detector = await createDetector({ profile, tokenizer });
      for (let check = 0; check < 10; check++) detector.detect(`${round} “${check}” ${text}`);
      assert.throws(() => detector.detect(text, { rule: "neg", exclude: [text] }));
      detector.dispose();
    }
    return memory.buffer.byteLength;
  };
  const settled = await use(20);
  assert.equal(await use(1000), settled);
});

test("memory at 10 MB is at most 15 times that at 1 MB", async () => {
  const used = async (megabytes) => {
    const { tokenizer, memory } = await load();
    (await createDetector({ profile, tokenizer })).detect(
      "".padEnd(megabytes * 2 ** 20, text.replace(". ", ".  ")),
    );
    return memory.buffer.byteLength;
  };
  assert.ok((await used(10)) <= 15 * (await used(1)));
});

test("awkward megabytes, and a text at the limit, are checked whole", async () => {
  const detector = await createDetector({ profile, tokenizer: TOKENIZER });
  const units = ["a", " ", "\n", "7", "\u0301", "е", "\u200b", "a-\nb", "海", "\ud83c"];
  for (const awkward of [
    ...units.map((unit) => "".padEnd(2 ** 20, unit)),
    "".padEnd(2 ** 24, "The sea is old.\n"),
  ]) {
    const { verdict, tokens } = detector.detect(awkward, { exclude: ["aaa", awkward.slice(0, 50)] });
    assert.notEqual(verdict, "found");
    assert.equal(tokens.end.at(-1) ?? awkward.length, awkward.length);
  }
});

test("after a trap, the call fails with a code and a new detector works", async () => {
  const { tokenizer, memory } = await load();
  const detector = await createDetector({ profile, tokenizer });
  new Uint8Array(memory.buffer).fill(0xff);
  assert.throws(() => detector.detect(text), { code: "crashed" });
  detector.dispose();
  assert.equal((await createDetector({ profile, tokenizer: TOKENIZER })).detect(text).verdict, "found");
});

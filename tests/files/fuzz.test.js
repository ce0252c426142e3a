import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { canvasZip, zip } from "./build.js";
import { check, fixture } from "./support.js";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 100);

/** A seeded source of whole numbers below a bound. */
function seeded(state) {
  return (bound) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * bound);
}

/** Makes a few changes: a random byte, a cut, a stretch copied elsewhere, or a very large number. */
function mutate(original, random) {
  let bytes = original;
  for (let changes = 1 + random(6); changes > 0; changes--) {
    const [at, from] = [random(bytes.length), random(bytes.length)];
    const [removed, inserted] = [
      [1, [random(256)]],
      [random(40), []],
      [0, bytes.subarray(from, from + random(200))],
      [4, [255, 255, 255, 255]],
      [0, Buffer.from("9999999999")],
    ][random(5)];
    bytes = Buffer.concat([bytes.subarray(0, at), Uint8Array.from(inserted), bytes.subarray(at + removed)]);
  }
  return bytes;
}

const whole = (bytes) => (random) => mutate(bytes, random);

/** Changes the XML inside and packs it again, since a checksum would stop a change to the zip itself. */
function inside(bytes) {
  const filter = ({ name }) => /(document|content|styles|numbering)\.xml$/.test(name);
  const parts = Object.entries(unzipSync(bytes, { filter }));
  return (random) =>
    zip(Object.fromEntries(parts.map(([name, xml]) => [name, mutate(xml, random)])), { level: 0 });
}

const download = canvasZip([
  { student: "Sample One", file: "a.docx", text: "One." },
  { student: "Sample Two", file: "b.zip", bytes: fixture("zip64.zip") },
]);

for (const [name, mutant] of [
  ["a.docx", inside(fixture("libreoffice.docx"))],
  ["a.odt", inside(fixture("libreoffice.odt"))],
  ["a.rtf", whole(fixture("libreoffice.rtf"))],
  ["a.html", whole(fixture("libreoffice.html"))],
  ["a.pdf", whole(fixture("chromium.pdf"))],
  ["class.zip", whole(download)],
  ["zip64.zip", whole(fixture("zip64.zip"))],
]) {
  test(`a mutated ${name} gives text or a refusal`, async () => {
    const random = seeded(20_200_101);
    for (let round = 0; round < ROUNDS; round++) {
      const rows = await check({ [name]: mutant(random) });
      assert.ok(rows.length > 0 && rows.every(({ text, reason }) => text || reason), `round ${round}`);
    }
  });
}

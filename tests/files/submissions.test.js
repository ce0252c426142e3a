import assert from "node:assert/strict";
import { openAsBlob } from "node:fs";
import { test } from "node:test";
import { listSubmissions, studentOf } from "pivotmark/files";
import { canvasZip, docxOf, moodleZip, zip } from "./build.js";
import { assertRefused, check, fixture } from "./support.js";

const MB = 2 ** 20;
const outcomes = async (files) => (await check(files)).map(({ name, text, code }) => [name, text ?? code]);

/** Overwrites a 32-bit field of the directory's record number `index`. */
function patched(archive, field, value, index = 0) {
  const bytes = Buffer.from(archive);
  let record = -1;
  for (let skipped = 0; skipped <= index; skipped++) record = bytes.indexOf("PK\x01\x02", record + 1);
  bytes.writeUInt32LE(value, record + { flagsAndMethod: 8, crc: 16, size: 24, offset: 42 }[field]);
  return bytes;
}

const essays = [
  { student: "Sample One", file: "my_essay.docx", text: "One.", late: true },
  { student: "Sämple Two", text: "Two." },
  { student: "Sample Three", file: "photo.jpg", bytes: new Uint8Array(9) },
];

test("a Canvas download gives a row for each student", async () => {
  const link = { student: "Sample Four", link: "https://example.com/" };
  const rows = await check({ "class.zip": canvasZip([...essays, link]) });
  assert.deepEqual(
    rows.map(({ name, student, text, code }) => [name, student, text ?? code]),
    [
      ["class.zip/onesample_LATE_1001_50001_my_essay.docx", "onesample", "One."],
      ["class.zip/twosämple_1002_text.html", "twosämple", "Two."],
      ["class.zip/threesample_1003_50003_photo.jpg", "threesample", "image-file"],
      ["class.zip/foursample_1004_link.html", "foursample", "link-file"],
    ],
  );
  assert.match(rows[3].reason, /Open the link/);
});

test("a Moodle download gives the same rows in each of its shapes", async () => {
  for (const shape of [{}, { flat: true }, { folder: "Course-Essay-12" }]) {
    const rows = await check({ "class.zip": moodleZip(essays, shape) });
    assert.deepEqual(
      rows.map(({ student, text, code }) => `${student}: ${text ?? code}`),
      ["Sample One: One.", "Sämple Two: Two.", "Sample Three: image-file"],
    );
  }
});

test("a student's own zip carries the name, and ordinary names give none", () => {
  assert.equal(studentOf("class.zip/onesample_1001_50001_work.zip/essay.docx"), "onesample");
  for (const name of ["essay.docx", "essay_2025_10_final.docx", "my_text.html"])
    assert.equal(studentOf(name), undefined);
});

test("litter and folders are ignored, and a zip of nothing else says so", async () => {
  const names = ["__MACOSX/._a.txt", "x/.DS_Store", "Thumbs.db", "desktop.ini", "~$a.docx", ".~lock.a.odt#"];
  const litter = Object.fromEntries(names.map((name) => [name, "x"]));
  const files = { ...litter, "a.zip": zip({ ...litter, "x/": "", "x\\a.txt": "A." }), "b.zip": zip(litter) };
  assert.deepEqual(await outcomes(files), [
    ["a.zip/x/a.txt", "A."],
    ["b.zip", "empty-archive"],
  ]);
});

test("equal names are told apart, and a chosen folder's paths are kept", async () => {
  const files = ["a.txt", "a (2).txt", "a.txt", "a.txt"].map((name) => new File(["A."], name));
  files[3].webkitRelativePath = "class/a.txt";
  assert.deepEqual(
    (await check(files)).map(({ name }) => name),
    ["a.txt", "a (2).txt", "a (3).txt", "class/a.txt"],
  );
});

test("names in the old DOS code page are read", async () => {
  const archive = Buffer.from(
    Buffer.from(zip({ "cafX.txt": "A." }))
      .toString("latin1")
      .replaceAll("cafX", "caf\x82"),
    "latin1",
  );
  assert.deepEqual(await outcomes({ "a.zip": archive }), [["a.zip/café.txt", "A."]]);
});

test("a zip64 archive is read from disk", async () => {
  const blob = await openAsBlob(new URL("fixtures/zip64.zip", import.meta.url));
  const essay = new TextDecoder().decode(fixture("essay.txt"));
  assert.deepEqual(await outcomes([new File([blob], "a.zip")]), [["a.zip/essay.txt", essay]]);
});

test("zips are opened two deep, and can be read after the listing, in any order", async () => {
  const inner = (text) => zip({ "a.txt": text, "deep.zip": zip({ "b.txt": "B." }) });
  const listed = [];
  for await (const entry of listSubmissions([
    new File([zip({ "1.zip": inner("1"), "2.zip": inner("2") })], "a.zip"),
  ])) {
    listed.unshift(entry);
  }
  const results = listed.map(async ({ bytes, code }) => code ?? new TextDecoder().decode(await bytes()));
  assert.deepEqual(await Promise.all(results), ["archive-too-deep", "2", "archive-too-deep", "1"]);
});

const pair = zip({ "a.txt": "a".repeat(4 * MB), "b.txt": "B." });
for (const [fault, archive, code] of [
  ["is locked", patched(pair, "flagsAndMethod", 0x00080001), "locked-archive"],
  ["uses another compression", patched(pair, "flagsAndMethod", 0x000e0000), "unsupported-archive"],
  ["fails its checksum", patched(pair, "crc", 1), "damaged-archive"],
  ["is over the limit", patched(pair, "size", 100 * MB + 1), "file-too-large"],
  ["is larger than it claims", patched(pair, "size", 10), "damaged-archive"],
  ["is smaller than it claims", patched(pair, "size", 5 * MB), "damaged-archive"],
  ["lies outside the archive", patched(pair, "offset", 5 * MB), "damaged-archive"],
]) {
  test(`an entry that ${fault} does not stop the next`, async () => {
    assert.deepEqual(await outcomes({ "a.zip": archive }), [
      ["a.zip/a.txt", code],
      ["a.zip/b.txt", "B."],
    ]);
  });
}

test("entries cannot share their data", async () => {
  const archive = patched(zip({ "a.txt": "Same.", "b.txt": "Same." }), "offset", 0, 1);
  assert.deepEqual(await outcomes({ "a.zip": archive }), [
    ["a.zip/a.txt", "Same."],
    ["a.zip/b.txt", "damaged-archive"],
  ]);
});

test("the zip inside a .docx is held to the same limits", async () => {
  const document = docxOf(" ".repeat(4 * MB));
  await assertRefused("a.docx", patched(document, "size", 100 * MB + 1), "file-too-large");
  await assertRefused("a.docx", patched(document, "size", 10), "damaged-file");
});

test("an archive holds 5,000 files at most, counting those of the zips in it", async () => {
  const many = (count) =>
    zip(Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.png`, "x"])), { level: 0 });
  assert.equal((await check({ "a.zip": many(5000) })).length, 5000);
  const [refused] = await check({ "a.zip": many(5001) });
  assert.match(refused.reason, /5,000 files/);
  const half = many(2500);
  const rows = await outcomes({ "a.zip": zip({ "1.zip": half, "2.zip": half }) });
  assert.deepEqual(rows.at(-1), ["a.zip/2.zip", "too-many-files"]);
});

test("files that are cut short, gone, empty or too large do not stop the rest", async () => {
  const gone = (name, size) => ({
    name,
    size,
    slice: () => ({ arrayBuffer: () => Promise.reject(new Error("gone")) }),
  });
  const inputs = [
    new File([pair.subarray(0, 900)], "cut.zip"),
    gone("a.zip", 99),
    gone("a.txt", 9),
    gone("b.txt", 0),
    gone("c.pdf", 101 * MB),
    new File(["D."], "d.txt"),
  ];
  assert.deepEqual(
    (await outcomes(inputs)).map(([, outcome]) => outcome),
    ["damaged-archive", "unreadable-file", "unreadable-file", "empty-file", "file-too-large", "D."],
  );
});

test("listing reads only the end of a large zip", async () => {
  const archive = new Blob([zip({ "a.txt": "a".repeat(4 * MB) }, { level: 0 })]);
  let bytesRead = 0;
  const slice = (start, end) => {
    bytesRead += end - start;
    return archive.slice(start, end);
  };
  const { value } = await listSubmissions([{ name: "a.zip", size: archive.size, slice }]).next();
  assert.ok(bytesRead < 100_000);
  assert.equal((await value.bytes()).length, 4 * MB);
});

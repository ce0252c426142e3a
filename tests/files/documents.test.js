import assert from "node:assert/strict";
import { test } from "node:test";
import iconv from "iconv-lite";
import { docx, docxOf, webArchive, zip } from "./build.js";
import { assertRefused, check, fixture, pdfOf, read } from "./support.js";

const essay = new TextDecoder().decode(fixture("essay.txt")).trim();
const MB = 2 ** 20;

// The fixtures add a header, page numbers, lists, a comment, a footnote, hidden text and a split run, and
// where the format has them, tracked changes and a text box.
for (const name of ["docx", "odt", "rtf", "html", "pdf"]
  .map((type) => `libreoffice.${type}`)
  .concat("chromium.pdf")) {
  test(`${name} gives the essay exactly`, async () => {
    const bytes = fixture(name);
    assert.equal(await read(name, bytes), essay);
    assert.deepEqual(bytes, fixture(name), "the caller's bytes are left alone");
  });
}

test("plain text is read in each encoding, with its line ends as they are", async () => {
  const text = essay.replaceAll("\n", "\r\n");
  for (const encoding of ["utf8", "utf16le", "utf16be", "windows-1252"]) {
    for (const addBOM of [false, true]) {
      assert.equal(await read("essay.txt", iconv.encode(text, encoding, { addBOM })), text, encoding);
    }
  }
  for (const encoding of ["utf8", "utf16le", "utf16be", "utf32le", "utf32be"]) {
    assert.equal(await read("essay.txt", iconv.encode("นักเรียน", encoding, { addBOM: true })), "นักเรียน");
  }
  const russian = "Библиотека открыта каждый день, и в ней всегда можно найти тихое место для чтения.";
  assert.equal(await read("essay.txt", iconv.encode(russian, "windows-1251")), russian);
});

test("UTF-8 is recognised from one character, however late it comes", async () => {
  const text = `${"Plain words. ".repeat(30_000)}It’s late.`;
  assert.equal(await read("essay.txt", text), text);
});

test("Markdown keeps its markup", async () => {
  assert.equal(await read("ESSAY.MD", "# Title\n\n* **one**\n"), "# Title\n\n* **one**\n");
});

test("a renamed document is read as what it is", async () => {
  for (const type of ["odt", "rtf", "pdf"]) {
    assert.equal(await read("essay.docx", fixture(`libreoffice.${type}`)), essay);
  }
});

test("a file is known by its content, under a wrong extension or none", async () => {
  const contents = [
    ...["docx", "odt", "rtf", "pdf", "html"].map((type) => fixture(`libreoffice.${type}`)),
    essay,
  ];
  for (const name of ["essay", "J. Smith, essay", "essay.doc", "essay.docm", "essay.pdf", "essay.rtf"]) {
    for (const content of contents) {
      assert.deepEqual(await check({ [name]: content }), [{ name, text: essay }]);
      assert.equal((await check({ "class.zip": zip({ [name]: content }) }))[0].text, essay);
    }
  }
  for (const type of ["docx", "odt", "pdf"]) {
    assert.equal((await check({ "essay.zip": fixture(`libreoffice.${type}`) }))[0].text, essay);
  }
  assert.equal((await check({ download: zip({ "a.txt": "A." }) }))[0].name, "download/a.txt");
});

test("a web archive is read, as exporters save one under the name of a .doc", async () => {
  assert.equal(await read("essay.doc", webArchive("<p>Caf=C3=A9 =\r\nsociety</p>")), "Café society");
});

test("slides, notebooks and LaTeX each get their own advice", async () => {
  const files = {
    "a.pptx": zip({ "ppt/presentation.xml": "" }),
    "a.ipynb": "{}",
    "a.tex": essay,
    "a.py": essay,
  };
  const rows = await check({ ...files, "b.docx": files["a.pptx"] });
  const advice = [/slides/, /notebook/, /LaTeX/, /This type of file/, /slides/];
  advice.forEach((pattern, index) => assert.match(rows[index].reason, pattern));
});

const compoundFile = (stream) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
const REFUSED = [
  ["scan.pdf", pdfOf([]), "no-text-layer"],
  ["locked.pdf", fixture("locked.pdf"), "locked-file"],
  ["locked.docx", compoundFile("EncryptedPackage"), "locked-file"],
  [
    "locked.odt",
    zip({ "META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": "x" }),
    "locked-file",
  ],
  ["renamed.docx", compoundFile("WordDocument"), "legacy-word-file"],
  ["old.doc", "x", "legacy-word-file"],
  ["essay.pages", "x", "pages-file"],
  ["photo.JPG", "x", "image-file"],
  ["photo.docx", Buffer.from("ffd8ffe0", "hex"), "image-file"],
  ["packed.pdf", "Rar!\x1a\x07\x00", "unsupported-archive"],
  ["essay.gdoc", "{}", "link-file"],
  ["essay.url", "x", "link-file"],
  ["essay.webloc", "x", "link-file"],
  ["onesample_1001_link.html", "<a>x</a>", "link-file"],
  ["slides.pptx", "x", "unsupported-type"],
  ["no extension", "x", "unsupported-type"],
  ["work.7z", "x", "unsupported-archive"],
  ["nothing.docx", "", "empty-file"],
  ["blank.txt", " \r\n", "empty-file"],
  ["blank.docx", docx(""), "empty-file"],
  ["cut.docx", fixture("libreoffice.docx").subarray(0, 4000), "damaged-file"],
  ["cut.rtf", fixture("libreoffice.rtf").subarray(0, 9000), "damaged-file"],
  ["words.pdf", "not a PDF", "damaged-file"],
  ["sheet.docx", zip({ "xl/workbook.xml": "<workbook/>" }), "damaged-file"],
  ["binary.txt", fixture("libreoffice.odt").subarray(2000, 6000), "damaged-file"],
  ["deep.html", "<b>".repeat(100_000), "markup-too-deep"],
  ["deep.docx", docxOf("<w:sdt>".repeat(100_000)), "markup-too-deep"],
  ["deep.rtf", `{\\rtf1${"{".repeat(100_000)}`, "markup-too-deep"],
  ["spaces.odt", zip({ "content.xml": '<text:p>a<text:s text:c="4000000000"/></text:p>' }), "text-too-long"],
];
for (const [name, data, code] of REFUSED) {
  test(`${name} is refused as ${code}`, () => assertRefused(name, data, code));
}

test("the limit on text is 16 MB of UTF-8, and the refusal names it", async () => {
  assert.equal((await read("long.txt", "word".repeat(4 * MB))).length, 16 * MB);
  await assert.rejects(read("long.txt", "é".repeat(8 * MB + 1)), { code: "text-too-long", message: /16 MB/ });
  await assertRefused("large.txt", new Uint8Array(100 * MB + 1), "file-too-large");
});

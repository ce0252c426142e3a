import assert from "node:assert/strict";
import { test } from "node:test";
import { describeUnread } from "pivotmark/files";
import { docx, docxOf, paragraph, run, webArchive, zip } from "./build.js";
import { assertRefused, COURIER, drawn, fixture, open, pdfFrom, pdfOf, streamOf } from "./support.js";

const essay = new TextDecoder().decode(fixture("essay.txt")).trim();
const question = paragraph(run("Answer below."));
const unreadOf = async (name, bytes) =>
  (await open(name, bytes)).unread.map(({ kind, pages }) => `${kind} ${pages}`.trim());

function withChunk(path, content) {
  const relationships = `<Relationship Id="c" Type="x/aFChunk" Target="../parts/${encodeURI(path)}"/>`;
  const parts = { "word/_rels/document.xml.rels": relationships, [`parts/${path}`]: content };
  return docxOf(`${question}<w:altChunk r:id="c"/>${paragraph(run("End."))}`, parts);
}

test("docx: a chunk of any readable type is read in its place", async () => {
  const chunks = {
    ...{ "a.html": "<p>Café.", "a.mht": webArchive("Caf=C3=A9."), "a.rtf": String.raw`{\rtf1 Caf\'e9.}` },
    ...{ "a.txt": Buffer.from("\uFEFFCafé.", "utf16le"), "a.docx": docx("Café."), "é 1.dat": docx("Café.") },
  };
  for (const [path, content] of Object.entries(chunks)) {
    const { text, unread } = await open("a.docx", withChunk(path, content));
    assert.deepEqual([text, unread], ["Answer below.\n\nCafé.\n\nEnd.", []], path);
  }
});

test("an embedded document that cannot be read is named, and a formula is not", async () => {
  const object = (type) => docxOf(`${question}<w:object><o:OLEObject ProgID="${type}" r:id="x"/></w:object>`);
  let nested = docx("Deep.");
  for (let depth = 0; depth < 4; depth++) nested = withChunk("a.docx", nested);
  for (const bytes of [withChunk("a.docx", "PK\x03\x04"), object("Word.Document.8"), nested]) {
    assert.deepEqual(await unreadOf("a.docx", bytes), ["embedded-part"]);
  }
  assert.deepEqual(await unreadOf("a.docx", object("Equation.3")), []);
  const rtf = String.raw`{\rtf1 A.{\object{\*\objclass Word.Document.12}{\*\objdata 00}}}`;
  assert.deepEqual(await unreadOf("a.rtf", rtf), ["embedded-part"]);
});

/** Each makes a document of a text and a picture of so many inches square. */
const WITH_PICTURE = {
  docx: (text, side) =>
    docxOf(
      paragraph(
        `${run(text)}<w:drawing><wp:extent cx="${side * 914400}" cy="${side * 914400}"/><a:blip/></w:drawing>`,
      ),
    ),
  odt: (text, side) =>
    zip({
      "content.xml": `<text:p>${text}<draw:frame svg:width="${side}in" svg:height="${side}in"><draw:image/></draw:frame></text:p>`,
    }),
  rtf: (text, side) =>
    String.raw`{\rtf1 ${text}{\*\shppict{\pict\picwgoal${side * 1440}\pichgoal${side * 1440} 00}}}`,
  html: (text, side) => `<p>${text}<img width=${side * 96} height=${side * 96}>`,
};
for (const [type, make] of Object.entries(WITH_PICTURE)) {
  test(`${type}: pictures in the text's place are unread, and a logo or a figure is not`, async () => {
    assert.deepEqual(await unreadOf(`a.${type}`, make("Answer below.", 6)), ["pictures"]);
    assert.deepEqual(await unreadOf(`a.${type}`, make("Answer below.", 2)), []);
    assert.deepEqual(await unreadOf(`a.${type}`, make(essay, 6)), []);
    await assertRefused(`a.${type}`, make("", 6), "no-text-layer");
  });
}

const picture = (width, height) =>
  `q ${width} 0 0 ${height} 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q`;
const typed = (lines) =>
  Array.from({ length: lines }, (_, row) => [
    72,
    130 + 12 * row,
    "and the words of a typed page run on from one margin to the other one",
  ]);
const [scan, full] = [[picture(500, 740)], typed(45)];

test("pdf: scanned pages are named, and figures, covers and blank pages are not", async () => {
  const outlines = Array.from({ length: 3000 }, (_, at) => `${at % 500} 400 m 1 2 3 4 5 6 c f`);
  const strips = Array(10).fill(picture(500, 74));
  const pdfs = [
    [[typed(3), scan, scan], ["scanned-pages 2,3"]],
    [[full, full, [...scan, [400, 700, "Scanned with an app"]], full], ["scanned-pages 3"]],
    [[[...typed(2), picture(450, 400)]], ["scanned-pages 1"]],
    [[full, strips, outlines], ["scanned-pages 2,3"]],
    [[[...typed(7), picture(500, 560)]], ["scanned-pages 1"]],
    [
      [
        [...scan, "3 Tr", ...typed(12)],
        [...scan, "3 Tr", ...typed(2)],
      ],
      [],
    ],
    [[[...typed(20), picture(450, 300)], [picture(80, 80)], []], []],
    [[[...scan, [72, 300, "My essay"]], full, [...scan, [72, 700, "Figure 1. A map"]], full], []],
  ];
  for (const [index, [pages, unread]] of pdfs.entries()) {
    assert.deepEqual(await unreadOf("a.pdf", pdfOf(...pages)), unread, `PDF ${index}`);
  }
});

test("pdf: text in a font without letters is garbled, and left out", async () => {
  const words = essay.replace(/[^a-z ]/g, "").slice(0, 200);
  const order = [...new Set(words)];
  const hex = (code, digits) =>
    Array.from(words, (letter) => code(letter).toString(16).padStart(digits, "0")).join("");
  const composite = (encoding, ordering) =>
    `/Subtype/Type0/BaseFont/X/Encoding/${encoding}/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/X/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 0>>/FontDescriptor<</FontName/X/Flags 4>>>>]`;
  const fonts = [
    ["/Subtype/Type1/BaseFont/Courier", hex((letter) => 33 + order.indexOf(letter), 2)],
    [composite("Identity-H", "Identity"), hex((letter) => letter.charCodeAt(0) - 29, 4)],
    [composite("UniJIS-UCS2-H", "Japan1"), hex(() => 0x3042, 4)],
  ];
  for (const [font, codes] of fonts) {
    const resources = COURIER.replace(/>>$/, `/G<</Type/Font${font}>>>>`);
    const garbled = streamOf(`BT /G 2 Tf 72 500 Td <${codes}> Tj ET`);
    const { text, unread } = await open(
      "a.pdf",
      pdfFrom([streamOf(drawn([72, 300, "Cover."])), garbled], resources),
    );
    assert.deepEqual([text, unread], ["Cover.", [{ kind: "garbled-text", pages: [2] }]], font);
    await assertRefused("a.pdf", pdfFrom([garbled], resources), "garbled-text");
  }
});

test("pdf: real writers' fonts are garbled without their tables of letters", async () => {
  for (const name of ["libreoffice.pdf", "chromium.pdf"]) {
    const source = Buffer.from(fixture(name)).toString("latin1").replaceAll("/ToUnicode", "/NoUnicode");
    const outcome = await unreadOf(name, Buffer.from(source, "latin1")).catch((error) => [error.code]);
    assert.match(outcome.join(), /^garbled-text/, name);
  }
});

test("pdf: a page whose content is broken is named", async () => {
  const pages = [streamOf(drawn([72, 300, "Cover."])), streamOf("x".repeat(400), "/Filter/FlateDecode")];
  assert.deepEqual(await unreadOf("a.pdf", pdfFrom(pages, COURIER)), ["damaged-pages 2"]);
});

test("what was not read is told with its pages and a remedy", () => {
  assert.equal(describeUnread([]), "");
  assert.match(describeUnread([{ kind: "garbled-text", pages: [4] }]), /on page 4 .* Ask for/);
  assert.match(
    describeUnread([{ kind: "scanned-pages", pages: [2, 3, 4, 7, 8] }]),
    /pages 2 to 4, 7, and 8\./,
  );
});

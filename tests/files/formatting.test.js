import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, openHtml, readOfficeBlocks } from "pivotmark/files";
import { docxOf, paragraph, run, zip } from "./build.js";
import { fixture, open, spansOf } from "./support.js";

/** Of fixtures/formatted.md. */
const SPANS = [
  "heading1: A town library",
  "bold: nobody has to buy anything in order to stay, however long the afternoon turns out to be",
  ...["italic: quiet", "code: find", "heading3: What it offers"],
  ...["item0: 1. Books: more than anyone could own.", "bold: Books"],
  ...["item1: - Novels and poems", "italic: poems", "item1: - Maps"],
  ...["item0: 2. Time: as much as is needed.", "bold: Time", "rule: ", "heading2: Opening hours"],
  ...["cell0: Day", "cell1: Hours", "cell0: Monday", "cell1: Closed", "bold: Closed"],
  ...["cell0: Saturday", "cell1: Nine to five", "quote: Bring it back again, and take down another."],
  "code-block: for book in shelf:\n    lend(book)\n\nclose()",
];
/** Without tags a PDF shows no cells and no quotes, so a table's header is a bold line. */
const UNTAGGED = /^(cell|quote|bold: Day Hours)/;
const RENDERINGS = {
  ...Object.fromEntries(
    ["docx", "odt", "html"].flatMap((type) => [[`pandoc.${type}`], [`libreoffice.${type}`]]),
  ),
  ...{ "clipboard.html": undefined, "libreoffice.rtf": undefined, "tagged.pdf": undefined },
  ...{
    "pandoc.rtf": /^quote/,
    "chromium.pdf": UNTAGGED,
    "libreoffice.pdf": UNTAGGED,
    "pandoc.pdf": UNTAGGED,
  },
};

for (const [rendering, unseen] of Object.entries(RENDERINGS)) {
  test(`formatted.${rendering} has the spans of its Markdown`, async () => {
    const document = await open(rendering, fixture(`formatted.${rendering}`));
    const seen = (spans) => spans.filter((span) => !unseen?.test(span));
    assert.deepEqual(seen(spansOf(document)), seen(SPANS));
    assert.match(document.text, /offers\n\n1\. Books[^\n]*\n- Novels and poems\n- Maps\n2\. Time/);
    assert.deepEqual(document.unread, []);
  });
}

test("blocks survive being posted, and plain text has no formatting", async () => {
  const bytes = fixture("formatted.pandoc.docx");
  const posted = JSON.parse(JSON.stringify(await readOfficeBlocks("a.docx", bytes)));
  assert.deepEqual(await layOut(posted), await open("a.docx", bytes));
  assert.deepEqual(await open("a.md", "# **A**\n"), { text: "# **A**\n", formatting: [], unread: [] });
  await assert.rejects(layOut({ paragraphs: 7 }), { code: "invalid-option", message: /blocks/ });
});

test("offsets count UTF-16 code units, and an empty clipboard is an empty document", async () => {
  assert.deepEqual((await openHtml("😊é <b>😊</b>")).formatting, [{ start: 4, end: 6, style: "bold" }]);
  assert.deepEqual(await openHtml("<img>"), { text: "", formatting: [], unread: [] });
});

const CLIPBOARDS = {
  "a chat window": [
    `<h3 style="font-weight:600"><strong>A</strong> b</h3><ol start="2" style="white-space:pre-wrap">
<li>\n<p><strong style="font-weight:500">C</strong>: d</p>\n<p>More.</p>\n<ul><li>e</li></ul></li>\n</ol>
<br class="Apple-interchange-newline">`,
    ["heading3: A b", "bold: A", "item0: 2. C: d\n\nMore.", "bold: C", "item1: - e"],
  ],
  Word: [
    `<p class=MsoNormal style='mso-outline-level:2'><b><span style='font-size:18pt'>A</span></b></p>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><b><span style='mso-list:Ignore'>3.<span>&nbsp;&nbsp; </span></span></b><![endif]><b style='mso-bidi-font-weight:normal'>B</b> c<o:p></o:p></p>
<p style='mso-list:l0 level2 lfo1'><!--[if !supportLists]--><span style='font-family:"Courier New"'><span style='mso-list:Ignore'>o<span>&nbsp; </span></span></span><!--[endif]-->d</p>`,
    ["heading2: A", "item0: 3. B c", "bold: B", "item1: - d"],
  ],
  "Google Docs": [
    `<b style="font-weight:normal;" id="docs-internal-guid-1"><h2><span style="font-weight:700">A</span></h2><p><span style="font-weight:400">b </span><span style="font-weight:700">c </span><span style="font-weight:700;font-style:italic">d</span></p><ul><li aria-level="2" style="white-space:pre"><p><span style="font-family:'Roboto Mono',monospace">e</span> f</p></li></ul></b>`,
    ["heading2: A", "bold: c d", "italic: d", "item1: - e f", "code: e"],
  ],
  "a page that Google Docs saved": [
    `<style>@import url(x);.c1{font-weight:700}.c2{display:none}</style><ul class="lst-kix_a1-1"><li><span class="c1 c2">a</span> b</ul>`,
    ["item1: - a b", "bold: a"],
  ],
};
for (const [source, [html, spans]] of Object.entries(CLIPBOARDS)) {
  test(`the HTML of ${source} has its spans`, async () =>
    assert.deepEqual(spansOf(await openHtml(html)), spans));
}

test("docx: styles are inherited, and a heading's own look is no emphasis", async () => {
  const style = (id, name, rest = "") =>
    `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${rest}</w:style>`;
  const styles = [
    style("berschrift2", "heading 2", "<w:rPr><w:b/><w:i/></w:rPr>"),
    style("Mine", "Mine", '<w:basedOn w:val="berschrift2"/>'),
    style("Fett", "Strong", "<w:rPr><w:b/></w:rPr>"),
    style("Lead", "Lead", "<w:rPr><w:i/></w:rPr>"),
  ];
  const [mine, strong] = ['<w:pStyle w:val="Mine"/>', '<w:rStyle w:val="Fett"/>'];
  const body = [
    paragraph(run("a ") + run("b", strong), mine),
    paragraph(run("pasted", '<w:b/><w:sz w:val="27"/>'), '<w:outlineLvl w:val="2"/>'),
    paragraph(
      run("c ") + run("d", `${strong}<w:b w:val="0"/><w:i w:val="false"/>`),
      '<w:pStyle w:val="Lead"/><w:rPr><w:b/></w:rPr>',
    ),
  ];
  const document = await open("a.docx", docxOf(body.join(""), { "word/styles.xml": styles.join("") }));
  assert.deepEqual(spansOf(document), ["heading2: a b", "bold: b", "heading3: pasted", "italic: c"]);
});

test("odt: a list that is cut in pieces keeps its numbers and depths", async () => {
  const level = (number, shown) =>
    `<text:list-level-style-number text:level="${number}" style:num-format="1" style:num-suffix="." text:display-levels="${shown}"/>`;
  const entry = (inner) => `<text:list-item>${inner}</text:list-item>`;
  const list = (inner, attributes = "") =>
    `<text:list text:style-name="L" ${attributes}>${inner}</text:list>`;
  const item = entry("<text:p>x</text:p>");
  const content = [
    `<text:list-style style:name="L">${level(1, 1)}${level(2, 2)}</text:list-style>`,
    list(item + item, 'xml:id="first"'),
    list(entry(list(item)) + item, 'text:continue-list="first"'),
  ];
  const document = await open("a.odt", zip({ "content.xml": content.join("") }));
  assert.deepEqual(spansOf(document), ["item0: 1. x", "item0: 2. x", "item1: 2.1. x", "item0: 3. x"]);
});

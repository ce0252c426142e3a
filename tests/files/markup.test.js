import assert from "node:assert/strict";
import { test } from "node:test";
import { docxOf, paragraph, run, zip } from "./build.js";
import { read } from "./support.js";

const lines = (...texts) => texts.map((text) => paragraph(text && run(text))).join("");
const readDocx = (body, parts) => read("essay.docx", docxOf(body, parts));
const prose = "This paragraph is long enough that nobody would take it for a line of verse.";

test("paragraphs are one blank line apart, with or without empty ones between them", async () => {
  for (const between of [[], [""], ["", " ", ""]]) {
    assert.equal(await readDocx(lines("", prose, ...between, prose, "")), `${prose}\n\n${prose}`);
  }
});

test("text pasted a line to a paragraph keeps its single line ends", async () => {
  const pasted = [prose, "", "Steps:", `1. ${prose}`, `2. ${prose}`, "", prose];
  assert.equal(await readDocx(lines(...pasted)), pasted.join("\n"));
});

test("one empty paragraph under the title does not run the others together", async () => {
  assert.equal(await readDocx(lines("Title", "", prose, prose)), `Title\n\n${prose}\n\n${prose}`);
});

test("a title and a name are no verse", async () => {
  assert.equal(await readDocx(lines("Title", "Sample One", prose)), `Title\n\nSample One\n\n${prose}`);
});

test("short unfinished paragraphs are verse", async () => {
  const text = await readDocx(lines("Rain on the roof,", "wind in the door.", prose));
  assert.equal(text, `Rain on the roof,\nwind in the door.\n\n${prose}`);
});

test("docx: a field gives its result, also when its instruction holds another field", async () => {
  const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const field = (instruction, result) =>
    mark("begin") + instruction + mark("separate") + run(result) + mark("end");
  const inner = field("<w:r><w:instrText>PAGE</w:instrText></w:r>", "7");
  assert.equal(await readDocx(paragraph(run("See ") + field(inner, "above") + run("."))), "See above.");
});

test("docx: moved text appears once, and a deleted paragraph mark joins two paragraphs", async () => {
  const first = paragraph(`<w:moveFrom>${run("two")}</w:moveFrom>${run("One ")}`, "<w:rPr><w:del/></w:rPr>");
  assert.equal(await readDocx(first + paragraph(`<w:moveTo>${run("two")}</w:moveTo>`)), "One two");
});

test("docx: styles hide text, a run can show it again, and tab stops are not tabs", async () => {
  const styles = `<w:styles><w:latentStyles></w:latentStyles><w:style w:styleId="A"><w:basedOn w:val="B"/><w:vanish/></w:style>
    <w:style w:styleId="B"><w:basedOn w:val="A"/></w:style></w:styles>`;
  const style = '<w:rStyle w:val="B"/>';
  const runs = run("a") + run("HIDDEN", style) + run("b", `${style}<w:vanish w:val="0"/>`);
  const body = paragraph(runs, "<w:tabs><w:tab/></w:tabs><w:rPr><w:vanish/></w:rPr>");
  assert.equal(await readDocx(body, { "word/styles.xml": styles }), "ab");
});

test("docx: lists count by level, and restart where they are told to", async () => {
  const level = (depth, format, pattern) =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/></w:lvl>`;
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "upperRoman", "%1.")}${level(1, "lowerLetter", "%2)")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>`;
  const item = (list, depth) =>
    paragraph(run("x"), `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`);
  const body = item(1, 0) + item(1, 1) + item(1, 1) + item(1, 0) + item(1, 1) + item(2, 0) + item(2, 0);
  const text = await readDocx(body, { "word/numbering.xml": numbering });
  assert.equal(text, "I. x\na) x\nb) x\nII. x\na) x\nIX. x\nX. x");
});

test("odt: spaces, tabs and a list that continues", async () => {
  const list = (attributes) =>
    `<text:list text:style-name="L" ${attributes}><text:list-item><text:p>x</text:p></text:list-item></text:list>`;
  const content = `<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>
    ${list("")}<text:p>a\n  b<text:s text:c="2"/>c<text:tab/>d.</text:p>${list('text:continue-numbering="true"')}`;
  assert.equal(await read("essay.odt", zip({ "content.xml": content })), "1. x\n\na b  c\td.\n\n2. x");
});

test("docx: characters that are given by number or in several forms appear once", async () => {
  const either = (choice) => `<w:r><mc:AlternateContent><mc:Choice>${choice}</mc:Choice>
    <mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent></w:r>`;
  const runs = [
    either('<w16se:symEx w16se:char="1F60A"/>'),
    either("<w99:unknown/>"),
    '<w:r><w:ptab w:alignment="right"/><w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Wingdings" w:char="F04A"/></w:r>',
  ];
  assert.equal(await readDocx(paragraph(runs.join(""))), "😊😊\tα☺");
});

test("odt: a span shows again what its paragraph hides, and a form's field is read", async () => {
  const style = (family, name, display) =>
    `<style:style style:family="${family}" style:name="${name}"><style:text-properties text:display="${display}"/></style:style>`;
  const content = `${style("paragraph", "A", "none")}${style("text", "A", "true")}<form:textarea form:current-value="Typed."/>
    <text:p text:style-name="A">HIDDEN<text:span text:style-name="A">Shown.</text:span></text:p>`;
  assert.equal(await read("essay.odt", zip({ "content.xml": content })), "Typed.\n\nShown.");
});

const HTML = [
  ["<p style='display:none;display:block'>a<span hidden style='display:inline'>b</span>", "ab"],
  ["<p hidden=until-found>a<dialog>x</dialog><template>x</template>", "a"],
  ["<p style='visibility:hidden'>x<b style='visibility:visible'>a</b>x", "a"],
  ["<p style='white-space:pre'>a  <i style='white-space:normal'>b  c</i>", "a  b c"],
  ["<p style='white-space:pre-line'>a  b\nc", "a b\nc"],
  [
    "<textarea>One.\n\nTwo.</textarea><input value=Three.><input type=hidden value=x>",
    "One.\n\nTwo.\n\nThree.",
  ],
  ["<iframe srcdoc='<p>a &amp;amp; b'>x</iframe>", "a & b"],
  ["<q>Well</q> done <img alt='😊'><img alt='A logo'>", "“Well” done 😊"],
  ["<p>One\n  <b>t</b>wo <i> three</i> <br>\n four &amp; five", "One two three\nfour & five"],
  ["One.<br><br><br>Two.", "One.\n\nTwo."],
  ["<div>One.</div><div>Two.</div><div><br></div><div>Three.</div>", "One.\nTwo.\n\nThree."],
  ["<ol start=3><li>a<ul><li>b</ul><li><p>c</p></ol>", "3. a\n- b\n4. c"],
  ["<pre>\r\na  b\r\nc</pre><div style='white-space: pre-wrap'>d\n\ne</div>", "a  b\nc\n\nd\n\ne"],
  [
    "<title>T</title><style>p{}</style><script>x</script>a<del>x</del><ins>b</ins><i hidden>x</i><!-- x -->",
    "ab",
  ],
];
for (const [source, text] of HTML) {
  test(`html: ${JSON.stringify(source)}`, async () => assert.equal(await read("essay.html", source), text));
}

test("html: only Canvas's own heading is left out", async () => {
  const page = "<h1>Essay: Sample One</h1><div><h1>Mine.</h1></div>";
  assert.equal(await read("onesample_LATE_1001_text.html", page), "Mine.");
  assert.equal(await read("my_text.html", page), "Essay: Sample One\n\nMine.");
});

const RTF = [
  [String.raw`\mac{\fonttbl{\f1\fcharset0 A;}}\'8e{\f1\'e9}`, "éé"],
  [String.raw`\pc\'82`, "é"],
  [String.raw`\deff1{\fonttbl{\f1\fcharset204 A;}{\f2\cpg1253 B;}}\'e4\f2\'e4\plain\'e4`, "дδд"],
  [String.raw`{\b0\*\cs7 a}{\*\cs7 b}{\*\unknown x}`, "ab"],
  [String.raw`{\upr{?}{\*\ud{\uc0\u1076}}}\u8220\ldblquote a\zwnj b`, "д“a\u200Cb"],
  [String.raw`One.}\par Two.`, "One.\n\nTwo."],
  [String.raw`\ansicpg1252 \'93caf\'e9\'94 \{\\\}`, "“café” {\\}"],
  [String.raw`{\fonttbl{\f1\fcharset204 A;}{\f2\fcharset128 B;}}{\f1\'e4\'e0}{\f2\'83A}\'e4`, "даアä"],
  [String.raw`\u8217\'92s \uc2\u-10179??\u-8704??{\uc0\u233 t}`, "’s 😀ét"],
  [String.raw`a{\field{\*\fldinst HYPERLINK x}{\fldrslt b}}{\*\unknown x}{\pict\bin2 }}}c`, "abc"],
  ["One.\\\n\\\nTwo\\uc0\\u8232 three.", "One.\n\nTwo\nthree."],
];
for (const [source, text] of RTF) {
  test(`rtf: ${JSON.stringify(source)}`, async () =>
    assert.equal(await read("essay.rtf", `{\\rtf1 ${source}}`), text));
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { labelSubmissions, listSubmissions, studentOf } from "pivotmark/files";
import { moodleZip, zip } from "./build.js";
import { check } from "./support.js";

const STUDENTS = {
  "period_3_2026_essays.zip/onesample_1001_50001_essay.docx": "onesample",
  "onesample_1001_50001_work/essay.docx": "onesample",
  "onesample_1001_50001_work.zip/twosample_1002_50002_copy.docx": "onesample",
  "anon_aB3xZ_text.html": "anon_aB3xZ",
  "Sample One_2001_assignsubmission_file_draft_1001_50001_essay.docx": "Sample One",
  "Teilnehmerin_2001_assignsubmission_file/essay.docx": "Teilnehmerin 2001",
  "Unit_2 essay_s.one_attempt_2025-10-05-14-22-31_my_essay.zip/a.docx": "s.one",
  "10001-500001 - Sample One-Two - 10 October, 2025 1422 - my - essay.docx": "Sample One-Two",
  "Student Work/Working files/Sample One/Essay 1/essay.docx": "Sample One",
  "class.zip/One, Sample - s1001/Revision 2 - Late/essay.docx": "One, Sample",
};
const NOBODY = [
  ...[
    "essay_1_500_words.docx",
    "lab_3_1015_final.docx",
    "img_20261015_101530_1.pdf",
    "essay_12_20261015_b.docx",
  ],
  ...["room_101_2026_notes.docx", "year_10_50001_essays/a.docx", "2025-2026 - English - Term 1/a.docx"],
  ...[
    "Submitted files/Essay 1/Version 1/a.docx",
    "Submitted files/Class 9/Sample One/Essay 1/Version 1/a.docx",
  ],
  ...["Submitted files/a.docx", "Submitted files/drafts/a.docx", "Hamlet - 2026/Revision notes/a.docx"],
  "my_second_attempt_2025.docx",
];

for (const [path, student] of [...Object.entries(STUDENTS), ...NOBODY.map((path) => [path])]) {
  test(`${path} is by ${student ?? "nobody known"}`, () => assert.equal(studentOf(path), student));
}

const rowsOf = async (files) =>
  (await check(files)).map(({ student, text, code }) => [student, text ?? code]);

test("two students of one name stay two, in a zip and as loose files", async () => {
  const essays = ["One", "Two", "One"].map((name) => ({
    student: `Sample ${name}`,
    file: "a.txt",
    text: "A.",
  }));
  const students = (await check({ "class.zip": moodleZip(essays) })).map(({ student }) => student);
  assert.deepEqual(students, ["Sample One (2001)", "Sample Two", "Sample One (2003)"]);

  const names = ["one_1001_50001_a.txt", "one_1002_50002_a.txt", "one_1001_50003_b.txt"];
  const streamed = [];
  for await (const { student } of listSubmissions(names.map((name) => new File(["A."], name)).values())) {
    streamed.push(student);
  }
  assert.deepEqual(streamed, ["one", "one (1002)", "one"]);
  assert.deepEqual(labelSubmissions(names.map((name) => ({ name }))), [
    "one (1001)",
    "one (1002)",
    "one (1001)",
  ]);
});

test("Blackboard's receipts get no row, unless the essay was typed into one", async () => {
  const stem = (user) => `Essay 1_${user}_attempt_2025-10-05-14-22-31`;
  const receipt = (field) =>
    `Name: Sample\nAssignment: Essay 1\n\nSubmission Field:\n${field}\n\nComments:\nNone.\n`;
  const download = zip({
    [`${stem("sone")}.txt`]: receipt("There is no student submission text data for this assignment."),
    [`${stem("sone")}_essay.txt`]: "One.",
    [`${stem("stwo")}.txt`]: receipt("<p>Two.</p>"),
    [`${stem("sthree")}.txt`]: "Nom : Sample",
  });
  assert.deepEqual(await rowsOf({ "class.zip": download }), [
    ["sone", "One."],
    ["stwo", "Two."],
  ]);
});

test("Brightspace's listing gets no row, and a student's own index.html does", async () => {
  const folder = "10001-500001 - Sample One - Oct 10, 2025 1022 AM";
  const download = zip({ "index.html": "Listing.", [`${folder}/index.html`]: "One." });
  assert.deepEqual(await rowsOf({ "class.zip": download, "index.html": "Mine." }), [
    ["Sample One", "One."],
    [undefined, "Mine."],
  ]);
});

test("where no pattern fits, the label has the folders that tell files apart", () => {
  const labels = (...names) => labelSubmissions(names.map((name) => ({ name })));
  assert.deepEqual(labels("c.zip/Ann/essay.docx", "c.zip/Ben/essay.docx"), [
    "Ann/essay.docx",
    "Ben/essay.docx",
  ]);
  assert.deepEqual(labels("period_3/Ann.docx", "period_3/one_1001_50001_a.docx"), ["Ann.docx", "one"]);
  assert.deepEqual(labels("a.txt", "a.txt"), ["a.txt", "a (2).txt"]);
  assert.deepEqual(labels(), []);
});

import { LIMITS } from "../../limits.js";
import { megabytes } from "../format.js";

const SAVE_AS = "Save or export it as .docx, .pdf or .txt and add it again.";

/** Why a file is not checked, and what a teacher can do about it, by error code. */
export const REFUSALS = {
  "empty-file": "This file has no text in it. Ask for it to be handed in again.",
  "no-text-layer":
    "This file holds no text, only pictures of pages, as a scan does. Ask for the document that it was made from.",
  "garbled-text":
    "The text of this PDF is in a font that does not say which letters it shows. Ask for the document that it was made from.",
  "image-file": "This is a picture, so it has no text to read. Ask for the typed document.",
  "link-file":
    "This is only a link to the work. Open the link, download the work as .docx and add that file.",
  "legacy-word-file": `This is an old Word file (.doc). Open it in Word or LibreOffice. ${SAVE_AS}`,
  "pages-file": `This is an Apple Pages file. Open it in Pages. ${SAVE_AS}`,
  "unsupported-type": `This type of file cannot be read. If it holds an essay, open it. ${SAVE_AS}`,
  "unsupported-archive":
    "This archive is packed in a way that cannot be read. Unpack it and add the files inside.",
  "locked-file": "This file is locked with a password. Ask for a copy without one.",
  "locked-archive":
    "The zip is locked with a password. Unpack it with the password and add the files inside.",
  "damaged-file": "This file is damaged, or is not what its name says. Ask for it to be handed in again.",
  "damaged-archive": "The zip is damaged or incomplete. Download it again.",
  "empty-archive": "This zip has no documents in it. Download it again, or ask for the work itself.",
  "unreadable-file": "This file could not be opened. Check that it is still there, and add it again.",
  "reader-unavailable":
    "The part of Pivotmark that reads this type of file did not load. Open Pivotmark afresh and try again.",
  "file-too-large": `This file is over the limit of ${megabytes(LIMITS.fileBytes)}, as unpacked. Save the text alone, without pictures, and add that.`,
  "text-too-long": `This document is over the limit of ${megabytes(LIMITS.textBytes)} of text. Split it and add the parts.`,
  "too-many-files": `This archive is over the limit of ${LIMITS.archiveFiles.toLocaleString("en")} files. Unpack it and add the files in smaller groups.`,
  "archive-too-deep": `This zip is past the limit of ${LIMITS.archiveDepth} zips, one inside the other. Unpack it and add the files inside.`,
  "markup-too-deep": `The formatting in this file is nested too deeply to read. Open it. ${SAVE_AS}`,
} as const;

/** For types that students do hand in: the way from each to a type that can be read. */
export const TYPE_ADVICE = {
  slides: "These are slides. Export them as .pdf and add that, or paste their text.",
  spreadsheet: "This is a spreadsheet. Copy the text from its cells and paste it.",
  notebook: "This is a Jupyter notebook. Export it as Markdown (.md) and add that.",
  latex: "This is LaTeX source. Ask for the PDF that is made from it, or paste its text.",
} as const;

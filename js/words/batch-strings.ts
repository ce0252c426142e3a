import type { Template } from "./format.js";
import { REPORT_STRINGS } from "./report-strings.js";

/** The words for many documents at once, in the class view and on the command line. */
export const BATCH_STRINGS = {
  ...REPORT_STRINGS,

  scope:
    "This looks only for the watermark of the AI system whose key is loaded, not ChatGPT, Gemini or Claude.",
  files: { one: "{count} file", other: "{count} files" },
  rows: { one: "{count} row", other: "{count} rows" },
  verdictCount: "{verdict}: {count}.",
  matched: "Matched: {system}",
  tooShortRow: "Too few words could be scored to tell. A check needs a few paragraphs.",
  notCheckedMeaning: "The reasons are above.",
  batchMeaning:
    "A watermark shows neither who used the AI system nor whether that was allowed. Finding none does not show that a person wrote the text.",
  batchDemo:
    "The demo key is public, so these results tell nothing about real essays. Open your school’s profile to check them again.",
  pValueMeaning: "The p-value is how often unmarked text matches this well.",
  falseFlags: {
    one: "False flags to expect by chance in {count} text: {flags}.",
    other: "False flags to expect by chance among {count} texts: {flags}.",
  },
  falseFlagsRare: "That is one in about {batches} such batches.",
} satisfies Record<string, Template>;

export type BatchStrings = typeof BATCH_STRINGS;

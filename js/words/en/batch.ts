/** The words for many documents at once, in the class view and on the command line. */
export const BATCH = {
  scope:
    "This looks only for the watermark of the AI system whose key is loaded, not ChatGPT, Gemini or Claude.",
  files: "{count, plural, one {# file} other {# files}}",
  rows: "{count, plural, one {# row} other {# rows}}",
  verdictCount: "{verdict}: {count}.",
  matched: "Matched: {system}",
  tooShortRow: "Too few words could be scored to tell. A check needs a few paragraphs.",
  notCheckedMeaning: "The reasons are above.",
  batchMeaning:
    "A watermark shows neither who used the AI system nor whether that was allowed. Finding none does not show that a person wrote the text.",
  batchDemo:
    "The demo key is public, so these results tell nothing about real essays. Open your school’s profile to check them again.",
  pValueMeaning: "The p-value is the chance of such a match in text without this watermark.",
  falseFlags: "Among {count} texts without the watermark, chance alone would flag about {flags}.",
  falseFlagsRare:
    "For {count, plural, one {# text} other {# texts}} without the watermark, the chance of any false flag is about 1 in {batches}.",
};

/** Every word of a report. */
export const REPORT = {
  /** The language of these strings, and of their numbers. */
  locale: "en",
  /** Who translated these strings. Empty in the original. */
  translation: "",

  found: "Watermark found",
  notFound: "No watermark found",
  tooShort: "Too little text",
  uncalibrated: "No verdict",
  notChecked: "Not checked",

  extent:
    "About {marked} of {words, plural, one {# word} other {# words}}, in {count, plural, one {# passage} other {# passages}}",
  extentQuote: "Roughly from “{first}” to “{last}”",
  extentWhole: "Found only in the text as a whole ({words, plural, one {# word} other {# words}})",
  extentWholeMeaning:
    "No single passage is strong enough by itself, so the check cannot say which words are meant.",
  extentRest:
    "Nothing is claimed about the words outside {count, plural, one {that passage} other {those passages}}.",
  ignored: "Ignored as assignment text: about {count, plural, one {# word} other {# words}}.",
  ignoredNone: "None of the assignment text to ignore occurs in this text, so nothing was ignored.",

  rarity: "Text without this watermark has about a 1 in {count} chance of such a match.",
  rarityExtreme: "Text without this watermark has less than a 1 in {count} chance of such a match.",
  rarityCommon: "About {count} in 100 texts without this watermark match as well as this one.",
  threshold: "A watermark counts as found only at 1 in {count} or rarer.",
  foundMeaning: "This shows neither who used the AI system nor whether that was allowed.",
  notFoundMeaning:
    "This does not show that a person wrote it: other AI systems leave no mark that this key can read, and rewriting can remove one.",
  tooShortReason: "Too few tokens (words or parts of words) could be scored to tell: {count}.",
  tooShortRemedy:
    "Check a longer text, of a few paragraphs or more. Repeated and ignored passages do not count.",
  uncalibratedReason:
    "These settings give no valid p-value: either repeated passages were counted each time, or the engine’s own test was used where it does not hold, as on a two-key watermark. Check again with the default rule, and with repeats skipped.",
  partlyRead: "Nothing was found in the part that could be read, which says nothing about the rest.",
  leftOut: "Part of this file was left out of the check.",
  unreadScanned: "There is only a scan or a picture, and no text to read, on {place}.",
  unreadGarbled: "The text on {place} is in a font that does not say which letters it shows.",
  unreadDamaged: "The file is damaged on {place}.",
  unreadEmbedded: "Another file inside this one could not be read.",
  unreadPictures: "Most of this document is pictures, and any text in them could not be read.",
  unreadRemedy: "Ask for the whole work as typed text, such as a .docx.",
  pages: "{count, plural, one {page} other {pages}} {list}",
  pageRange: "{from} to {to}",
  noPages: "part of this file",
  secondLookMade: "A second look was made, with the language model {model}.",
  secondLookNotNeeded: "The first look was enough, so the language model {model} was not used.",
  secondLookSkipped: "The first look was far from a find, so the language model {model} was not used.",
  secondLookMissing:
    "The second look, with the language model {model}, was not made, so this is not a full check.",
  secondLookPartial: "It read only the start of the text.",
  profile: "Checked against: {name}",
  profileSystems: "Checked against: {name} ({count} systems)",
  profileMatch: "Checked against: {name}. Of its {count} systems, {system} matched.",
  unnamedProfile: "an unnamed profile",
  system: "number {number} ({format})",
  demo: "The demo key is public, so this tells nothing about a real essay.",
  pValue: "p-value",
  scoredTokens: "Tokens scored",

  textMismatch: "This is not the text that the report was made from. Give the report its own text, whole.",

  textUnbound:
    "This report holds no fingerprint of its text, so it cannot show that this is the text that was checked.",

  heatmap: "Text, token by token",
  heatmapHelp:
    "A token is a word or part of one. Point at it, tap it or use the arrow keys to see its numbers.",
  plainText: "The text",
  shadeBy: "Show",
  shadeNone: "Passages only",
  shadeScore: "Weighted evidence",
  shadeRuleScore: "The rule’s score",
  shadeY: "Raw Yₜ",
  less: "Less evidence",
  more: "More",
  chance: "Unmarked text has dark tokens too, by chance. No single word shows anything.",
  pivotMeaning:
    "Yₜ is a number from 0 to 1 that the key gives each token. It is random in ordinary text, and leans to one end in watermarked text.",
  legendUnscored: "Not scored",
  legendPassage: "Passage that carries the watermark",
  legendIgnored: "Ignored as assignment text",
  tokenScored: "Yₜ = {y}, score {score}",
  tokenScoredDual: "Yₜ = {y} under key A and {yKeyB} under key B, score {score}",
  noContext: "Not scored, since too few tokens come before it",
  repeat: "Not scored, since it repeats an earlier run of tokens",
  excluded: "Not scored, since it is part of the text to ignore",
  pastLimit: "Not scored, since the engine’s own detector stops before it",

  passages:
    "{count, plural, one {The outlined passage carries the watermark. Its} other {The # outlined passages carry the watermark. Their}} edges are approximate.",
  passage:
    "Passage {number} of {count}, p-value {p}. That is the chance that unmarked text of this whole length holds any stretch that matches this well. It does not show that each outlined word is marked.",
  showPassage: "Show passage",
  previousPassage: "Previous passage",
  nextPassage: "Next passage",

  repairs: "Formatting in this text",
  repairApplied: "{kind}: {count}, evened out for the check",
  repairNotApplied: "{kind}: {count}, checked as written",
  repairLineEnds: "Line endings",
  repairSpaces: "Doubled or special spaces",
  repairInvisible: "Invisible characters",
  repairLigatures: "Joined letters",
  repairAccents: "Separate accents",
  repairLookAlikes: "Look-alike letters from other alphabets",
  repairWraps: "Line breaks inside paragraphs",
  repairParagraphs: "Paragraph spacing and indents",
  repairHyphens: "Hyphens at line ends",
  repairPunctuation: "Typographic quotes and dashes",
  repairQuoting: "E-mail quote marks",
  repairMarkdown: "Markdown signs for headings, lists and emphasis",
  repairManifest: "C2PA record of origin (attached by some tool, and no disguise)",
  disguised:
    "Invisible characters and look-alike letters are marked in the text with a bar or a double underline. Copying from a web page or switching keyboards can leave them, so they show nothing by themselves.",
  showDisguised: "Show character",
  previousDisguised: "Previous character",
  nextDisguised: "Next character",
  disguisedPlace: "{kind}: {codes}.",

  histogram: "Yₜ against chance",
  histogramCaption: "Bars count this text’s tokens. The line is what unmarked text gives on average.",
  histogramAlternative:
    "Of {count} values of Yₜ, {observed} lie from {from} to {to}, where a watermark puts more. Unmarked text would have about {expected}.",
  histogramAxis: "Yₜ",
  histogramAxisDual: "Yₜ under both keys",
  tokensAxis: "Tokens",
  trend: "Evidence along the text",
  trendCaption: "The running sum of the scores. It tends to climb in marked text and to fall elsewhere.",
  trendCaptionOther: "The running sum of the scores. It climbs faster, or falls more slowly, in marked text.",
  trendAlternative: "The scores in each quarter of the text add up to: {sums}.",
  trendAxis: "Position, in tokens",
  scoreAxis: "Sum of scores",
};

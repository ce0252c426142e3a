/** The words of a result file, beside those of a report. */
export const RESULT = {
  decimalMark: ".",
  groupMark: ",",
  title: "Watermark check",
  footer: "Pivotmark result {fingerprint}",
  page: "Page",
  pageOf: "of",

  trillion: "1 trillion",
  matched: "The AI system that matched: {system}.",

  guessable: "A key in this profile is well known or short, so anyone could have forged its watermark.",

  limits: "What this result does and does not show",
  limitScope:
    "The check looks for one thing: a hidden pattern in the choice of words, left by an AI system whose key is in the profile. It cannot detect ChatGPT, Gemini, Claude or any other system, and it does not judge style.",
  limitAuthor:
    "A watermark does not show who used the system, or why. Quoted, shared and handed-out text carries it too.",
  limitAbsence:
    "Finding none does not clear a text: other systems leave no mark that this key reads, and rewriting can remove one.",
  limitChance:
    "The p-value is how often text without the watermark matches this well. It is not the chance that anyone used AI.",
  limitOrigin:
    "This page alone does not prove who made it, when, or whose work the text is. Compare it with the work that was handed in.",

  text: "The text that was checked",
  edges: "Its edges are approximate, and no single word shows anything.",

  ignoredHeading: "Ignored text",
  ignoredNotGiven: "No text, such as the assignment, was given to ignore.",
  ignoredUnmatched:
    "The text below was given to ignore. None of it occurs in the work, so nothing was ignored.",
  ignoredSome:
    "{count, plural, one {# word of the work repeats the text below, and was not scored.} other {# words of the work repeat the text below, and were not scored.}}",

  record: "Record of the check",
  size: "Length",
  sizeIs: "Words: {words}. Tokens (words or parts of words) scored: {tokens}.",
  rule: "Scoring rule",
  repeatsKept: "repeats counted each time",
  profile: "Profile",
  unnamed: "It has no name.",
  identity: "Profile’s identity",
  noIdentity: "None: these were plain settings, and not a saved profile file.",
  systems: "AI systems tried",
  asOf: "Chosen as in use on",
  system: "System {number}",
  model: "Second look",
  noModel: "No language model was used.",
  time: "Time, by the device",
  release: "Made by",
  fileHash: "SHA-256 of the original file",
  noFile: "None: the text was not read from a file of its own.",
  textHash: "SHA-256 of the text",
  fingerprint: "Fingerprint of this result",
  howToVerify:
    "To see that this file is whole, open it in Pivotmark, or run “pivotmark verify” on it. With the profile, that also repeats the check. A printout or a PDF cannot be verified, so keep the .html file.",
};

/** What verifying a result file says. */
export const VERIFY = {
  notAResult:
    "This is not a Pivotmark result file, or it was saved again in another form. Pick the .html file that the check wrote.",
  tooLarge: "This file is over the limit of 100 MB, so it is not a result file.",
  newerVersion: "This result file is from a newer Pivotmark. Update Pivotmark.",
  cutShort: "This result file is cut short. Ask for the original.",
  damagedRecord: "The record inside this result file is missing or damaged. Ask for the original.",
  unknownWording:
    "This result file has wording that this release does not know. It was changed, or it is from a newer Pivotmark. Update Pivotmark, and ask for the original.",
  showsOtherwise:
    "What this result file shows is not what it records. It was edited, or saved again by a browser or a word processor. Ask for the original.",

  summaryFound: "{verdict}, with p-value {p} and {passageWords} of {words} words in passages",
  summaryNotFound: "{verdict}, with p-value {p}",
  noIdentity: "plain settings",
  records: "It records, for {work}: {recorded}.",
  whole: "The file is whole, and shows what it records. Its fingerprint is {fingerprint}.",
  "repeat:not-tried":
    "The check was not repeated, so this does not show that the result is true: anyone can make a whole file that says anything. Give the profile to repeat the check.",
  "repeat:same": "Repeating the check on the recorded text gives the same verdict, p-value and passages.",
  "repeat:same-verdict":
    "Repeating the check on the recorded text gives the same verdict, but other figures: {repeated}. The recorded figures and passages are not confirmed.",
  "repeat:different": "The result does not hold. Repeating the check on the recorded text gives: {repeated}.",
  "repeat:other-profile":
    "The check was not repeated, since it was made with another profile ({recordedId}) than the one given ({givenId}). Give that profile.",
  "repeat:needs-model":
    "The second look, with the language model {model}, was not repeated, so the result is not confirmed. The first look alone gives: {repeated}. Give that model to repeat it all.",
  otherRelease:
    "The file says that it is from Pivotmark {recordedRelease}, and this is {release}, which may score differently. Only that release can repeat its figures.",
  modelVaries:
    "A server’s model answers a little differently each time, so its figures cannot be repeated exactly.",
  otherModel: "It was made with the language model {model}, and repeated with {givenModel}.",
  sameDay: "It was made with the systems that were in use on {asOf}, so open the profile for that day.",
  perhapsOtherKey:
    "Plain settings have no identity, so the key or the tokenizer given may not be those of the check.",
  unproved:
    "This does not prove who made the file, when, or that the text is the work that was handed in. The names, the time and the hash of the original file are as its maker gave them.",

  brokenSignature:
    "The signature in this result file does not fit what it records. It was changed. Ask for the original.",
  "signature:valid":
    "It is signed with the key that was given, so that key’s server made this check on this text, at the time that the file shows.",
  "signature:not-checked":
    "It has a signature, but anyone can sign with a key of their own. Give the school’s public key to see whether it is the school’s.",
  "signature:missing": "This result is not signed, so it cannot be taken as the school’s.",
  "signature:other-key":
    "This result is signed with another key than the one given, so it cannot be taken as the school’s.",
  unprovedBySignature:
    "The signature does not prove whose text this is, or that it is the work that was handed in. The names and the hash of the original file are as they were given to the server.",
};

import { REPORT_STRINGS } from "./report-strings.js";

/** Every word of the checker, its report's included. `{name}` is a placeholder. */
export const CHECKER_STRINGS = {
  ...REPORT_STRINGS,

  essay: "Essay",
  essayPlaceholder: "Paste or type here. The result follows at once.",
  samples: "Try:",
  exclude: "Assignment text to ignore",
  excludeHint: "A question or template that students may have copied is not scored.",

  introHeading: "What this checks",
  introChecks: "It looks for the hidden watermark of one AI system: the one whose key is loaded.",
  introLimits: "It cannot detect ChatGPT, Gemini or Claude, and it cannot show that a person wrote a text.",
  introPrivacy: "The text stays on this device and is not stored.",
  loading: "Loading the profile…",
  checking: "Checking…",
  noProfile: "No profile is loaded yet. The text will be checked as soon as one is.",
  pasteTooLong: "That is more than the limit of {limit} MB of text, so it was not pasted. Check it in parts.",
  retry: "Try again",
  save: "Save report as JSON",

  explore: "Exploration: compare scoring rules",
  exploreNote:
    "For study only. The result above rests on the rule that was fixed beforehand. Picking the smallest of these p-values would flag honest work too often.",
  rule: "Rule",
  delta: "Δ, for opt",
  ruleSummary: "What it adds up",
  statistic: "Statistic",
  ruleAuto: "Weighted evidence, after repair and a search for passages. Fixed beforehand.",
  ruleArs: "−log(1 − Yₜ), Aaronson’s score",
  ruleLog: "log Yₜ",
  ruleNeg: "−Yₜ",
  ruleOpt: "The optimal score when no token is likelier than 1 − Δ",
  ruleTrgof: "No sum: a truncated goodness-of-fit test",
  ruleUpstream: "The score of the engine’s own detector",
};

export type CheckerStrings = typeof CHECKER_STRINGS;

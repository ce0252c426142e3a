// From a record to the whole file. It depends on the record alone, so laying it out again shows any change.
import { sha256 } from "../../sha256.js";
import { Markup, markup, oneLine } from "./markup.js";
import type { Outcome, ResultRecord, Span } from "./record.js";
import { styleOf } from "./style.js";
import { Voice } from "./voice.js";

/** A record as the file stores it. */
export interface Seal {
  /** Its JSON, in base64. */
  encoded: string;
  /** The SHA-256 of that JSON. */
  fingerprint: string;
}

/** Odds past this power of ten mean nothing to a reader, and the p-value has the figure. */
const LONGEST_ODDS_LOG10 = 12;
const FOOTER_DIGITS = 16;

const HEADINGS = {
  found: "found",
  "not-found": "notFound",
  "too-short": "tooShort",
  "not-checked": "notChecked",
  uncalibrated: "uncalibrated",
};
const UNREAD: Record<string, string> = {
  "scanned-pages": "unreadScanned",
  "garbled-text": "unreadGarbled",
  "damaged-pages": "unreadDamaged",
  "embedded-part": "unreadEmbedded",
  pictures: "unreadPictures",
};
const LOOKS = {
  made: "secondLookMade",
  "not-needed": "secondLookNotNeeded",
  skipped: "secondLookSkipped",
  failed: "secondLookMissing",
};
const LIMITS = ["limitScope", "limitAuthor", "limitAbsence", "limitChance", "limitOrigin"];

/** What a result file shows, for a page that prints it in place. Several can stand in a row. */
export interface ResultParts {
  /** One `<article>`. */
  body: string;
  /** It styles nothing outside that article, and heads each of its printed pages. */
  css: string;
}

const workOf = ({ student, name }: ResultRecord): string => oneLine(student ? `${student} · ${name}` : name);

export function layOut(record: ResultRecord, { encoded, fingerprint }: Seal): string {
  const voice = new Voice(record.wording);
  const { body, css } = partsOf(record, fingerprint);
  return markup`<!doctype html>
<html lang="${voice.say("locale")}">
<head>
<meta charset="utf-8">
<meta name="pivotmark-result" content="1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${workOf(record)} · ${voice.say("title")}</title>
<style>${new Markup(css)}</style>
<meta name="pivotmark-record" content="${new Markup(encoded)}">
</head>
<body>
${new Markup(body)}
</body>
</html>
`.source;
}

export function partsOf(record: ResultRecord, fingerprint: string): ResultParts {
  const voice = new Voice(record.wording);
  const digits = fingerprint.slice(0, FOOTER_DIGITS);
  const pageName = `result-${digits}`;
  const css = styleOf(pageName, {
    name: workOf(record),
    fingerprint: voice.say("footer", { fingerprint: digits }),
    page: voice.say("page"),
    of: voice.say("pageOf"),
  });
  const body = markup`<article class="pivotmark-result ${pageName}" lang="${voice.say("locale")}">
<h1>${voice.say("title")}</h1>
<p class="work"><bdi>${workOf(record)}</bdi></p>
${resultSection(record, voice)}
<h2>${voice.say("limits")}</h2>
<ul>${LIMITS.map((key) => markup`\n<li>${voice.say(key)}</li>`)}
</ul>
${textSection(record, voice)}
${ignoredSection(record, voice)}
${recordSection(record, fingerprint, voice)}
</article>`;
  return { body: body.source, css: css.source };
}

function resultSection(record: ResultRecord, voice: Voice): Markup {
  const { outcome, profile } = record;
  const lead = outcome.verdict === "found" && markup`\n<p class="lead">${extentOf(outcome, voice)}.</p>`;
  const sentences = [profile.exposure && voice.say(profile.exposure), ...explanationOf(record, voice)];
  return markup`<section class="verdict">
<h2>${voice.say(HEADINGS[outcome.verdict])}</h2>${lead}${sentences.map((sentence) => sentence && markup`\n<p>${sentence}</p>`)}
</section>`;
}

const twoDigits = (value: number): number => Number(value.toPrecision(2));

function extentOf({ passages, passageWords, words }: Outcome, voice: Voice): string {
  const marked = Math.min(words, twoDigits(passageWords));
  return voice.say(passages.length > 0 ? "extent" : "extentWhole", { marked, words, count: passages.length });
}

function explanationOf(record: ResultRecord, voice: Voice): (string | false)[] {
  const { verdict, log10P, passages, passageWords, words, system, scoredTokens } = record.outcome;
  const unread = record.document.unread
    .map(({ kind, pages }) => voice.say(UNREAD[kind] ?? "leftOut", { place: placeOf(pages, voice) }))
    .join(" ");
  switch (verdict) {
    case "found":
      return [
        passages.length === 0
          ? voice.say("extentWholeMeaning")
          : passageWords < words && voice.say("extentRest", { count: passages.length }),
        -log10P > LONGEST_ODDS_LOG10
          ? voice.say("rarityExtreme", { count: voice.say("trillion") })
          : voice.say("rarity", { count: twoDigits(10 ** -log10P) }),
        voice.say("matched", { system: systemOf(record, system!, voice) }),
        voice.say("foundMeaning"),
        unread && `${voice.say("leftOut")} ${unread}`,
      ];
    case "not-found":
      return [
        voice.say("notFoundMeaning"),
        voice.say("threshold", { count: twoDigits(1 / record.options.alpha) }),
      ];
    case "too-short":
      return [voice.say("tooShortReason", { count: scoredTokens }), voice.say("tooShortRemedy")];
    case "not-checked":
      return [
        ...(unread ? [unread, voice.say("partlyRead"), voice.say("unreadRemedy")] : []),
        record.secondLook?.status === "failed" && secondLookOf(record, voice),
      ];
    case "uncalibrated":
      return [voice.say("uncalibratedReason"), unread];
  }
}

function secondLookOf({ secondLook }: ResultRecord, voice: Voice): string {
  if (!secondLook) return voice.say("noModel");
  const sentence = voice.say(LOOKS[secondLook.status], { model: oneLine(secondLook.model) });
  return secondLook.partial ? `${sentence} ${voice.say("secondLookPartial")}` : sentence;
}

function systemOf({ profile }: ResultRecord, index: number, voice: Voice): string {
  const { name, format } = profile.systems[index]!;
  return oneLine(`${name ?? voice.say("system", { number: index + 1 })} (${format})`);
}

/** "pages 2–4, 7". */
function placeOf(pages: number[], voice: Voice): string {
  if (pages.length === 0) return voice.say("noPages");
  const firsts = pages.filter((page, index) => pages[index - 1] !== page - 1);
  const lasts = pages.filter((page, index) => pages[index + 1] !== page + 1);
  const runs = firsts.map((first, index) => (first === lasts[index] ? first : `${first}–${lasts[index]}`));
  return voice.say("pages", { count: pages.length, list: runs.join(", ") });
}

function textSection({ document, outcome }: ResultRecord, voice: Voice): Markup {
  const legend = [
    outcome.passages.length > 0 && markup`<mark>${voice.say("legendPassage")}</mark>. ${voice.say("edges")} `,
    outcome.ignored.length > 0 && markup`<span class="ignored">${voice.say("legendIgnored")}</span>`,
  ];
  return markup`<h2>${voice.say("text")}</h2>${legend.some(Boolean) && markup`\n<p class="note">${legend}</p>`}
<div class="text" dir="auto" lang="">${marked(document.text, outcome)}</div>`;
}

/** Each character once and in order. Ignored words gave no evidence, so they are not marked inside a passage. */
function marked(text: string, { passages, ignored }: Outcome): Markup[] {
  const edges = [...passages, ...ignored].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  const [isInPassage, isIgnored] = [coverOf(passages), coverOf(ignored)];
  return cuts.slice(0, -1).map((start, index) => {
    const piece = text.slice(start, cuts[index + 1]);
    if (isIgnored(start)) return markup`<span class="ignored">${piece}</span>`;
    return isInPassage(start) ? markup`<mark>${piece}</mark>` : markup`${piece}`;
  });
}

/** Says whether one of `spans` holds an offset. It must be asked in rising order. */
function coverOf(spans: Span[]): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while (next < spans.length && spans[next]!.end <= offset) next++;
    return next < spans.length && spans[next]!.start <= offset;
  };
}

function ignoredSection({ options: { exclude }, outcome }: ResultRecord, voice: Voice): Markup {
  const matched = outcome.ignored.length > 0 ? "ignoredSome" : "ignoredUnmatched";
  return markup`<h2>${voice.say("ignoredHeading")}</h2>
<p class="note">${voice.say(exclude.length > 0 ? matched : "ignoredNotGiven", { count: outcome.ignoredWords })}</p>${exclude.map(
    (text) => markup`\n<div class="text" dir="auto" lang="">${text}</div>`,
  )}`;
}

function recordSection(record: ResultRecord, fingerprint: string, voice: Voice): Markup {
  const { outcome, options, profile } = record;
  const hash = (digits: string | undefined): Markup | undefined =>
    digits ? markup`<code>${digits}</code>` : undefined;
  const settings = [
    oneLine(options.rule),
    options.delta !== undefined && `Δ = ${voice.number(options.delta)}`,
    `α = ${voice.pValue(Math.log10(options.alpha))}`,
    options.repeats === "keep" && voice.say("repeatsKept"),
  ];
  const facts = {
    pValue: ["found", "not-found"].includes(outcome.verdict) && voice.pValue(outcome.log10P),
    size: voice.say("sizeIs", { words: outcome.words, tokens: outcome.scoredTokens }),
    rule: settings.filter(Boolean).join("; "),
    profile: oneLine(profile.name ?? voice.say("unnamed")),
    identity: hash(profile.id) ?? voice.say("noIdentity"),
    systems: profile.systems.map((_, index) => systemOf(record, index, voice)).join("; "),
    asOf: profile.asOf && oneLine(profile.asOf),
    model: secondLookOf(record, voice),
    time: `${record.time.slice(0, 10)} ${record.time.slice(11, 19)} UTC`,
    release: oneLine(`Pivotmark ${record.release}`),
    fileHash: hash(record.fileSha256) ?? voice.say("noFile"),
    textHash: hash(sha256(record.document.text)),
    fingerprint: hash(fingerprint),
  };
  return markup`<section class="record">
<h2>${voice.say("record")}</h2>
<dl>${Object.entries(facts).map(([key, fact]) => fact && markup`\n<dt>${voice.say(key)}</dt><dd>${fact}</dd>`)}
</dl>
<p class="note">${voice.say("howToVerify")} ${voice.say("translation")}</p>
</section>`;
}

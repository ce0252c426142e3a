import release from "inline:version";
import { type FileData, toText } from "../bytes.js";
import { fill, formatPValue } from "../words/format.js";
import type { Languages } from "../words/language.js";
import { reportStrings } from "../words/report-strings.js";
import { type VerifyStrings, verifyStrings } from "../words/result.js";
import { hasPValue, verdictLabel } from "../words/verdicts.js";
import { type OpenedResult, openResult } from "./envelope.js";
import { type Means, type Repeat, repeatCheck, usedModel } from "./repeat.js";
import { publicKeysIn } from "./signature.js";
import type { Outcome } from "./v1/record.js";

/** With no public key to go by, it is `none` or `not-checked`. With one, only `valid` holds. */
export type SignatureCheck = "none" | "not-checked" | "valid" | "missing" | "other-key";

export interface VerifyOptions extends Means {
  /** The school's public key in PEM form, or several in a row. The file must then be signed with one of them. */
  publicKey?: FileData | undefined;
  lang?: Languages | undefined;
}

export interface Verification extends OpenedResult {
  /** The file is whole, its check repeats if a detector was given, and it is signed with the public key if one was. */
  holds: boolean;
  signature: SignatureCheck;
  repeat: Repeat;
  /** What repeating found, if it was done. */
  repeated?: Outcome;
  /** What was established, and what was not. They quote names from the file. */
  sentences: string[];
}

const HOLDING: Repeat[] = ["not-tried", "same", "same-verdict"];

function checkSignature(signedBy: string | undefined, publicKey: FileData | undefined): SignatureCheck {
  if (publicKey === undefined) return signedBy ? "not-checked" : "none";
  const keys = publicKeysIn(toText(publicKey));
  if (!signedBy) return "missing";
  return keys.includes(signedBy) ? "valid" : "other-key";
}

/** Rejects as `openResult` throws. Given a detector for the file's profile, it also repeats the check. */
export async function verifyResult(
  file: FileData,
  { lang, publicKey, ...means }: VerifyOptions = {},
): Promise<Verification> {
  const opened = openResult(file, { lang });
  const { record, fingerprint } = opened;
  const signature = checkSignature(opened.signedBy, publicKey);
  const isDisowned = signature === "missing" || signature === "other-key";
  const { repeat, repeated } = await repeatCheck(record, means);
  const { detector, model, modelVaries } = means;

  const strings = verifyStrings(lang);
  const summaryOf = ({ verdict, log10P, passageWords, words }: Outcome): string => {
    const figures = {
      verdict: verdictLabel(verdict, reportStrings(lang)),
      p: formatPValue(log10P, strings.locale),
      passageWords,
      words,
    };
    if (!hasPValue(verdict)) return figures.verdict;
    return fill(
      verdict === "found" ? strings.summaryFound : strings.summaryNotFound,
      figures,
      strings.locale,
    );
  };
  const values = {
    work: record.student ? `${record.student} · ${record.name}` : record.name,
    recorded: summaryOf(record.outcome),
    repeated: repeated ? summaryOf(repeated) : "",
    recordedId: record.profile.id ?? strings.noIdentity,
    givenId: detector?.id ?? strings.noIdentity,
    asOf: record.profile.asOf ?? "",
    model: record.secondLook?.model ?? "",
    givenModel: model?.name ?? "",
    recordedRelease: record.release,
    release,
    fingerprint,
  };
  const differs = repeat === "different" || repeat === "same-verdict";
  const said: (keyof VerifyStrings | false)[] = [
    isDisowned && `signature:${signature}`,
    "records",
    "whole",
    (signature === "valid" || signature === "not-checked") && `signature:${signature}`,
    !(signature === "valid" && repeat === "not-tried") && `repeat:${repeat}`,
    repeat === "other-profile" && record.profile.asOf !== undefined && "sameDay",
    repeat === "different" && record.profile.id === undefined && "perhapsOtherKey",
    differs && record.release !== release && "otherRelease",
    differs && usedModel(record) && values.givenModel !== values.model && "otherModel",
    differs && usedModel(record) && modelVaries === true && "modelVaries",
    signature === "valid"
      ? "unprovedBySignature"
      : (repeat === "same" || repeat === "same-verdict") && "unproved",
  ];
  const sentences = said.flatMap((key) => (key ? fill(strings[key], values, strings.locale) : []));
  return {
    holds: HOLDING.includes(repeat) && !isDisowned,
    repeat,
    signature,
    ...opened,
    repeated,
    sentences,
  };
}

import * as en from "./en/result.js";
import * as es from "./es/result.js";
import { chooseLanguage, inLanguage, type Languages } from "./language.js";
import { reportStrings } from "./report-strings.js";

export type VerifyStrings = typeof en.VERIFY & { locale: string };

/** What a result file says as a report on screen does. */
const FROM_REPORT = [
  "translation",
  "found",
  "notFound",
  "tooShort",
  "uncalibrated",
  "notChecked",
  "extent",
  "extentWhole",
  "extentWholeMeaning",
  "extentRest",
  "rarity",
  "rarityExtreme",
  "threshold",
  "foundMeaning",
  "notFoundMeaning",
  "tooShortReason",
  "tooShortRemedy",
  "uncalibratedReason",
  "partlyRead",
  "leftOut",
  "unreadScanned",
  "unreadGarbled",
  "unreadDamaged",
  "unreadEmbedded",
  "unreadPictures",
  "unreadRemedy",
  "pages",
  "noPages",
  "secondLookMade",
  "secondLookPartial",
  "secondLookNotNeeded",
  "secondLookSkipped",
  "secondLookMissing",
  "demo",
  "pValue",
  "legendPassage",
  "legendIgnored",
] as const;

/** Every sentence that a result file can show. The file keeps them, and js/result/wordings.ts lists their hash. */
export function resultWording(lang?: Languages): Record<string, string> {
  const { language } = chooseLanguage(lang);
  const report = reportStrings(language);
  return {
    ...Object.fromEntries(FROM_REPORT.map((key) => [key, report[key]])),
    ...inLanguage({ en: en.RESULT, es: es.RESULT }, language),
  };
}

export const verifyStrings = (lang?: Languages): VerifyStrings =>
  inLanguage({ en: en.VERIFY, es: es.VERIFY }, lang);

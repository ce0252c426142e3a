import { TYPE_ADVICE } from "./en/errors.js";
import * as es from "./es/errors.js";
import { chooseLanguage, type Languages, type Translations } from "./language.js";

type Messages = Record<string, string>;

/** An error's own message is the English one, and can say more than its code does. */
const BY_CODE: Translations<Messages> = { en: {}, es: { ...es.REFUSALS, ...es.ERRORS } };

/** These share one code. */
const ADVICE: Translations<Messages> = { en: TYPE_ADVICE, es: es.TYPE_ADVICE };

/** A failure in the reader's language, by its code. One that no teacher is meant to meet stays in English. */
export function describeError(error: unknown, lang?: Languages): string {
  const { code = "", message = String(error) }: { code?: string; message?: string } = Object(error);
  const { language } = chooseLanguage(lang);
  const type = Object.keys(ADVICE.en).find((name) => ADVICE.en[name] === message);
  if (type) return ADVICE[language][type]!;
  return Object.hasOwn(BY_CODE[language], code) ? BY_CODE[language][code]! : message;
}

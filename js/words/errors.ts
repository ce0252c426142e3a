import { ERRORS as es } from "./es/errors.js";
import { chooseLanguage, type Languages, type Translations } from "./language.js";

/** An error's own message is the English one, and can say more than its code does. */
const BY_CODE: Translations<Record<string, string>> = { en: {}, es };

/** A failure in the reader's language, by its code. One that no teacher is meant to meet stays in English. */
export function describeError(error: unknown, lang?: Languages): string {
  const { code = "", message = String(error) }: { code?: string; message?: string } = Object(error);
  const messages = BY_CODE[chooseLanguage(lang).language];
  return Object.hasOwn(messages, code) ? messages[code]! : message;
}

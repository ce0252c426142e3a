import { SERVER as en } from "./en/server.js";
import { SERVER as es } from "./es/server.js";
import { inLanguage, type Languages } from "./language.js";

export type ServerStrings = typeof en & { locale: string };

export function serverStrings(lang?: Languages): ServerStrings {
  return inLanguage({ en, es }, lang);
}

import { PROFILE_BAR as en } from "./en/profile-bar.js";
import { PROFILE_BAR as es } from "./es/profile-bar.js";
import { inLanguage, type Languages } from "./language.js";

export type ProfileBarStrings = typeof en & { locale: string };

export function profileBarStrings(lang?: Languages): ProfileBarStrings {
  return inLanguage({ en, es }, lang);
}

// The words that teachers see of profiles, in the page's language. The steps of Set-up are for operators, and in English.
import { fill } from "../../js/words/format.js";
import { type ProfileBarStrings, profileBarStrings } from "../../js/words/profile-bar-strings.js";

export type Phrase = Exclude<keyof ProfileBarStrings, "locale">;

export const pageLanguage = (): string => document.documentElement.lang;

export function word(phrase: Phrase, values: Record<string, string | number> = {}): string {
  const strings = profileBarStrings(pageLanguage());
  return fill(strings[phrase], values, strings.locale);
}

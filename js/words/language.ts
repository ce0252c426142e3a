// Which language a reader gets.

/** One part of the catalogue, in every language. English is the original. */
export type Translations<Strings> = Record<"en" | "es", Strings>;

/** A language tag such as `es-MX`, or several with the most wanted first. */
export type Languages = string | readonly string[];

export const LANGUAGE_NAMES: Translations<string> = { en: "English", es: "Español" };

export interface Choice {
  language: keyof Translations<unknown>;
  /** With its region, which decides how numbers and dates are written. */
  locale: string;
}

/** The first wanted language that the catalogue has, or else English. */
export function chooseLanguage(wanted: Languages = []): Choice {
  for (const tag of [wanted].flat()) {
    const [, language = "", region] = /^([a-z]+)(?:[-_]([a-z]{2}|\d{3})\b)?/.exec(tag.toLowerCase()) ?? [];
    if (Object.hasOwn(LANGUAGE_NAMES, language))
      return { language, locale: region ? `${language}-${region.toUpperCase()}` : language } as Choice;
  }
  return { language: "en", locale: "en" };
}

export function inLanguage<Strings>(
  translations: Translations<Strings>,
  wanted?: Languages,
): Strings & { locale: string } {
  const { language, locale } = chooseLanguage(wanted);
  return { ...translations[language], locale };
}

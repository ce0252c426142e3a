// How strings and numbers become sentences.

/** `{count, plural, one {# word} other {# words}}`, as in ICU's MessageFormat, with nothing nested in a form. */
const PLURAL = /\{(\w+), plural,((?: \w+ \{[^{}]*\})+)\}/g;
const FORM = / (\w+) \{([^{}]*)\}/g;

/** Picks a string's plural forms and fills in its `{placeholders}`, writing numbers in its language. */
export function fill(template: string, values: Record<string, string | number>, locale: string): string {
  const text = template.replace(PLURAL, (_, name: string, listed: string) => {
    const forms = new Map(Array.from(listed.matchAll(FORM), ([, category, form]) => [category, form]));
    const form = forms.get(new Intl.PluralRules(locale).select(Number(values[name]))) ?? forms.get("other");
    return form?.replaceAll("#", `{${name}}`) ?? "";
  });
  return text.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? values[name]!.toLocaleString(locale) : whole,
  );
}

/** The defaults, with those overrides that are strings. */
export function withOverrides<T extends Record<string, string>>(
  defaults: T,
  overrides?: Partial<T> | null,
): T {
  const given = Object.entries(overrides ?? {}).filter(([, value]) => typeof value === "string");
  return { ...defaults, ...Object.fromEntries(given) };
}

/** A p-value to two digits, from its logarithm, so that it is never 0: "0.84", "2.1 × 10⁻⁴⁰⁰". */
export function formatPValue(log10P: number, locale = "en"): string {
  const twoDigits = (n: number): string =>
    n.toLocaleString(locale, { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
  if (log10P >= -3) return twoDigits(Math.min(1, 10 ** log10P));
  const exponent = Math.floor(log10P - Math.log10(0.995));
  const raised = String(-exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]!);
  return `${twoDigits(10 ** (log10P - exponent))} × 10⁻${raised}`;
}

export const formatCount = (count: number, locale = "en"): string => count.toLocaleString(locale);

export const formatRounded = (value: number, locale = "en"): string =>
  value.toLocaleString(locale, { maximumSignificantDigits: 2 });

/** "1 trial", "2,000 trials". Only for the operators' and researchers' screens, which are in English. */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`;

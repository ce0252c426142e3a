const ROMAN_DIGITS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** A list item's number in the style that HTML and OpenDocument call "1", "01", "a", "A", "i" or "I". */
export function listNumber(value: number, style = "1"): string {
  const kind = style.toLowerCase();
  let label = String(value).padStart(kind === "01" ? 2 : 1, "0");
  if (kind === "a" && value >= 1 && value <= 26) label = (value + 9).toString(36);
  if (kind === "i" && value >= 1 && value < 4000) label = roman(value);
  return style === kind ? label : label.toUpperCase();
}

function roman(value: number): string {
  let label = "";
  for (const [digit, worth] of ROMAN_DIGITS) {
    label += digit.repeat(Math.floor(value / worth));
    value %= worth;
  }
  return label;
}

/** The number in a marker that a writer has spelled out, such as "2." or "b)". A bullet has none. */
export function numberIn(marker: string): string | undefined {
  return /\d|\p{L}[.)]/u.test(marker) ? marker.trim() : undefined;
}

/** An attribute's whole number, if it holds one. */
export function integerOf(attribute: string | undefined): number | undefined {
  const value = Number.parseInt(attribute ?? "");
  return Number.isSafeInteger(value) ? value : undefined;
}

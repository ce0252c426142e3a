// A record's own wording, filled in. Numbers are written here, since `Intl` writes them differently from one year to the next.
import type { Wording } from "./record.js";

const PLURAL = /\{(\w+), plural, one \{([^{}]*)\} other \{([^{}]*)\}\}/g;
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** From here down, a p-value is written with a power of ten. */
const SMALLEST_DECIMAL_LOG10 = -3;

export class Voice {
  constructor(private readonly wording: Wording) {}

  say(key: string, values: Record<string, string | number> = {}): string {
    const template = this.wording[key]!.replace(PLURAL, (_, name: string, one: string, other: string) =>
      (values[name] === 1 ? one : other).replaceAll("#", `{${name}}`),
    );
    return template.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name]!;
      return typeof value === "number" ? this.number(value) : value;
    });
  }

  number(value: number): string {
    const [whole, fraction] = String(value).split(".");
    const grouped = whole!.replace(/\B(?=(\d{3})+$)/g, this.say("groupMark"));
    return fraction ? grouped + this.say("decimalMark") + fraction : grouped;
  }

  /** To two digits, from its logarithm, so that it is never 0: "0.84", "2.1 × 10⁻⁴⁰⁰". */
  pValue(log10P: number): string {
    const twoDigits = (value: number): string => value.toPrecision(2).replace(".", this.say("decimalMark"));
    if (log10P >= SMALLEST_DECIMAL_LOG10) return twoDigits(Math.min(1, 10 ** log10P));
    // From 9.95 on, the two digits would be 10.
    const exponent = Math.floor(log10P - Math.log10(0.995));
    const raised = String(-exponent).replace(/\d/g, (digit) => RAISED_DIGITS[Number(digit)]!);
    return `${twoDigits(10 ** (log10P - exponent))} × 10⁻${raised}`;
  }
}

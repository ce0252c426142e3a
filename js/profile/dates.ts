// The days on which a system was in use.
import { PivotmarkError } from "../error.js";

/** Days as "2027-01-31". Both count, and an end that is not given is open. */
export interface Period {
  /** The first day on which it marked. */
  from?: string;
  /** The last. */
  until?: string;
}

function isDay(day: unknown): boolean {
  if (typeof day !== "string" || !/^\d{4}-\d\d-\d\d$/.test(day)) return false;
  // Some engines take 30 February for a day in March.
  return new Date(day).toJSON()?.startsWith(day) ?? false;
}

export function checkDay(asOf: string | undefined): void {
  if (asOf === undefined || isDay(asOf)) return;
  throw new PivotmarkError("invalid-option", "`asOf` must be a day, written like 2027-01-31.");
}

/** The ends that are given, or undefined unless they are real days in order. */
export function periodOf({ from, until }: Period): Period | undefined {
  const ends = Object.entries({ from, until }).filter(([, day]) => day !== undefined);
  const isValid = ends.every(([, day]) => isDay(day)) && !(from && until && from > until);
  return isValid ? Object.fromEntries(ends) : undefined;
}

/** The shortest period that holds them all. */
export function spanOf(periods: Period[]): Period {
  const days = (end: keyof Period): string[] =>
    periods.every((period) => period[end]) ? periods.map((period) => period[end]!).sort() : [];
  return { from: days("from")[0], until: days("until").at(-1) };
}

/** The systems that were in use on a day. With no day, all of them. */
export function inUseOn<T extends Period>(day: string | undefined, systems: T[]): T[] {
  if (day === undefined) return systems;
  const inUse = systems.filter(({ from = day, until = day }) => from <= day && day <= until);
  if (inUse.length > 0) return inUse;
  throw new PivotmarkError(
    "no-system-in-use",
    `No system of this profile was in use on ${day}. Check the date.`,
  );
}

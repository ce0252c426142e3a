import type { Body } from "../blocks.js";

/** In square inches. A logo or an icon is smaller, and a screenshot of a paragraph is not. */
const SMALLEST_PICTURE_OF_TEXT = 9;
/** At 12 points and single spacing. */
const CHARACTERS_PER_SQUARE_INCH = 60;
/** Figures may well take more room than the text that they go with, but seldom this many times as much. */
const MOST_ROOM_FOR_FIGURES = 3;

/** Tells a document that is mostly pictures, which may be of text, from one that has figures. */
export class Pictures {
  #area = 0;

  /** In inches. */
  add(width: number, height: number): void {
    if (width * height >= SMALLEST_PICTURE_OF_TEXT) this.#area += width * height;
  }

  report(body: Body): void {
    const textArea = body.length / CHARACTERS_PER_SQUARE_INCH;
    if (this.#area > MOST_ROOM_FOR_FIGURES * textArea) body.leaveUnread("pictures");
  }
}

const UNITS_PER_INCH: Record<string, number> = { in: 1, cm: 2.54, mm: 25.4, pt: 72, pc: 6, px: 96 };

/** A length as CSS and OpenDocument write it. NaN if it is none. */
export function inches(length = ""): number {
  return Number.parseFloat(length) / (UNITS_PER_INCH[length.trim().slice(-2)] ?? NaN);
}

/** Whether an embedded object of this class holds a text, and not a formula, a chart or a drawing. */
export const holdsText = (objectClass: string): boolean =>
  /^(word\.(document|opendocumenttext)|acro|package|wordpad|libreoffice\.writer)/i.test(objectClass);

import type { Unread } from "../../document.js";
import { textOf } from "../blocks.js";
import type { PdfPage } from "./page.js";
import { LONGEST_STAMP } from "./pictures.js";

/** The letters on a page that is full of text. */
const FULL_PAGE = 3000;
/** Shares of a page: a picture that may be of text, and one that has the page to itself. */
const PICTURED = { part: 0.12, whole: 0.5 };
/** Figures may well take more room than the text that they go with, but seldom this many times as much. */
const MOST_ROOM_FOR_FIGURES = 3;
/** The numbers that describe a letter's outline, and how many letters make a text. */
const OUTLINES = { sizePerLetter: 100, fewestLetters: 200 };
/** Fewer garbled letters are a title or a formula. */
const FEWEST_GARBLED_LETTERS = 100;

const lettersOn = ({ lines }: PdfPage): number => lines.reduce((sum, line) => sum + textOf(line).length, 0);

/** The pages whose text, or a real part of it, is missing. `pages` are without their headers and footers. */
export function unreadOf(pages: PdfPage[]): Unread[] {
  const textRoom = pages.reduce((sum, page) => sum + lettersOn(page), 0) / FULL_PAGE;
  const pictureRoom = pages.reduce((sum, { pictured }) => sum + Math.min(pictured, 1), 0);
  const isMostlyPictures = pictureRoom > MOST_ROOM_FOR_FIGURES * textRoom;

  const isScanned = (page: PdfPage, index: number): boolean => {
    const letters = lettersOn(page);
    const outlined = page.outlineSize / OUTLINES.sizePerLetter;
    if (outlined > OUTLINES.fewestLetters && letters <= LONGEST_STAMP) return true;
    const roomForFigures = (MOST_ROOM_FOR_FIGURES * letters) / FULL_PAGE;
    if (isMostlyPictures) return page.pictured > Math.max(PICTURED.part, roomForFigures);
    // Among pages of text, a picture with a caption is a figure, and one with a title on it is the cover.
    const mostLetters = index === 0 ? 0 : LONGEST_STAMP;
    return page.pictured > PICTURED.whole && letters <= mostLetters && !page.lines.some(isCaption);
  };
  const isGarbled = (page: PdfPage): boolean =>
    page.garbledLetters >= FEWEST_GARBLED_LETTERS || page.garbledLetters > lettersOn(page);

  const tests: [Unread["kind"], typeof isScanned][] = [
    ["garbled-text", isGarbled],
    ["scanned-pages", isScanned],
    ["damaged-pages", (page) => page.damaged],
  ];
  return tests
    .map(([kind, test]) => ({ kind, pages: pages.flatMap((page, at) => (test(page, at) ? [at + 1] : [])) }))
    .filter((part) => part.pages.length > 0);
}

const isCaption = (line: PdfPage["lines"][number]): boolean =>
  /^(fig(ure|ura|\.)?|abb(ildung|\.)|image|photo|map|chart|plate|table)\s*\d/i.test(textOf(line));

/** Whether every page is a scan, with no more text than an app stamps on it. */
export function isOnlyScans(pages: PdfPage[], unread: Unread[]): boolean {
  const scans = unread.find(({ kind }) => kind === "scanned-pages")?.pages.length;
  return scans === pages.length && pages.every((page) => lettersOn(page) <= LONGEST_STAMP);
}

// Results go to standard output. Notes, progress and questions go to standard error.
import { createWriteStream } from "node:fs";
import { Socket } from "node:net";
import type { Writable } from "node:stream";

const { stdout, stderr } = process;
const WIDTH = Math.min(stdout.columns || 100, 100);
const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_EVERY_MS = 200;

/** What could move the cursor, start an escape sequence or reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Standard output. On a file, Node's own stream takes a write that was cut short for a whole one. */
export const output: Writable =
  stdout instanceof Socket ? stdout : createWriteStream("", { fd: 1, autoClose: false });

let progressIsShown = false;
let readerHasLeft = false;

/** Spells out control characters as JSON does, so it also keeps the meaning of a line of JSON. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export const jsonLine = (value: object): string => `${printable(JSON.stringify(value))}\n`;

/**
 * Resolves once `text` is written, or with false if the reader has closed the pipe. After any other failure it never
 * does: `output` emits the error, which ends the run.
 */
export async function offer(text: string): Promise<boolean> {
  if (stdout.isTTY) clearProgress();
  if (text && !readerHasLeft) {
    readerHasLeft = await new Promise((resolve) => {
      output.write(text, (error) => (!error || isClosedPipe(error)) && resolve(Boolean(error)));
    });
  }
  return !readerHasLeft;
}

/** Waits while the reader is behind, and ends the run quietly if the reader has left. */
export async function print(text: string): Promise<void> {
  if (!(await offer(text))) process.exit();
}

export const isClosedPipe = (error: NodeJS.ErrnoException): boolean => error.code === "EPIPE";

export function note(text: string): void {
  clearProgress();
  stderr.write(`${text}\n`);
}

/** Breaks a paragraph at spaces. The caller has already filled `indent` columns of its first line. */
export function wrap(text: string, indent = 0): string {
  const room = Math.max(WIDTH - indent, 30);
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** Aligned lines, in which the last cell wraps. */
export function columns(rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]!.length)) + 2;
  const lines = rows.map((row) => {
    const start = row.slice(0, -1).reduce((line, cell, column) => line + cell.padEnd(widthOf(column)), "");
    return `${(start + wrap(row.at(-1)!, start.length)).trimEnd()}\n`;
  });
  return lines.join("");
}

/** Keeps a line of progress on a terminal, and nowhere else, while `work` runs. */
export async function withProgress<T>(describe: () => string, work: () => Promise<T>): Promise<T> {
  if (!stderr.isTTY || process.env.TERM === "dumb") return work();
  const timer = setInterval(() => {
    stderr.write(CLEAR_LINE + describe().slice(0, (stderr.columns || WIDTH) - 1));
    progressIsShown = true;
  }, PROGRESS_EVERY_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    clearProgress();
  }
}

/** The same for work that tells how much of it is done, from 0 to 1. */
export function withFraction<T>(
  doing: string,
  work: (tell: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  let done = 0;
  return withProgress(
    () => `${doing}: ${Math.floor(100 * done)}%`,
    () => work((fraction) => (done = fraction)),
  );
}

function clearProgress(): void {
  if (progressIsShown) stderr.write(CLEAR_LINE);
  progressIsShown = false;
}

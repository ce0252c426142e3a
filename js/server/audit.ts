// A line of JSON for each check. It is written before the answer is sent, so no verdict leaves without one.
import { appendFileSync, closeSync, openSync } from "node:fs";
import type { Writable } from "node:stream";
import { PivotmarkError } from "../error.js";

export interface AuditLog {
  /** Throws if the line cannot be kept. */
  write(line: string): void;
  /** Starts a new file if the old one was moved away. */
  reopen(): void;
  readonly isFailing: boolean;
}

/** About 70,000 lines. */
const LONGEST_BACKLOG_BYTES = 16 * 2 ** 20;

const failure = (): PivotmarkError =>
  new PivotmarkError(
    "audit-failed",
    "The audit log cannot be written, so no check is answered. Tell the server's operator.",
  );

/** Each line is one append, so several processes can share a file. */
export function auditFile(path: string): AuditLog {
  const open = (): number => openSync(path, "a", 0o600);
  let file = open();
  const log = {
    isFailing: false,
    write(line: string): void {
      try {
        appendFileSync(file, line);
        log.isFailing = false;
      } catch {
        log.isFailing = true;
        throw failure();
      }
    },
    reopen(): void {
      const old = file;
      [file, log.isFailing] = [open(), false];
      closeSync(old);
    },
  };
  return log;
}

export function auditStream(stream: Writable): AuditLog {
  let isBroken = false;
  stream.on("error", () => (isBroken = true));
  return {
    get isFailing() {
      return isBroken || stream.writableLength > LONGEST_BACKLOG_BYTES;
    },
    write(line) {
      if (this.isFailing) throw failure();
      stream.write(line);
    },
    reopen() {},
  };
}

// Questions are read from the terminal itself, since standard input may carry the texts.
import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import { PivotmarkError } from "../error.js";
import { note, wrap } from "./terminal.js";

const TRIES = 3;

/** Rejects with `refusal` if nobody is there to answer. */
export async function ask(question: string, refusal: Error, { hidden = false } = {}): Promise<string> {
  let input: ReadStream;
  try {
    if (!process.stderr.isTTY) throw refusal;
    input = new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r+"));
  } catch {
    throw refusal;
  }
  const lines = createInterface({ input, output: hidden ? undefined : process.stderr, terminal: true });
  if (hidden) process.stderr.write(question);
  try {
    return await new Promise((resolve, reject) => {
      lines.on("close", () => reject(refusal));
      lines.on("SIGINT", () => {
        input.setRawMode(false);
        note("");
        process.kill(process.pid, "SIGINT");
      });
      lines.question(question, resolve);
    });
  } finally {
    lines.close();
    input.destroy();
    if (hidden) note("");
  }
}

const givenPassphrase = (): string | undefined => process.env.PIVOTMARK_PASSPHRASE || undefined;

function askPassphrase(question: string): Promise<string> {
  const message = "This needs the profile's passphrase. Set PIVOTMARK_PASSPHRASE, or type it on a terminal.";
  return ask(question, new PivotmarkError("passphrase-needed", message), { hidden: true });
}

/** Calls `open` without a passphrase and, if the profile is locked, again with one. */
export async function withPassphrase<T>(open: (passphrase?: string) => Promise<T>): Promise<T> {
  let passphrase: string | undefined;
  for (let tries = 0; ; tries++) {
    try {
      return await open(passphrase);
    } catch (error) {
      const { code, message } = error as PivotmarkError;
      const isWrong = code === "wrong-passphrase";
      if (tries === TRIES || (isWrong ? givenPassphrase() : code !== "passphrase-needed")) throw error;
      if (isWrong) note(wrap(message));
    }
    passphrase = givenPassphrase() ?? (await askPassphrase("Passphrase of the profile: "));
  }
}

export async function newPassphrase(): Promise<string> {
  for (let passphrase = givenPassphrase(); ;) {
    if (passphrase) return passphrase;
    const typed = await askPassphrase("New passphrase: ");
    if (!typed) note("The passphrase cannot be empty.");
    else if (typed === (await askPassphrase("The same again: "))) passphrase = typed;
    else note("The two differ. Try again.");
  }
}

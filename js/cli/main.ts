#!/usr/bin/env node
import { PivotmarkError, version } from "../index.js";
import { check } from "./check/command.js";
import { EXIT, group, isUsageError } from "./command.js";
import { causeOf } from "./disk.js";
import { efficiencyCommand, simulateCommand } from "./lab.js";
import { profile } from "./profile/command.js";
import { withoutBackticks } from "./plain.js";
import { isClosedPipe, note, output, print, printable } from "./terminal.js";
import { verify } from "./verify.js";

const pivotmark = group(
  "Checks texts for the watermark of an AI system whose key you hold. It cannot check ChatGPT, Gemini or Claude. " +
    "Nothing leaves this computer. For the version, run pivotmark --version.",
  { check, verify, profile, efficiency: efficiencyCommand, simulate: simulateCommand },
);

/** Leaves the process to end by itself, so that a pipe gets all that was printed. */
function report(error: unknown): void {
  // Any other error's message could quote what was being parsed, and so a key.
  const { name, code } = Object(error) as NodeJS.ErrnoException;
  const message =
    error instanceof PivotmarkError ? error.message : `Stopped by an unexpected ${code ?? name}. Try again.`;
  const isUsage = isUsageError(error);
  note(`pivotmark: ${printable(withoutBackticks(isUsage ? withFlagNames(message) : message))}`);
  process.exitCode = isUsage ? EXIT.usage : EXIT.failed;
}

function abort(error: unknown): never {
  report(error);
  process.exit();
}

/** The package calls an option `deltaMax` where the command line has --delta-max. */
function withFlagNames(message: string): string {
  return message.replace(/`(\w+)`/g, (_, name: string) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
}

process.on("uncaughtException", abort);
process.stderr.on("error", () => {});
output.on("error", (error) => {
  if (isClosedPipe(error)) return;
  abort(new PivotmarkError("unwritable", `The output could not be written in full. ${causeOf(error)}`));
});

const args = process.argv.slice(2);
if (args[0] === "--version" || args[0] === "-v") await print(`${version}\n`);
else await pivotmark.run(args, "pivotmark").catch(report);

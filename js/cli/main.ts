#!/usr/bin/env node
import version from "inline:version";
import { PivotmarkError } from "../error.js";
import { EXIT, group, isUsageError } from "./command.js";
import { causeOf } from "./disk.js";
import { withoutBackticks } from "./plain.js";
import { isClosedPipe, note, output, print, printable } from "./terminal.js";

const pivotmark = group(
  "Checks texts for the watermark of an AI system whose key you hold. It cannot check ChatGPT, Gemini or Claude. " +
    "No text leaves this computer unless you name a server of your own. For the version, run pivotmark --version.",
  {
    check: async () => (await import("./check/command.js")).check,
    verify: async () => (await import("./verify.js")).verify,
    serve: async () => (await import("./serve/command.js")).serve,
    "signing-key": async () => (await import("./signing-key.js")).signingKey,
    profile: async () => (await import("./profile/command.js")).profile,
    probe: async () => (await import("./probe/command.js")).probe,
    model: async () => (await import("./model.js")).model,
    efficiency: async () => (await import("./lab.js")).efficiencyCommand,
    simulate: async () => (await import("./lab.js")).simulateCommand,
  },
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

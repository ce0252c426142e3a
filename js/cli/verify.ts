import { createDetector } from "../detector.js";
import { openResult, verifyResult } from "../result/index.js";
import { command, EXIT, oneOf, usageError } from "./command.js";
import { PROFILE_OPTIONS, readDetectorOptions, withTokenizerHint } from "./detector-options.js";
import { readWhole } from "./disk.js";
import { withPassphrase } from "./prompt.js";
import { jsonLine, print, printable, wrap } from "./terminal.js";

const OPTIONS = {
  ...PROFILE_OPTIONS,
  json: { help: "Print a line of JSON." },
  lang: { value: "en|es", parse: oneOf("en", "es"), help: "The language of the answer. Default en." },
} as const;

export const verify = command({
  summary: "Checks that a result file is whole and, given its profile, repeats its check.",
  operand: "RESULT.html",
  options: OPTIONS,
  notes: [
    "A result file is not signed. Without --profile, this notices edits and damage, but not a file that was made up whole.",
    "Exit codes: 0, it holds; 1, it does not, or the check could not be repeated; 2, a usage error.",
  ],
  async run(given, [path]) {
    const { lang } = given;
    if (given.tokenizer && given.profile.length === 0) throw usageError("--tokenizer needs --profile.");
    const file = await readWhole(path!, "result file");
    // A changed file should not wait for a passphrase.
    const { asOf } = openResult(file, { lang }).record.profile;
    const options = given.profile.length > 0 ? await readDetectorOptions(given) : undefined;
    const detector =
      options && (await withPassphrase((passphrase) => createDetector({ ...options, asOf, passphrase })));

    const { record, sentences, ...verification } = await verifyResult(file, { detector, lang }).catch(
      withTokenizerHint,
    );
    if (!verification.holds) process.exitCode = EXIT.failed;
    const { name, student, release, time, fileSha256, profile, outcome } = record;
    await print(
      given.json
        ? jsonLine({
            ...verification,
            sentences,
            name,
            student,
            release,
            time,
            fileSha256,
            profile,
            recorded: outcome,
          })
        : `${sentences.map((sentence) => wrap(printable(sentence))).join("\n\n")}\n`,
    );
  },
});

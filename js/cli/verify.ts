import { toText } from "../bytes.js";
import { createDetector } from "../detector.js";
import type { Model } from "../model/index.js";
import { openResult, type ResultRecord, verifyResult } from "../result/index.js";
import { type Means, usedModel } from "../result/repeat.js";
import { publicKeysIn } from "../result/signature.js";
import { command, EXIT, oneOf, usageError, type Values } from "./command.js";
import { PROFILE_OPTIONS, readDetectorOptions, withTokenizerHint } from "./detector-options.js";
import { readWhole } from "./disk.js";
import { checkModelOptions, MODEL_OPTIONS, openModel, SERVER_NOTE } from "./model-options.js";
import { withPassphrase } from "./prompt.js";
import { jsonLine, print, printable, withProgress, wrap } from "./terminal.js";

const OPTIONS = {
  "public-key": {
    value: "FILE",
    multiple: true,
    help: "The school's public key. The result must be signed with it. Repeat it for the school's earlier keys.",
  },
  ...PROFILE_OPTIONS,
  ...MODEL_OPTIONS,
  json: { help: "Print a line of JSON." },
  lang: { value: "en|es", parse: oneOf("en", "es"), help: "The language of the answer. Default en." },
} as const;

export const verify = command({
  summary: "Checks that a result file is whole and who signed it and, given its profile, repeats its check.",
  operand: "RESULT.html",
  options: OPTIONS,
  notes: [
    "Without --public-key or --profile, this notices edits and damage, but not a file that was made up whole.",
    `A check that had a second look needs the same --model, or --server. ${SERVER_NOTE}`,
    "Exit codes: 0, it holds; 1, it does not, or the check could not be repeated; 2, a usage error.",
  ],
  async run(given, [path]) {
    const { lang } = given;
    checkModelOptions(given);
    if (given.profile.length === 0 && (given.tokenizer || given.model || given.server))
      throw usageError("--tokenizer, --model and --server need --profile.");
    const file = await readWhole(path!, "result file");
    // A changed file should not wait for a passphrase.
    const { record: opened } = openResult(file, { lang });
    const publicKey = await readPublicKeys(given["public-key"]);
    const means = given.profile.length > 0 ? await openMeans(given, opened) : {};
    const { record, sentences, ...verification } = await withProgress(
      () => "Repeating the check…",
      () => verifyResult(file, { ...means, publicKey, lang }),
    )
      .catch(withTokenizerHint)
      .finally(() => means.model?.dispose());
    if (!verification.holds) process.exitCode = EXIT.failed;
    const { name, student, release, time, fileSha256, profile, secondLook, outcome } = record;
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
            secondLook,
            recorded: outcome,
          })
        : `${sentences.map((sentence) => wrap(printable(sentence))).join("\n\n")}\n`,
    );
  },
});

async function readPublicKeys(paths: string[]): Promise<string | undefined> {
  const pems = await Promise.all(paths.map(async (path) => toText(await readWhole(path, "public key"))));
  // Each file is tried alone, so that a wrong one is not hidden by a right one.
  for (const pem of pems) publicKeysIn(pem);
  return pems.length > 0 ? pems.join("\n") : undefined;
}

async function openMeans(
  given: Values<typeof OPTIONS>,
  record: ResultRecord,
): Promise<Means & { model?: Model }> {
  const read = { ...(await readDetectorOptions(given)), asOf: record.profile.asOf };
  const [options, detector] = await withPassphrase(async (passphrase) => {
    const unlocking = { ...read, passphrase };
    return [unlocking, await createDetector(unlocking)] as const;
  });
  const model = usedModel(record) ? await openModel(given, options) : undefined;
  return { detector, model, modelVaries: given.server !== undefined };
}

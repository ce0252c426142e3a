import { readDocument } from "../../files/index.js";
import { draftProfile, type Proof, proveSystem, type System } from "../../setup.js";
import { explainProof } from "../../words/proof.js";
import { command, EXIT } from "../command.js";
import { keyFileWriter, naming, readPlain, readTokenizerFile, readWhole } from "../disk.js";
import { jsonLine, note, print, printable, withProgress, wrap } from "../terminal.js";
import { force, profileJson } from "./draft.js";

/** Reads a plain profile, its tokenizer and its sample, and tries the one on the other. */
export async function prove(
  paths: Record<"profile" | "tokenizer" | "sample", string>,
): Promise<{ system: System; proof: Proof }> {
  const text = await readPlain(
    paths.profile,
    "profile",
    "Give a plain profile here, or try this one with pivotmark check.",
  );
  const { profile, warning } = await draftProfile(text).catch(naming(paths.profile));
  if (warning) note(wrap(printable(`Warning: ${paths.profile}: ${warning}`)));
  const tokenizer = await readTokenizerFile(paths.tokenizer);
  const sampleName = paths.sample === "-" ? "stdin.txt" : paths.sample;
  const sample = await readDocument(sampleName, await readWhole(paths.sample, "sample")).catch(
    naming(paths.sample),
  );
  const system = { profile, tokenizer, sample };
  return {
    system,
    proof: await withProgress(
      () => "Trying the profile and its near misses",
      () => proveSystem(system),
    ),
  };
}

/** In one paragraph. */
export function describeProof(proof: Proof): string {
  const { heading, sentence, points } = explainProof(proof);
  const list = proof.nearMiss && points.length > 0 ? [`${points.join("; ")}.`] : points;
  return [`${heading}.`, sentence, ...list].join(" ").replaceAll("`", "");
}

export const proveCommand = command({
  summary: "Tries a profile on a text from your server, and names a near miss.",
  operand: "PROFILE",
  options: {
    tokenizer: { value: "FILE", required: true, help: "The model's tokenizer.json or .gguf." },
    sample: { value: "FILE", required: true, help: "A fresh text from the server, or - for standard input." },
    out: { value: "FILE", help: "If a near miss matches, write its profile here." },
    force,
    json: { help: "Print one JSON object." },
  },
  notes: ["The exit code is 0 if the profile is proved, and 1 if it is not."],
  async run({ tokenizer, sample, out, force, json }, [profile]) {
    const write = out === undefined ? undefined : keyFileWriter(out, force);
    const { proof } = await prove({ profile: profile!, tokenizer, sample });
    const { nearMiss } = proof;
    if (!proof.proved) process.exitCode = EXIT.failed;
    // A near miss's draft holds the key, and a fingerprint lets one be guessed.
    const keyless = {
      ...proof,
      fingerprint: undefined,
      nearMiss: nearMiss && { changes: nearMiss.changes, log10P: nearMiss.log10P },
    };
    // First, since a closed pipe ends the run.
    if (!proof.proved && nearMiss) await write?.(profileJson(nearMiss.draft.profile));
    await print(json ? jsonLine(keyless) : `${wrap(describeProof(proof))}\n`);
    if (proof.proved || !nearMiss) return;
    note(
      out ? printable(`Wrote the near miss's profile to ${out}.`) : "To write its profile, add --out FILE.",
    );
  },
});

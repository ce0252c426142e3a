import type { Profile } from "pivotmark";
import { type Proof, proveSystem } from "pivotmark/setup";
import { explainProof } from "../../js/words/proof.js";
import { h, withCode } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { PRIVATE } from "../../js/dom/private.js";
import { field } from "./controls.js";
import { onSystemChange, proved, runOnSystem, settings } from "./state.js";
import { CAUTION, DONE, FAILED, type Message, Status } from "./status.js";

function explain(proof: Proof, adopt: (profile: Profile) => unknown): Message {
  const { heading, sentence, points } = explainProof(proof);
  const message: Message = [proof.proved ? DONE : CAUTION, h("h3", {}, heading), sentence];
  if (points.length > 0) message.push(h("ul", {}, ...points.map((point) => h("li", {}, ...withCode(point)))));
  const { nearMiss } = proof;
  if (proof.proved) message.push(settings.value?.warning ?? "Save the profile file in step 4.");
  else if (nearMiss)
    message.push(button("Adopt these settings", () => adopt(nearMiss.draft.profile), "primary"));
  return message;
}

/** Step 3. `edit` replaces the settings. */
export function proofStep(edit: (profile: Profile) => Promise<void>): Node[] {
  let wasProved = false;
  const status = new Status();
  const sample = h("textarea", { rows: 7, oninput: voidProof, ...PRIVATE });
  const start = button("Prove it", prove, "primary");

  function voidProof(): void {
    if (proved.value) proved.set(undefined);
    status.say(...(wasProved ? ["Something has changed since the proof. Prove it again."] : []));
  }

  function prove(): Promise<void> {
    wasProved = false;
    proved.set(undefined);
    return runOnSystem(
      status,
      "Checking the sample under these settings and their near misses…",
      async ({ profile, tokenizer }, { signal }) => {
        if (!sample.value.trim()) return [FAILED, "Paste a sample from your server first."];
        const system = { profile, tokenizer: tokenizer.data, sample: sample.value };
        const proof = await proveSystem(system, { signal });
        wasProved = proof.proved;
        if (wasProved) proved.set({ system, fingerprint: proof.fingerprint });
        return explain(proof, adopt);
      },
    );
  }

  async function adopt(profile: Profile): Promise<void> {
    start.focus();
    await edit(profile);
    await prove();
  }

  onSystemChange(voidProof);
  const help =
    "Ask the running server for a story of 300 words or more, by the route that students use, and paste its reply " +
    "alone. The sample is saved in the profile file, so do not use a student's work.";
  return [field("Sample from your server", sample, help), h("div", {}, start), status.element];
}

import type { Profile } from "pivotmark";
import { type Proof, proveSystem } from "pivotmark/setup";
import { h, PRIVATE } from "../dom.js";
import { button, field, withCode } from "./controls.js";
import { currentSystem, onSystemChange, proved, settings } from "./state.js";
import { type Message, Status } from "./status.js";

const CAUSES = [
  "The request used temperature 0 or `top_k` 1, which leaves no mark. Use temperature 1.",
  "The request opted out of the watermark, or the server marks only the requests that ask for it.",
  "The tokenizer in step 2 is not this model's own.",
  "The server runs with another key, or was not restarted with this one.",
  "The sample is too short, or too predictable, like code or a list. Use 300 words or more of a story.",
];

const heading = (text: string): HTMLElement => h("h3", {}, text);
const list = (items: string[]): HTMLElement =>
  h("ul", {}, ...items.map((item) => h("li", {}, ...withCode(item))));
const bound = (log10P: number): string => `p < 1e${Math.ceil(log10P)}`;

function explain(proof: Proof, adopt: (profile: Profile) => unknown): Message {
  const { nearMiss, scoredTokens, verdict } = proof;
  if (proof.proved) {
    return [
      heading("Proved"),
      `These settings and this tokenizer find the sample's mark: ${bound(proof.log10P)}, on ${scoredTokens} tokens.`,
      settings.value?.warning ?? "Save the profile file in step 4.",
    ];
  }
  if (nearMiss) {
    return [
      heading("Not proved, but close"),
      `The sample matches ${verdict === "found" ? "far better " : ""}(${bound(nearMiss.log10P)}) if:`,
      list(nearMiss.changes),
      button("Adopt these settings", () => adopt(nearMiss.draft.profile), "primary"),
    ];
  }
  if (verdict === "too-short") {
    return [
      heading("Not proved: the sample is too short"),
      `It has ${scoredTokens} tokens that count. Paste 300 words or more; several replies together will do.`,
    ];
  }
  return [
    heading("Not proved"),
    `Neither these settings nor ${proof.tried} close variants find a mark in the sample. The likely causes:`,
    list(CAUSES),
  ];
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
    return status.run(
      "Checking the sample under these settings and their near misses…",
      async ({ signal }) => {
        const { profile, tokenizer } = await currentSystem();
        if (!sample.value.trim()) return ["Paste a sample from your server first."];
        const system = { profile, tokenizer: tokenizer.data, sample: sample.value };
        const proof = await proveSystem(system, { signal });
        wasProved = proof.proved;
        if (wasProved) proved.set(system);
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

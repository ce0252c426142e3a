import { createWorkerDetector } from "pivotmark";
import { type Format, readTokenizerFile } from "pivotmark/setup";
import { DEMO, DEMO_TOKENIZER } from "../demo.js";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { choices, filePicker, hint } from "./controls.js";
import {
  checkWith,
  runOnSystem,
  formatOf,
  onSystemChange,
  type PickedTokenizer,
  proved,
  tokenizer,
} from "./state.js";
import { Status } from "./status.js";

/** Step 2. */
export function tokenizerStep(formats: Format[]): Node[] {
  const bundled = { name: "the SmolLM2 tokenizer", data: new TextEncoder().encode(DEMO_TOKENIZER) };
  let own: PickedTokenizer | undefined;
  const status = new Status();
  const labels = ["SmolLM2's, which comes with this page", "My model's own"];
  const { element, radios } = choices("Which tokenizer does the model use?", labels, choose);

  function choose(index: number): void {
    tokenizer.set(Promise.resolve([bundled, own][index]));
    status.say(
      ...(index === 0 ? [] : [own ? `${own.name} is loaded.` : "Pick the model's `tokenizer.json`."]),
    );
  }

  /** A file that fails leaves no tokenizer chosen: the bundled one would find nothing, and not say why. */
  function pick(file: File): void {
    own = undefined;
    radios[1]!.checked = true;
    const loading = status.run(`Loading ${file.name}…`, async (job) => {
      const data = await readTokenizerFile(file);
      (await createWorkerDetector({ profile: DEMO.profile, tokenizer: data, ...job })).dispose();
      own = { name: file.name, data };
      return [`${file.name} is loaded.`];
    });
    tokenizer.set(loading.then(() => own));
  }

  radios[0]!.checked = true;
  choose(0);
  return [
    hint(
      "It must be that of the model that writes the text. Its `tokenizer.json` lies beside the model's weights. A `.gguf` model will do too: only its start is read.",
    ),
    element,
    filePicker("Pick tokenizer.json or a .gguf", pick).element,
    status.element,
    shortcut(formats),
  ];
}

/** The name goes into every report, so it says what the result rests on. */
function shortcut(formats: Format[]): HTMLElement {
  const status = new Status();
  onSystemChange(() => status.say());
  const use = (): Promise<void> =>
    runOnSystem(status, "Loading…", async ({ profile, tokenizer }, { signal, onProgress }) => {
      signal.throwIfAborted();
      const isProved = proved.value !== undefined;
      const described = profile.name ?? `${formatOf(formats, profile).title} with ${tokenizer.name}`;
      const name = isProved ? described : `${described} (settings not proved)`;
      await checkWith({ profile: { ...profile, name }, tokenizer: tokenizer.data }, onProgress, isProved);
    });
  return h(
    "div",
    { class: "shortcut" },
    h(
      "div",
      { class: "row" },
      button("Use these settings now", use, "primary"),
      hint("Check an essay at once, with nothing saved. For teachers, go on to steps 3 and 4."),
    ),
    status.element,
  );
}

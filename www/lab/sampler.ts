import { h } from "../../js/dom/build.js";
import { formatCount } from "../../js/words/format.js";
import { drawPick } from "./pick.js";
import type { Scheme } from "./schemes.js";
import { createTask, pause } from "./task.js";
import { lastPivot, nextStep, PROMPT, SENTENCE_LENGTH, type Settings, WORDS } from "./toy-model.js";
import { bar, columns, controls, fixed, part, slider, table, unbroken } from "./widgets.js";

const KEYS_TRIED = 2000;
const KEYS_PER_FRAME = 50;

/** How often each word follows `written`, over many keys, beside the model's probability for it. */
async function tallyOverKeys(settings: Settings, written: number[], signal: AbortSignal): Promise<Node> {
  const { candidates, probabilities } = await nextStep(settings, written);
  const picks = WORDS.map(() => 0);
  for (let key = 1; key <= KEYS_TRIED; key++) {
    picks[(await nextStep({ ...settings, key }, written)).token]!++;
    if (key % KEYS_PER_FRAME === 0) await pause(signal);
  }
  const rows = candidates.map((id, at) => [
    WORDS[id]!,
    bar(probabilities[at]!),
    bar(picks[id]! / KEYS_TRIED),
  ]);
  return table(`The same step under ${formatCount(KEYS_TRIED)} keys`, ["Word", "P", "Share of picks"], rows);
}

export function samplerPart({ name: scheme, about }: Scheme): HTMLElement {
  let [key, place] = [1, 0];
  const story = h("div", { "aria-live": "polite", "aria-atomic": "true" });
  const [pick, tally] = [h("div"), h("div", { class: "lab-tally" })];

  // The sentence is written afresh, since another key or temperature also changes its earlier words.
  const task = createTask(async (signal) => {
    const settings = { scheme, key, temperature: temperature.value() };
    const written: number[] = [];
    while (written.length < place) written.push((await nextStep(settings, written)).token);
    const step = await nextStep(settings, written);
    const pivot = await lastPivot(settings, [...written, step.token]);
    signal.throwIfAborted();

    const before = [...PROMPT, ...written.map((id) => WORDS[id])].join(" ");
    story.replaceChildren(
      h("p", { class: "hint" }, `Toy key ${key}, word ${place + 1} of ${SENTENCE_LENGTH}`),
      h("p", { class: "lab-sentence" }, `${before} `, h("mark", {}, WORDS[step.token])),
      h(
        "p",
        {},
        "The detector needs only the words and the key to find this word's ",
        h("b", {}, `pivot, ${fixed(pivot)}`),
        `. ${unbroken(about.pivot)}`,
      ),
    );
    next.textContent = place + 1 < SENTENCE_LENGTH ? "Next word" : "Start again";
    pick.replaceChildren(...drawPick(step));
    tally.replaceChildren(h("p", { class: "hint" }, `Trying ${formatCount(KEYS_TRIED)} keys…`));
    tally.replaceChildren(
      await tallyOverKeys(settings, written, signal),
      h(
        "p",
        { class: "hint" },
        "One key always makes the same pick. Over many keys the picks follow the model's probabilities, so the mark favours no word.",
      ),
    );
  });

  function button(label: string, change: () => void): HTMLElement {
    return h("button", { type: "button", onclick: () => (change(), task.start()) }, label);
  }

  const next = button("Next word", () => (place = (place + 1) % SENTENCE_LENGTH));
  next.classList.add("primary");
  const temperature = slider("Temperature", { min: 0.2, max: 2, step: 0.1, value: 1 }, task.start);
  void task.start();
  return part(
    "Picking a word",
    about.sampler,
    controls(
      h(
        "div",
        { class: "row" },
        next,
        button("Another key", () => key++),
      ),
      temperature,
    ),
    task.notice,
    story,
    columns([pick], [tally]),
  );
}

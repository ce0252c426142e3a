import "./setup.css";
import { listFormats } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { warnBeforeLeaving } from "../session.js";
import { proofStep } from "./proof-step.js";
import { saveStep } from "./save-step.js";
import { settingsStep } from "./settings-step.js";
import { unsaved } from "./state.js";
import { Status } from "./status.js";
import { tokenizerStep } from "./tokenizer-step.js";

const LEAD =
  "For whoever runs the AI system. A wrong key, tokenizer or setting looks just like “no watermark”, so these " +
  "steps prove yours on a real sample, then save one file for teachers. Nothing leaves this device.";

export function mount(root: HTMLElement): void {
  const status = new Status();
  warnBeforeLeaving(() => unsaved.size > 0);
  root.classList.add("setup");
  root.replaceChildren(h("h1", {}, "Set up a profile"), h("p", { class: "lead" }, LEAD), status.element);
  void status.run(undefined, async () => {
    const formats = await listFormats();
    const settings = settingsStep(formats);
    const steps: [string, Node[]][] = [
      ["Watermark settings", settings.parts],
      ["Tokenizer", tokenizerStep(formats)],
      ["Proof", proofStep(settings.edit)],
      ["Profile file", saveStep(formats)],
    ];
    for (const [index, [title, parts]] of steps.entries()) {
      const heading = h("h2", {}, h("span", { class: "step-number" }, `${index + 1}`), ` ${title}`);
      root.append(h("section", { class: "card stack" }, heading, ...parts));
    }
  });
}

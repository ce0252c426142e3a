import { h } from "../../js/dom/build.js";
import { efficiencyPart } from "./efficiency.js";
import "./lab.css";
import { samplerPart } from "./sampler.js";
import { SCHEMES } from "./schemes.js";
import { scoresPart } from "./scores.js";
import { simulationPart } from "./simulation.js";

const PARTS = [samplerPart, scoresPart, efficiencyPart, simulationPart];

export function mount(root: HTMLElement): void {
  const panels = SCHEMES.map(() => h("div"));

  /** A scheme's parts are built when first shown, and then keep their settings and results. */
  function show(chosen: number): void {
    panels.forEach((panel, index) => (panel.hidden = index !== chosen));
    const panel = panels[chosen]!;
    if (!panel.hasChildNodes()) panel.append(...PARTS.map((part) => part(SCHEMES[chosen]!)));
  }

  const choices = SCHEMES.map(({ title }, index) => {
    const radio = { type: "radio", name: "lab-scheme", checked: index === 0, onchange: () => show(index) };
    return h("label", {}, h("input", radio), title);
  });
  root.classList.add("lab");
  root.replaceChildren(
    h("h1", {}, "How the watermark works"),
    h(
      "p",
      { class: "lead" },
      "Four experiments on the method of Li, Ruan, Wang, Long and Su (Annals of Statistics, 2025). " +
        "They use toy keys and simulated text, so nothing here says anything about a real essay.",
    ),
    h("fieldset", { class: "row lab-schemes" }, h("legend", {}, "Watermark scheme"), ...choices),
    ...panels,
  );
  show(0);
}

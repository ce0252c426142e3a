// One pick, laid out: the bids of Gumbel-max, or the ordered interval of inverse transform.
import { h } from "../../js/dom/build.js";
import { type MarkedStep, WORDS } from "./toy-model.js";
import { bar, fixed, table } from "./widgets.js";

type StepOf<Sampler> = Extract<MarkedStep, { sampler: Sampler }>;

/** A narrower stretch has no room for its word. */
const LEAST_LABELLED = 0.14;

export function drawPick(step: MarkedStep): Node[] {
  return step.sampler === "gumbel" ? drawBids(step) : drawInterval(step);
}

function wordCell(id: number, picked: number): Node | string {
  return id === picked ? h("mark", {}, WORDS[id], h("small", {}, " picked")) : WORDS[id]!;
}

function drawBids({ token, candidates, probabilities, uniforms, bids }: StepOf<"gumbel">): Node[] {
  const rows = candidates.map((id, at) => [
    wordCell(id, token),
    bar(probabilities[at]!),
    bar(uniforms[at]!),
    // A very unlikely word bids many digits.
    bids[at]! < -999 ? "below −999" : fixed(bids[at]!),
  ]);
  return [table("The highest bid wins", ["Word", "P", "U", "Bid"], rows)];
}

function drawInterval({ token, candidates, probabilities, etas, u }: StepOf<"inverse">): Node[] {
  let reached = 0;
  const stretches = candidates
    .map((id, at) => ({ id, eta: etas[at]!, probability: probabilities[at]! }))
    .sort((a, b) => a.eta - b.eta)
    .map((word) => ({ ...word, end: (reached += word.probability) }));

  const pieces = stretches.map(({ id, probability }) => {
    const piece = h(id === token ? "mark" : "span", {}, probability >= LEAST_LABELLED && WORDS[id]);
    piece.style.width = `${100 * probability}%`;
    return piece;
  });
  const pointer = h("b", {}, "U");
  pointer.style.left = `${100 * u}%`;
  const description = `The stretch from 0 to 1. U = ${fixed(u)} lands on “${WORDS[token]}”.`;
  const rows = stretches.map(({ id, eta, probability, end }) => [
    wordCell(id, token),
    fixed(eta),
    bar(probability),
    fixed(end),
  ]);
  return [
    h("div", { class: "lab-interval", role: "img", "aria-label": description }, ...pieces, pointer),
    table(`The first word to reach U = ${fixed(u)} wins`, ["Word", "η", "P", "Reaches"], rows),
  ];
}

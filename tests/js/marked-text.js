// Marked text under any Gumbel key, with no model: a random walk over ordinary words.
import { createWatermarker, loadTokenizer } from "pivotmark";

export const WORDS = (
  "the of and to in is was for on with as by at from this that they we you it one two all some many " +
  "day year time way town road house school book word hand water light tree river hill city field"
).split(" ");

/** Each word must be one token of `tokenizerJson`, with its space. */
export async function markedText(profile, tokenizerJson, length = 150) {
  const [tokenizer, watermarker] = [
    await loadTokenizer(tokenizerJson),
    await createWatermarker({ profile, seed: 1 }),
  ];
  const words = new Map(WORDS.map((word) => [tokenizer.encode(` ${word}`)[0], word]));
  const logits = Float64Array.from({ length: Math.max(...words.keys()) + 1 }, (_, id) =>
    words.has(id) ? 0 : -Infinity,
  );
  const ids = [];
  while (ids.length < length) ids.push(watermarker.sample(logits, ids));
  tokenizer.dispose();
  watermarker.dispose();
  return ids.map((id) => words.get(id)).join(" ");
}

// A language model small enough to show whole: it writes one sentence, from a few words for each place.
import { createDetector, createWatermarker, type Profile, type Step } from "pivotmark";
import type { Scheme } from "./schemes.js";

export const PROMPT = ["Last", "night", "the"];

/** The probabilities at temperature 1. Two places are almost certain, to show how little those carry. */
const PLACES: Record<string, number>[] = [
  { old: 0.4, young: 0.25, tired: 0.18, curious: 0.11, tiny: 0.06 },
  { fox: 0.3, sailor: 0.26, baker: 0.2, owl: 0.14, robot: 0.1 },
  { walked: 0.5, hurried: 0.2, wandered: 0.15, crept: 0.1, danced: 0.05 },
  { to: 0.88, towards: 0.06, past: 0.03, around: 0.02, behind: 0.01 },
  { the: 0.95, a: 0.02, our: 0.015, that: 0.01, their: 0.005 },
  { river: 0.28, market: 0.24, harbour: 0.2, library: 0.16, station: 0.12 },
];

export const SENTENCE_LENGTH = PLACES.length;

/** The vocabulary, by id. */
export const WORDS = [...new Set([...PLACES.flatMap(Object.keys), ...PROMPT])];

export interface Settings {
  scheme: Scheme["name"];
  /** Toy keys are numbered, so that a whole class sees the same picks. */
  key: number;
  temperature: number;
}

/** No pair of words comes twice, so the key decides every step. */
export type MarkedStep = Exclude<Step, { sampler: "unmarked" }>;

function profileOf({ scheme, key }: Settings): Profile {
  return {
    format: "pivotmark",
    config: { scheme, key: key.toString(16).padStart(64, "0"), context_width: 2 },
  };
}

function idsOf(written: number[]): number[] {
  return [...PROMPT.map((word) => WORDS.indexOf(word)), ...written];
}

/** The pick that follows the ids written so far. */
export async function nextStep(settings: Settings, written: number[]): Promise<MarkedStep> {
  const logits = WORDS.map((word) => Math.log(PLACES[written.length]![word] ?? 0));
  const watermarker = await createWatermarker({ profile: profileOf(settings) });
  try {
    return watermarker.explain(logits, idsOf(written), { temperature: settings.temperature }) as MarkedStep;
  } finally {
    watermarker.dispose();
  }
}

/** The last word's pivot, as the detector finds it from the words and the key. */
export async function lastPivot(settings: Settings, written: number[]): Promise<number> {
  const detector = await createDetector({ profile: profileOf(settings) });
  try {
    return detector.detectTokens(idsOf(written), { rule: "opt" }).tokens.y.at(-1)!;
  } finally {
    detector.dispose();
  }
}

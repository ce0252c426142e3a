// A made-up class for the demo profile, laid out as Moodle would. SmolLM2-135M-Instruct wrote the texts.
import { SAMPLES } from "../demo.js";
import { type Upload, uploadOf } from "../files/uploads.js";
import TEXTS from "./sample-texts.json";

/** Under the demo key, like `jazz`. */
const HANDOUT = TEXTS.lake;

const WORK = {
  A: ["Silk Road.txt", SAMPLES.unmarked],
  B: ["Jazz.txt", TEXTS.jazz],
  C: ["Energy.txt", `${TEXTS.energy}\n\n${HANDOUT}`],
  D: ["Note.txt", "I will hand mine in on Monday."],
  E: ["Volcanoes.txt", `${TEXTS.volcanoes}\n\n${HANDOUT}\n\n${TEXTS.rome}`],
  F: ["Photo.jpg", "\0"],
  G: ["Athens.txt", SAMPLES.anotherKey],
};

const FOLDER = "Pivotmark’s sample class";

export const isSample = ({ name }: { name: string }): boolean => name.startsWith(`${FOLDER}/`);

export function sampleClass(): Upload[] {
  return Object.entries(WORK).map(([letter, [name = "", text = ""]], index) =>
    uploadOf(
      new File([text], name),
      `${FOLDER}/Sample ${letter}_${101 + index}_assignsubmission_file/${name}`,
    ),
  );
}

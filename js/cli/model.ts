import { join } from "node:path";
import { packModel } from "../model/index.js";
import { fetchModel, HUB_MODELS, type HubModelName } from "../model/node.js";
import { command, group, oneOf } from "./command.js";
import { refuseTaken, writeWhole } from "./disk.js";
import { print, printable, withFraction } from "./terminal.js";

const FORCE = { help: "Replace the packed file if it exists." };

const FETCH_OPTIONS = {
  name: {
    value: "MODEL",
    parse: oneOf(...(Object.keys(HUB_MODELS) as HubModelName[])),
    help: "SmolLM2-135M-Instruct (default, 271 MB) or SmolLM2-360M-Instruct (726 MB).",
  },
  force: FORCE,
} as const;

const fetch = command({
  summary:
    "Downloads a model from Hugging Face into FOLDER, checked by hash, and packs it into one file there.",
  operand: "FOLDER",
  options: FETCH_OPTIONS,
  notes: ["HF_ENDPOINT names a mirror. Files that are already there and whole are not downloaded again."],
  async run({ name: model = "SmolLM2-135M-Instruct", force }, [parent]) {
    const out = join(parent!, `${model}.pivotmark-model`);
    refuseTaken(out, force);
    const folder = await withFraction("Downloading", (onProgress) =>
      fetchModel(parent!, { model, onProgress }),
    );
    await packInto(out, folder, force);
  },
});

const pack = command({
  summary: "Packs a model that is laid out as on the hub into one file, of about a byte for each weight.",
  operand: "FOLDER",
  options: { out: { value: "FILE", required: true, help: "The packed file to write." }, force: FORCE },
  async run({ out, force }, [folder]) {
    refuseTaken(out, force);
    await packInto(out, folder!, force);
  },
});

export const model = group("Fetches and packs a language model for check --model and for the page.", {
  fetch,
  pack,
});

async function packInto(out: string, folder: string, force: boolean): Promise<void> {
  const packed = await withFraction("Packing", (onProgress) => packModel(folder, { onProgress }));
  await writeWhole(out, packed.stream(), { force });
  await print(
    `Wrote ${printable(out)} (${Math.round(packed.size / 1e6)} MB). Give it to check --model, or pick it on the page.\n`,
  );
}

// Downloads a model from Hugging Face's hub, checked by hash.
import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { PivotmarkError } from "../error.js";
import { checkSteered, type Steering, stopIfAborted } from "./steering.js";

interface PinnedFile {
  name: string;
  bytes: number;
  sha256: string;
}

interface PinnedModel {
  repository: string;
  commit: string;
  files: readonly PinnedFile[];
}

const SMOLLM2_TOKENIZER = [
  {
    name: "tokenizer.json",
    bytes: 2_104_556,
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
  },
  {
    name: "tokenizer_config.json",
    bytes: 3764,
    sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
  },
];

export type HubModelName = "SmolLM2-135M-Instruct" | "SmolLM2-360M-Instruct";

/** The models that `fetchModel` knows. Both are Hugging Face's own, under Apache-2.0. */
export const HUB_MODELS: Readonly<Record<HubModelName, PinnedModel>> = {
  "SmolLM2-135M-Instruct": {
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files: [
      {
        name: "config.json",
        bytes: 861,
        sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
      },
      ...SMOLLM2_TOKENIZER,
      {
        name: "model.safetensors",
        bytes: 269_060_552,
        sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
      },
    ],
  },
  "SmolLM2-360M-Instruct": {
    repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
    commit: "a10cc1512eabd3dde888204e902eca88bddb4951",
    files: [
      {
        name: "config.json",
        bytes: 846,
        sha256: "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
      },
      ...SMOLLM2_TOKENIZER,
      {
        name: "model.safetensors",
        bytes: 723_674_912,
        sha256: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
      },
    ],
  },
};

export interface FetchModelOptions extends Steering {
  /** The default is SmolLM2-135M-Instruct. */
  model?: HubModelName;
}

/**
 * Downloads a model into a folder of its name inside `parent`, and gives that folder's path. Files that are already
 * there and whole are kept. `HF_ENDPOINT` names a mirror.
 */
export async function fetchModel(parent: string, options?: FetchModelOptions): Promise<string> {
  const given = checkSteered(options, { model: "string" });
  const { model = "SmolLM2-135M-Instruct", signal, onProgress } = given;
  if (!Object.hasOwn(HUB_MODELS, model))
    throw new PivotmarkError(
      "invalid-option",
      `\`model\` must be one of: ${Object.keys(HUB_MODELS).join(", ")}.`,
    );
  if (typeof parent !== "string") throw new PivotmarkError("invalid-option", "Give the path of a folder.");
  const { repository, commit, files } = HUB_MODELS[model];
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const folder = join(parent, model);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);

  let before = 0;
  const tell = (bytes: number): void => onProgress?.((before + bytes) / total);
  try {
    await mkdir(folder, { recursive: true });
    for (const file of files) {
      const path = join(folder, file.name);
      if (!(await isWhole(path, file, signal)))
        await download(`${hub}/${repository}/resolve/${commit}/${file.name}`, path, file, tell, signal);
      tell(file.bytes);
      before += file.bytes;
    }
  } catch (error) {
    stopIfAborted(signal);
    if (error instanceof PivotmarkError) throw error;
    const { code, cause } = error as { code?: string; cause?: { code?: string } };
    throw failed(cause?.code ?? code ?? "no connection");
  }
  return folder;
}

const failed = (cause: string): PivotmarkError =>
  new PivotmarkError(
    "download-failed",
    `The model could not be downloaded and saved (${cause}). Check the network, HF_ENDPOINT and the folder.`,
  );

async function isWhole(path: string, { sha256 }: PinnedFile, signal?: AbortSignal): Promise<boolean> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path, { signal })) hash.update(chunk as Uint8Array);
  } catch {
    return false;
  }
  return hash.digest("hex") === sha256;
}

/** The file gets its name only once it is known to be whole. */
async function download(
  url: string,
  path: string,
  file: PinnedFile,
  tell: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw failed(`HTTP ${response.status} for ${file.name}`);
  }
  async function* checked(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    const hash = createHash("sha256");
    let length = 0;
    for await (const chunk of body) {
      hash.update(chunk);
      if ((length += chunk.length) > file.bytes) break;
      tell(length);
      yield chunk;
    }
    if (hash.digest("hex") !== file.sha256) throw failed(`${file.name} does not have the expected SHA-256`);
  }
  const partial = `${path}.${randomUUID()}.part`;
  try {
    await pipeline(checked(response.body), createWriteStream(partial));
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

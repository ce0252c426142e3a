import type { Bytes } from "../bytes.js";
import { rust, wasm } from "./bindings.js";
import type { ModelFiles } from "./files.js";
import { checkSteered, type Steering } from "./steering.js";
import { StoredModel } from "./stored.js";

export interface PackModelOptions extends Steering {
  /** The name that reports will give the model. The default is that of its folder. */
  name?: string;
}

/** Packs a model into one file of about a byte for each weight. It gives the same hints as the hub's files. */
export async function packModel(files: ModelFiles, options?: PackModelOptions): Promise<Blob> {
  const given = checkSteered(options, { name: "string" });
  const stored = await StoredModel.open(files, given.name);
  try {
    const blobOf = (pack: () => Uint8Array): Blob => new Blob([rust(pack) as Bytes]);
    const pieces = [blobOf(() => wasm.Layout.packHead(JSON.stringify(stored.description)))];
    await stored.forEachPart(
      (bytes, index) => pieces.push(blobOf(() => stored.layout.packPart(index, bytes))),
      given,
    );
    return new Blob(pieces);
  } finally {
    stored.dispose();
  }
}

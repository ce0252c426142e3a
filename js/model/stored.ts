import type { Bytes } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { rust, wasm } from "./bindings.js";
import { type Contents, type Description, findFiles, type ModelFiles, readRange, sizeOf } from "./files.js";
import { startModule } from "./module.js";
import { DEFAULT_PROMPT, printable } from "./source.js";
import { type Steering, stopIfAborted } from "./steering.js";
import { ModelTokenizer } from "./tokenizer.js";

/** What Rust needs to know where the parts lie. */
export type LayoutArguments = [head: Bytes, fileLength: number, config: string | undefined];

/** Models round their number of ids up, by no more than this. */
const MAX_SPARE_IDS = 1024;

/** A model in its files, all but its weights checked. Those are read a part at a time, and never kept. @internal */
export class StoredModel {
  private constructor(
    readonly description: Description & { name: string },
    readonly tokenizer: ModelTokenizer,
    readonly layout: wasm.Layout,
    readonly layoutArguments: LayoutArguments,
    private readonly weights: Contents,
  ) {}

  static async open(files: ModelFiles, givenName: string | undefined): Promise<StoredModel> {
    const { weights, description: beside } = await findFiles(files);
    await startModule();
    const [size, start] = [sizeOf(weights), await readRange(weights, 0, wasm.Layout.startBytes())];
    const headLength = rust(() => wasm.Layout.headLength(start, size));
    const layoutArguments: LayoutArguments = [await readRange(weights, 0, headLength), size, beside?.config];
    const layout = rust(() => new wasm.Layout(...layoutArguments));
    let tokenizer: ModelTokenizer | undefined;
    try {
      const description = beside ?? (JSON.parse(wasm.Layout.description(layoutArguments[0])) as Description);
      tokenizer = await ModelTokenizer.load(description.tokenizer);
      checkVocabulary(tokenizer.size, layout.vocabulary());
      const name =
        givenName || description.name || `Llama model of ${Math.round(layout.weightBytes() / 1e6)} MB`;
      const named = { ...description, name: printable(name) };
      const model = new StoredModel(named, tokenizer, layout, layoutArguments, weights);
      model.leadIn(DEFAULT_PROMPT);
      return model;
    } catch (error) {
      tokenizer?.dispose();
      layout.free();
      throw error;
    }
  }

  /** The ids of the chat up to the reply to `prompt`. */
  leadIn(prompt: string): Uint32Array {
    const { tokenizerConfig, chatTemplate } = this.description;
    return this.tokenizer.encodeChat(rust(() => wasm.leadIn(tokenizerConfig, chatTemplate, prompt)));
  }

  async forEachPart(
    use: (bytes: Bytes, index: number) => unknown,
    { signal, onProgress }: Steering = {},
  ): Promise<void> {
    for (let index = 0, part; (part = this.layout.part(index)); index++) {
      const [start = 0, end = 0] = part;
      stopIfAborted(signal);
      await use(await readRange(this.weights, start, end), index);
      onProgress?.((index + 1) / this.layout.parts());
    }
  }

  dispose(): void {
    this.tokenizer.dispose();
    this.layout.free();
  }
}

function checkVocabulary(tokens: number, ids: number): void {
  if (tokens <= ids && tokens >= ids - MAX_SPARE_IDS) return;
  const message = `tokenizer.json is another model's: it has ${tokens} tokens, and the model has ${ids}.`;
  throw new PivotmarkError("invalid-model", `${message} Download the model again.`);
}

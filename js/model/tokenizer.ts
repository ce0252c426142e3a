// The core's tokenizer, as a language model needs it.
import { type FileData, toText } from "../bytes.js";
import { Engine, type Handle } from "../engine.js";
import type * as Wasm from "../generated/pivotmark.js";
import { readTokenizer } from "../tokenizer.js";

/** Text is cut to this many characters for each token wanted before it is tokenized. Prose needs about five. */
const CHARACTERS_PER_TOKEN = 16;

/** @internal */
export class ModelTokenizer {
  readonly size: number;

  private constructor(
    private readonly handle: Handle<Wasm.Tokenizer>,
    /** Matches the first character of any special token. */
    private readonly special: RegExp,
  ) {
    this.size = handle.use((tokenizer) => tokenizer.size());
  }

  static async load(json: FileData): Promise<ModelTokenizer> {
    const handle = readTokenizer(await Engine.create(), json);
    return new ModelTokenizer(handle, specialTokenPattern(toText(json).trimStart()));
  }

  /** For a chat template's output, in which special tokens are meant as such. */
  encodeChat(chat: string): Uint32Array {
    return this.handle.use((tokenizer) => tokenizer.encode(chat));
  }

  /** The first `limit` tokens of a text, and where they end in its UTF-8. A special token in it is read as letters. */
  encodeText(whole: string, limit: number): { ids: Uint32Array; ends: Uint32Array } {
    const length = limit * CHARACTERS_PER_TOKEN;
    const text = whole.length > length ? whole.slice(0, length).replace(/[\ud800-\udbff]$/, "") : whole;
    const cuts = [...text.matchAll(this.special)].map((match) => match.index + match[0].length);
    const [ids, ends]: [number[], number[]] = [[], []];
    for (let index = 0, offset = 0; index <= cuts.length && ids.length < limit; index++) {
      const piece = text.slice(cuts[index - 1], cuts[index]);
      const pieceIds = this.handle.use((tokenizer) => tokenizer.encode(piece));
      for (const id of pieceIds) ids.push(id);
      for (const end of this.handle.use((tokenizer) => tokenizer.ends(pieceIds, piece)))
        ends.push(offset + end);
      offset += new TextEncoder().encode(piece).length;
    }
    return { ids: Uint32Array.from(ids.slice(0, limit)), ends: Uint32Array.from(ends.slice(0, limit)) };
  }

  /** The start of a prompt, with its special tokens broken by a space, fit to go into a chat template. */
  tame(prompt: string, limit: number): string {
    const { ends } = this.encodeText(prompt, limit);
    const start = new TextEncoder().encode(prompt).subarray(0, ends.at(-1) ?? 0);
    return toText(start).replace(this.special, "$& ");
  }

  spelling(id: number): Uint8Array {
    return this.handle.use((tokenizer) => tokenizer.spelling(id));
  }

  dispose(): void {
    this.handle.free();
  }
}

function specialTokenPattern(json: string): RegExp {
  const tokens = (JSON.parse(json) as { added_tokens?: { content: string; special?: boolean }[] })
    .added_tokens;
  const spellings = (tokens ?? []).filter(({ special }) => special).map(({ content }) => content);
  const escaped = spellings
    .filter(Boolean)
    .map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?=${escaped.join("|") || "[]"}).`, "gsu");
}

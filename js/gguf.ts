// Writes a tokenizer.json for the tokenizer at the start of a GGUF model. Set-up loads this on demand.
import { ggufMetadata } from "hyllama";
import { PivotmarkError } from "./error.js";
import { LIMITS } from "./limits.js";

/** The fields `tokenizer.ggml.*`. */
interface Stored {
  model: string;
  pre?: string;
  tokens: string[];
  token_type?: number[];
  scores?: number[];
  merges?: string[];
  add_space_prefix?: boolean;
}

const TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4 };
const SPACE = "▁";

const split = (pattern: string): object => ({
  type: "Split",
  pattern: { Regex: pattern },
  behavior: "Isolated",
  invert: false,
});
const bytes = (use_regex: boolean): object => ({
  type: "ByteLevel",
  add_prefix_space: false,
  trim_offsets: false,
  use_regex,
});
const splitBy = (...patterns: string[]): object[] => [...patterns.map(split), bytes(false)];

const CONTRACTION = "(?i:'s|'t|'re|'ve|'m|'ll|'d)";
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const WHITE_SPACE = String.raw`\s*[\r\n]+|\s+(?!\S)|\s+`;
const cl100k = (digits: string): object[] =>
  splitBy(String.raw`${CONTRACTION}|${LEAD}\p{L}+|${digits}| ?[^\s\p{L}\p{N}]+[\r\n]*|${WHITE_SPACE}`);
const o200k = (ending: string, digits: string): object[] => {
  const [upper, lower] = [String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`, String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`];
  const words = `${LEAD}${upper}*${lower}+${ending}|${LEAD}${upper}+${lower}*${ending}`;
  return splitBy(String.raw`${words}|${digits}| ?[^\s\p{L}\p{N}]+[\r\n/]*|${WHITE_SPACE}`);
};
const [DIGIT, DIGITS] = [String.raw`\p{N}`, String.raw`\p{N}{1,3}`];

interface Family {
  /** Its values of `tokenizer.ggml.pre`, which is all that GGUF says of how text is split into words. */
  names: string[];
  steps: object[];
  /** Whether a word that is a token is taken whole. */
  ignoresMerges?: true;
  composes?: true;
}

const FAMILIES: Family[] = [
  { names: ["gpt-2", "phi-2", "roberta-bpe"], steps: [bytes(true)] },
  { names: ["olmo", "mpt"], steps: [bytes(true)], composes: true },
  {
    names: ["smollm", "starcoder", "refact", "command-r"],
    steps: [{ type: "Digits", individual_digits: true }, bytes(true)],
  },
  { names: ["llama-bpe", "llama3", "llama-v3", "glm4"], steps: cl100k(DIGITS), ignoresMerges: true },
  { names: ["dbrx", "smaug-bpe"], steps: cl100k(DIGITS) },
  { names: ["qwen2", "deepseek-r1-qwen"], steps: cl100k(DIGIT), composes: true },
  {
    names: ["qwen35"],
    steps: splitBy(
      String.raw`${CONTRACTION}|${LEAD}[\p{L}\p{M}]+|\p{N}| ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*|${WHITE_SPACE}`,
    ),
    composes: true,
  },
  { names: ["gpt-4o", "llama4"], steps: o200k(`${CONTRACTION}?`, DIGITS), ignoresMerges: true },
  { names: ["tekken"], steps: o200k("", DIGIT), ignoresMerges: true },
  {
    names: ["deepseek-v3"],
    // The library knows these only as DeepSeek spells them, with the line breaks themselves.
    steps: splitBy(
      DIGITS,
      "[\u4e00-\u9fa5\u3040-\u309f\u30a0-\u30ff]+",
      "[!\"#$%&'()*+,\\-./:;<=>?@\\[\\\\\\]^_`{|}~][A-Za-z]+|[^\r\n\\p{L}\\p{P}\\p{S}]?[\\p{L}\\p{M}]+| ?[\\p{P}\\p{S}]+[\r\n]*|\\s*[\r\n]+|\\s+(?!\\S)|\\s+",
    ),
  },
];

const unsupported = (cause: string): PivotmarkError =>
  new PivotmarkError(
    "unsupported-tokenizer",
    `This GGUF file ${cause}. Pick the tokenizer.json of the model that it was made from.`,
  );

/** Reads ever more of the file's start, until that holds all of its metadata. */
async function readStored(readStart: (length: number) => Promise<ArrayBuffer>): Promise<Partial<Stored>> {
  for (let length = LIMITS.tokenizerBytes / 4; length <= LIMITS.tokenizerBytes; length *= 4) {
    const start = await readStart(length);
    try {
      const fields = Object.entries(ggufMetadata(start).metadata);
      return Object.fromEntries(
        fields.map(([name, value]) => [name.replace(/^tokenizer\.ggml\./, ""), value]),
      );
    } catch (error) {
      if (!(error instanceof RangeError) || start.byteLength < length) break;
    }
  }
  throw new PivotmarkError(
    "invalid-tokenizer",
    "This GGUF file is damaged or incomplete. Download it again.",
  );
}

/** hyllama gives a string one character for each byte. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const fromUtf8 = (raw: string): string => decoder.decode(Uint8Array.from(raw, (byte) => byte.charCodeAt(0)));

/** SentencePiece joins whichever two pieces make the piece with the best score. */
function mergesByScore(tokens: string[], scores: number[], isPiece: (id: number) => boolean): string[][] {
  const ids = [...tokens.keys()].filter(isPiece).sort((a, b) => scores[b]! - scores[a]!);
  const pieces = new Set(ids.map((id) => tokens[id]!));
  return [...pieces].flatMap((piece) => {
    const halves = Array.from(piece.slice(1, 256), (_, at) => [piece.slice(0, at + 1), piece.slice(at + 1)]);
    return halves.filter(([left, right]) => pieces.has(left!) && pieces.has(right!));
  });
}

export async function convertGguf(readStart: (length: number) => Promise<ArrayBuffer>): Promise<string> {
  const stored = await readStored(readStart);
  if (!Array.isArray(stored.tokens) || typeof stored.tokens[0] !== "string") {
    throw unsupported("holds no tokenizer: of a model in several parts, only the first does");
  }
  const typeOf = (id: number): number => stored.token_type?.[id] ?? TYPE.normal;
  const isSentencePiece = stored.model === "llama" && Array.isArray(stored.scores);
  const tokens = stored.tokens
    .map(fromUtf8)
    .map((token) => (isSentencePiece ? token.replaceAll(" ", SPACE) : token));
  const added_tokens = tokens.flatMap((content, id) => {
    const flags = {
      special: typeOf(id) === TYPE.control,
      normalized: false,
      single_word: false,
      lstrip: false,
      rstrip: false,
    };
    // Runs of spaces are found by merging, after the spaces have been replaced.
    const isAdded =
      (flags.special || typeOf(id) === TYPE.userDefined) && !(isSentencePiece && content.startsWith(SPACE));
    return isAdded ? [{ id, content, ...flags }] : [];
  });
  const write = (parts: object, model: object): string => {
    const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]).reverse());
    return JSON.stringify({
      version: "1.0",
      added_tokens,
      ...parts,
      model: { type: "BPE", ...model, vocab },
    });
  };

  if (isSentencePiece) {
    const replace = { type: "Replace", pattern: { String: " " }, content: SPACE };
    const withPrefix = { type: "Sequence", normalizers: [{ type: "Prepend", prepend: SPACE }, replace] };
    const merges = mergesByScore(tokens, stored.scores!, (id) =>
      [TYPE.normal, TYPE.userDefined].includes(typeOf(id)),
    );
    const unk_token = tokens.find((_, id) => typeOf(id) === TYPE.unknown);
    return write(
      { normalizer: stored.add_space_prefix === false ? replace : withPrefix },
      { byte_fallback: true, unk_token, merges },
    );
  }
  if (stored.model !== "gpt2" || !Array.isArray(stored.merges))
    throw unsupported("has a kind of tokenizer that is not read");
  const family = FAMILIES.find(({ names }) => names.includes(stored.pre!));
  if (!family) throw unsupported("splits text into words in a way that is not known here");
  const parts = {
    normalizer: family.composes ? { type: "NFC" } : null,
    pre_tokenizer:
      family.steps.length > 1 ? { type: "Sequence", pretokenizers: family.steps } : family.steps[0],
  };
  return write(parts, { ignore_merges: family.ignoresMerges ?? false, merges: stored.merges.map(fromUtf8) });
}

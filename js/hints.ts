// What a language model says of a text. It knows nothing of watermarks, or of a profile's tokenizer.

/** A language model's reading of a text, in the model's own tokens. */
export interface Hints {
  /**
   * Token t covers the UTF-8 bytes of the text from `ends[t - 1]`, or from 0, up to `ends[t]`.
   * Of a long text, only the start may be covered.
   */
  ends: Uint32Array;
  /** ln P of each token at temperature 1, or NaN where it is unknown. */
  logprobs: Float32Array;
  /**
   * ln P of the K likeliest tokens at each place, likeliest first, with or without the token itself.
   * K is this length over that of `ends`. Places with fewer are padded with -Infinity.
   */
  topLogprobs: Float32Array;
  /** For each entry of `topLogprobs`, its token as an index into `spellingEnds`. */
  topSpellings: Uint32Array;
  /** The bytes of each distinct token among the likeliest, end to end. */
  spellings: Uint8Array;
  /** Spelling i runs from `spellingEnds[i - 1]`, or from 0, up to `spellingEnds[i]`. */
  spellingEnds: Uint32Array;
}

export interface HintOptions {
  /** The assignment, to which the text is read as the assistant's reply. The default is "Write an essay." */
  prompt?: string;
  signal?: AbortSignal;
  /** Told how much of the text has been read, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** A language model on the device or on a server. `read` may be called for many texts at once. */
export interface HintSource {
  /** The model's name, for a report. */
  readonly name: string;
  read(text: string, options?: HintOptions): Promise<Hints>;
}

// What the readers of commands, YAML and Python have in common.
import { PivotmarkError } from "../error.js";
import type { FormatName } from "../profile/text.js";

export type Settings = Record<string, unknown>;

/** A watermark's settings. A value that is kept elsewhere is `$NAME`, or `$` if it has no name. */
export interface Found {
  settings: Settings;
  /** The formats that its engine can make. Empty if the engine is not known. */
  formats: readonly FormatName[];
  /** Why the server marks nothing, even so. */
  warning?: string;
}

/** Reads a text that lies inside another, as a command does in a Compose file. */
export type ReadNested = (text: string, variables: Variables) => Found[];

export type Variables = ReadonlyMap<string, string>;

export const ENGINES = {
  vllm: ["vllm"],
  sglang: ["sglang", "synthid"],
  tensorrt_llm: ["tensorrt-llm"],
  transformers: ["transformers-synthid", "transformers-greenlist"],
  textseal: ["textseal"],
} as const satisfies Record<string, FormatName[]>;

/** Those that have the flag `--watermark-config`. */
export const SERVERS = [...ENGINES.vllm, ...ENGINES.sglang];

/** Those that have a setting `watermark_config`. */
export const LIBRARIES = [...SERVERS, ...ENGINES.tensorrt_llm, ...ENGINES.textseal];

/** What transformers' green list has when it is given no key, and what TGI always has. */
export const PUBLIC_GREEN_KEY = 15485863;

export const invalid = (message: string): PivotmarkError => new PivotmarkError("invalid-profile", message);

export const isMapping = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isPlaceholder = (value: unknown): value is `$${string}` =>
  typeof value === "string" && /^\$\w*$/.test(value);

/** A shell's, Compose's or Kubernetes' variable, a command's output, or a template's field. */
const REFERENCE = /\$\$?(?:\{(\w+)[^{}]*\}|\((\w+)\)|(\w+)|\([^()]*\))|\{\{[\w .|-]+\}\}/g;

/** Puts in the variables that are known, and spells every other reference as a placeholder. */
export function expand(text: string, variables: Variables): string {
  return text.replace(REFERENCE, (_, braced?: string, bracketed?: string, bare?: string) => {
    const name = braced ?? bracketed ?? bare ?? "";
    const value = variables.get(name);
    // A long value that is put in again and again could fill the memory.
    return value === undefined || isPlaceholder(value) || value.length > 4096 ? `$${name}` : value;
  });
}

/** For a value, other than a key, that is kept elsewhere. A name with many digits could be a key, and is not shown. */
export function missing(placeholder: string, what: string): PivotmarkError {
  const name = /^\$\d?(?:[A-Za-z_]{1,40}\d?){1,3}$/.test(placeholder) && !/^\$[\da-f]+$/.test(placeholder);
  const place = name ? `the variable ${placeholder.slice(1)}` : "a variable or an expression";
  return invalid(`The value of ${what} is in ${place}. Put that value in its place, and paste this again.`);
}

import { type FileData, isFileData, toText } from "../bytes.js";
import { PivotmarkError } from "../error.js";
import { LIMITS } from "../limits.js";

export type FormatName =
  | "vllm"
  | "sglang"
  | "tensorrt-llm"
  | "synthid"
  | "transformers-synthid"
  | "transformers-greenlist"
  | "textseal"
  | "markllm-exp"
  | "li2025"
  | "pivotmark";

/** A generator's watermark settings, key included. */
export interface Profile {
  format: FormatName | (string & {});
  /** The generator's own settings under its own names. Give a 64-bit decimal key as a string or a bigint. */
  config: Record<string, unknown>;
  /** Reports carry it. */
  name?: string;
}

/** JSON text for Rust to parse. Text passes through unparsed, since `JSON.parse` would round a 64-bit key. */
export function profileText(profile: object | FileData | undefined): string {
  if (isFileData(profile)) {
    if ((typeof profile === "string" ? profile.length : profile.byteLength) > LIMITS.fileBytes) {
      throw new PivotmarkError(
        "too-large",
        "The profile is over the limit of 100 MB. Pick the profile file.",
      );
    }
    return toText(profile);
  }
  if (typeof profile !== "object" || profile === null) {
    throw new PivotmarkError(
      "invalid-profile",
      "Give a `profile`: { format, config }, its JSON, or a profile file.",
    );
  }
  return stringify(profile, "profile", 0);
}

function stringify(value: unknown, name: string, depth: number): string {
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    const message = `\`${name}\` is a number that JavaScript cannot hold exactly. Give it as a string or a bigint.`;
    throw new PivotmarkError("invalid-key", message);
  }
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (depth > 8) throw new PivotmarkError("invalid-profile", "The profile is nested too deeply to be one.");
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value as unknown[], (item) => stringify(item, name, depth + 1)).join()}]`;
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${stringify(field, key, depth + 1)}`).join()}}`;
}

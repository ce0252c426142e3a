// The flags by which each server switches its watermark on.
import type { FormatName } from "../profile/text.js";
import { parseValue, toSettings } from "./data.js";
import { ENGINES, type Found, PUBLIC_GREEN_KEY, SERVERS, type Settings } from "./found.js";

/** A program, a Python module or a container image. A model's name, such as "org/sglang-draft", is none. */
const PROGRAM =
  /^(?:.*[/=])?(vllm(?:-openai)?|sglang|trtllm-serve|llama-server|text-generation-(?:launcher|inference))(?:[.:@][^/]*)?$/;

export const programIn = (words: string[]): string | undefined =>
  words.map((word) => PROGRAM.exec(word)?.[1]).find(Boolean);

/** Each flag with the words that follow it. Servers take `_` for `-`. */
function flagsOf(words: string[]): [name: string, values: string[]][] {
  const flags: [string, string[]][] = [];
  for (const word of words) {
    const [, name, value] = /^--([\w.-]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name) flags.push([name.replaceAll("_", "-"), value ? [value] : []]);
    else flags.at(-1)?.[1].push(word);
  }
  return flags;
}

/** The flags that start with `prefix`, as settings. */
function settingsOf(flags: [string, string[]][], prefix: string): Settings {
  const own = flags.filter(([name]) => name.startsWith(prefix));
  const value = (name: string, text = ""): unknown =>
    name.endsWith("keys") && !text.startsWith("$") ? text.match(/[^\s,[\]]+/g) : parseValue(text);
  return Object.fromEntries(
    own.map(([name, [text]]) => [name.slice(prefix.length).replaceAll("-", "_"), value(name, text)]),
  );
}

/** JSON with no quotes around it, as a process list shows it, comes as several words. */
function jsonOf(values: string[]): string {
  return values
    .slice(
      0,
      Math.max(
        values.findIndex((value) => value.trimEnd().endsWith("}")),
        0,
      ) + 1,
    )
    .join(" ");
}

/** The settings in one command's arguments. */
export function readArguments(words: string[]): Found[] {
  const [flags, program] = [flagsOf(words), programIn(words)];
  const has = (flag: string): boolean => flags.some(([name]) => name === flag);
  if (has("synthid-keys")) {
    // llama.cpp fills the table on the CPU, wherever the model runs.
    return [
      { settings: { ...settingsOf(flags, "synthid-"), device: "cpu" }, formats: ["transformers-synthid"] },
    ];
  }
  if (program?.startsWith("text-generation") || has("watermark-gamma") || has("watermark-delta")) {
    const { gamma = 0.5, delta } = settingsOf(flags, "watermark-");
    const settings = { hashing_key: PUBLIC_GREEN_KEY, greenlist_ratio: gamma, bias: delta, device: "cuda" };
    const warning = 'TGI marks only the requests that have `"watermark": true`.';
    return [{ settings, formats: ["transformers-greenlist"], warning }];
  }

  const isSglang = program === "sglang" || has("enable-watermark");
  const formats: readonly FormatName[] = isSglang
    ? ENGINES.sglang
    : program?.startsWith("vllm")
      ? ENGINES.vllm
      : SERVERS;
  const warning =
    isSglang && !has("enable-watermark") ? "Without `--enable-watermark`, SGLang marks nothing." : undefined;
  const dotted = settingsOf(flags, "watermark-config.");
  const whole = flags
    .filter(([name]) => name === "watermark-config")
    .map(([, values]) => toSettings(jsonOf(values)));
  if (whole.length === 0 && Object.keys(dotted).length > 0) whole.push({});
  return whole.map((settings) => ({ settings: { ...settings, ...dotted }, formats, warning }));
}

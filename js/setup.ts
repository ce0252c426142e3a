// An operator's tools: make or read a profile, prove it on a sample, and save it for teachers.
import { checkText } from "./arguments.js";
import type { FileData } from "./bytes.js";
import { type Bindings, Engine } from "./engine.js";
import { PivotmarkError } from "./error.js";
import {
  decodeProfileFile,
  encodeProfileFile,
  isProfileFile as hasProfileMark,
  type ProfileFile,
  type System,
} from "./profile/file.js";
import { type FormatName, type Profile, profileText } from "./profile/text.js";
import type { Draft, Proof } from "./proof.js";
import { tokenizerBytes } from "./tokenizer.js";
import { callOnce } from "./worker/client.js";

export type { Draft, ProfileFile, Proof, System };

/** One of a generator's settings, for building a form. */
export type Setting = { name: string } & (
  | { kind: "key"; notation: "unsigned" | "signed" | "list" | "hex64" | "hex256"; required: boolean }
  | { kind: "width"; default: number; min: number; max: number }
  | { kind: "share"; default: number }
  | { kind: "choice"; choices: string[] }
  | { kind: "device" }
  | { kind: "vocab-size"; source: string }
  | { kind: "advanced" }
);

export interface Format {
  name: FormatName;
  title: string;
  /** The key comes first, and a choice's first value is its default. */
  settings: Setting[];
}

async function ask<T>(question: (bindings: Bindings) => string): Promise<T> {
  return JSON.parse((await Engine.shared()).call(question)) as T;
}

/** Every format, with its settings. */
export function listFormats(): Promise<Format[]> {
  return ask((wasm) => wasm.formats());
}

/** Checks a profile, all but the settings that it still `needs`. */
export async function draftProfile(profile: Profile | FileData): Promise<Draft> {
  const text = profileText(profile);
  return ask((wasm) => wasm.draft(text));
}

/** The profile with a new random key. */
export async function newProfile(profile: Pick<Profile, "format"> & Partial<Profile>): Promise<Draft> {
  const text = profileText(profile);
  return ask((wasm) => wasm.withNewKey(text));
}

/**
 * Every profile that an engine's JSON, a generation_config.json or a launch command could mean.
 * If there are several, ask the operator which: their marks differ.
 */
export async function interpretConfig(pasted: string): Promise<Draft[]> {
  checkText(pasted, "The settings");
  return ask((wasm) => wasm.interpret(pasted));
}

/** Checks a sample that the system wrote, under its profile and under the near misses, in a worker. */
export async function proveSystem(system: System, control: { signal?: AbortSignal } = {}): Promise<Proof> {
  const { profile, tokenizer, sample } = system;
  return callOnce(
    "prove",
    [profileText(profile), tokenizerBytes(tokenizer), checkText(sample, "The sample")],
    control,
  );
}

/** The systems that came from a file. An earlier release proved them, perhaps with a sample that is now too weak to. */
const opened = new WeakSet<System>();

/** The text of a profile file. It refuses a system that its sample does not prove. */
export async function saveProfileFile(
  file: ProfileFile,
  options: { passphrase?: string } = {},
): Promise<string> {
  if (typeof file.name !== "string" || !file.name.trim() || !(file.systems?.length > 0)) {
    throw new PivotmarkError("invalid-profile", "A profile file needs a name and at least one system.");
  }
  const systems: System[] = [];
  for (const system of file.systems) {
    const { proved, recognized, nearMiss } = await proveSystem(system);
    if (!proved && !(opened.has(system) && recognized && !nearMiss)) {
      const message = `The sample does not prove system ${systems.length + 1}. Prove it to see what does not match.`;
      throw new PivotmarkError("not-proved", message);
    }
    systems.push({ ...system, profile: (await draftProfile(system.profile)).profile });
  }
  return encodeProfileFile({ name: file.name.trim(), systems }, options.passphrase);
}

/** Whether this is meant as a profile file, even a damaged one, rather than bare settings. */
export function isProfileFile(file: FileData): boolean {
  return hasProfileMark(profileText(file));
}

/** A profile file's contents, keys included, to add or retire a system. */
export async function openProfileFile(
  file: FileData,
  options: { passphrase?: string } = {},
): Promise<ProfileFile> {
  const text = profileText(file);
  if (!hasProfileMark(text)) {
    throw new PivotmarkError(
      "invalid-profile",
      "This is not a profile file. Pick the one that set-up saved.",
    );
  }
  const contents = await decodeProfileFile(text, options.passphrase);
  contents.systems.forEach((system) => opened.add(system));
  return contents;
}

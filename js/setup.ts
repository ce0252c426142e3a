// An operator's tools: make or read a profile, prove it on a sample, and save it for teachers.
import { checkText } from "./arguments.js";
import { type FileData, toBytes, toText } from "./bytes.js";
import { type Bindings, Engine } from "./engine.js";
import { PivotmarkError } from "./error.js";
import { periodOf, spanOf } from "./profile/dates.js";
import {
  decodeProfileFile,
  encodeProfileFile,
  isProfileFile as hasProfileMark,
  type ProfileFile,
  type System,
} from "./profile/file.js";
import { type FormatName, type Profile, profileText } from "./profile/text.js";
import type { Draft, Proof, Recheck, Strength } from "./proof.js";
import { checkTokenizerSize, tokenizerBytes } from "./tokenizer.js";
import { callOnce } from "./worker/client.js";

export type { Draft, ProfileFile, Proof, Recheck, Strength, System };

/** One of a generator's settings, for building a form. */
export type Setting = { name: string } & (
  | { kind: "key"; notation: "unsigned" | "signed" | "list" | "hex64" | "hex256"; required: boolean }
  | { kind: "width"; default: number; min: number; max: number }
  | { kind: "share"; default: number }
  | { kind: "choice"; choices: string[] }
  | { kind: "device" }
  | { kind: "threads" }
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

/** The draft with more settings, such as those that it `needs`. It keeps what was learnt from a pasted config. */
export async function completeDraft(draft: Draft, settings: Record<string, unknown>): Promise<Draft> {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const config = { ...draft.profile.config, ...Object.fromEntries(given) };
  const [before, after] = [
    await draftProfile(draft.profile),
    await draftProfile({ ...draft.profile, config }),
  ];
  const learnt = draft.warning?.replace(before.warning ?? "", "").trim();
  return {
    ...after,
    warning: [after.warning, learnt].filter(Boolean).join(" ") || null,
    notes: [...after.notes, ...draft.notes.filter((note) => !before.notes.includes(note))],
  };
}

/** The profile with a new random key. */
export async function newProfile(profile: Pick<Profile, "format"> & Partial<Profile>): Promise<Draft> {
  const text = profileText(profile);
  return ask((wasm) => wasm.withNewKey(text));
}

/**
 * Every profile that a launch command, a JSON or YAML file or some Python could mean.
 * If there are several, ask the operator which: their marks differ.
 */
export async function interpretConfig(pasted: string): Promise<Draft[]> {
  checkText(pasted, "The settings");
  const { settings, formats, warning } = (await import("./config/find.js")).findSettings(pasted);
  const text = profileText(settings);
  const drafts = await ask<Draft[]>((wasm) => wasm.interpret(text, formats.join(" ")));
  return drafts.map((draft) => ({
    ...draft,
    warning: [warning, draft.warning].filter(Boolean).join(" ") || null,
  }));
}

/** A file of which only a part may be read. A `File` or `Blob` is one. */
export interface SlicedFile {
  size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

/** The bytes of a tokenizer.json, from that file or from a GGUF model, whose weights are not read. */
export async function readTokenizerFile(file: SlicedFile): Promise<Uint8Array> {
  const readStart = (length: number): Promise<ArrayBuffer> =>
    file.slice(0, Math.min(length, file.size)).arrayBuffer();
  if (toText(await readStart(4)) === "GGUF")
    return toBytes(await (await import("./gguf.js")).convertGguf(readStart));
  checkTokenizerSize(file.size);
  return toBytes(await readStart(file.size));
}

/** Checks a sample that the system wrote, under its profile and under the near misses, in a worker. */
export async function proveSystem(system: System, control: { signal?: AbortSignal } = {}): Promise<Proof> {
  return callOnce("prove", forTheWorker(system), control);
}

/** One system of a file, however often the file lists it. */
export interface Rechecked extends Recheck {
  /** The first listing, with dates that span them all. */
  system: System;
  /** The place of each listing. */
  places: number[];
}

/** Checks an opened file's systems against their samples, as loading it does, and joins those with one key and model. */
export async function recheckSystems(
  systems: System[],
  control: { signal?: AbortSignal } = {},
): Promise<Rechecked[]> {
  const checks: Recheck[] = [];
  for (const system of systems) checks.push(await callOnce("recheck", forTheWorker(system), control));
  return [...new Set(checks.map(({ fingerprint }) => fingerprint))].map((fingerprint) => {
    const places = [...checks.keys()].filter((at) => checks[at]!.fingerprint === fingerprint);
    const listings = places.map((at) => systems[at]!);
    const recognized = places.every((at) => checks[at]!.recognized);
    return { recognized, fingerprint, places, system: { ...listings[0]!, ...spanOf(listings) } };
  });
}

function forTheWorker({ profile, tokenizer, sample }: System): [string, Uint8Array, string] {
  return [profileText(profile), tokenizerBytes(tokenizer), checkText(sample, "The sample")];
}

/**
 * The sample of each `config` that came from a file. An earlier release proved it, perhaps with a sample that is now
 * too weak to. A system keeps its `config` when it is copied to get another name or dates.
 */
const opened = new WeakMap<object, string>();

/** Whether a system may be saved, and its fingerprint. */
async function vet(system: System): Promise<{ passes: boolean; fingerprint: string }> {
  if (opened.get(system.profile?.config) === system.sample) {
    const { recognized, fingerprint } = await callOnce("recheck", forTheWorker(system), {});
    return { passes: recognized, fingerprint };
  }
  const { proved, fingerprint } = await proveSystem(system);
  return { passes: proved, fingerprint };
}

/** The text of a profile file. It refuses a system that its sample does not prove, and one that is listed twice. */
export async function saveProfileFile(
  file: ProfileFile,
  { passphrase }: { passphrase?: string } = {},
): Promise<string> {
  if (typeof file.name !== "string" || !file.name.trim() || !(file.systems?.length > 0)) {
    throw new PivotmarkError("invalid-profile", "A profile file needs a name and at least one system.");
  }
  if (passphrase && !/[^\s\p{Cf}]/u.test(passphrase)) {
    throw new PivotmarkError(
      "weak-passphrase",
      "The passphrase is only spaces. Use four or more random words, or none.",
    );
  }
  const [systems, fingerprints]: [System[], string[]] = [[], []];
  for (const system of file.systems) {
    const number = systems.length + 1;
    if (!periodOf(system)) {
      const message = `The dates of system ${number} must be days, written like 2027-01-31, and the first not after the last.`;
      throw new PivotmarkError("invalid-profile", message);
    }
    const { passes, fingerprint } = await vet(system);
    if (!passes) {
      const message = `The sample does not prove system ${number}. Prove it to see what does not match.`;
      throw new PivotmarkError("not-proved", message);
    }
    const first = fingerprints.indexOf(fingerprint) + 1;
    if (first > 0) {
      const message = `Systems ${first} and ${number} have the same key and model, so retiring one would leave the key in use. Keep one.`;
      throw new PivotmarkError("invalid-profile", message);
    }
    fingerprints.push(fingerprint);
    systems.push({ ...system, profile: (await draftProfile(system.profile)).profile });
  }
  return encodeProfileFile({ name: file.name.trim(), systems }, passphrase);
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
  for (const { profile, sample } of contents.systems) {
    // A damaged file may have anything there.
    if (profile.config instanceof Object) opened.set(profile.config, sample);
  }
  return contents;
}

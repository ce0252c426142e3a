// What the steps of set-up hand to each other.
import type { Profile } from "pivotmark";
import type { Draft, Format, System } from "pivotmark/setup";
import { Store, useProfile } from "../session.js";
import type { Job, Message, Status } from "./status.js";

export interface PickedTokenizer {
  name: string;
  data: Uint8Array;
}

export interface Identified {
  system: System;
  fingerprint: string;
}

/** What step 1 holds, complete or not. */
export const entered = new Store<Draft | undefined>(undefined);

/** The keys that were made or proved here and are in no saved file yet, as `keyOf` spells them. */
export const unsaved = new Set<string>();

/** Undefined unless the settings are valid and complete. */
export const settings = new Store<Draft | undefined>(undefined);

/** It settles once the two above hold what was last typed. A paste's parser may have to load first. */
export const settingsRead = new Store<Promise<void>>(Promise.resolve());

/** It settles once the file has loaded, as undefined if it is no use. */
export const tokenizer = new Store<Promise<PickedTokenizer | undefined>>(Promise.resolve(undefined));

/** The settings and tokenizer above with the sample that proved them, until one of the three changes. */
export const proved = new Store<Identified | undefined>(undefined);

export function onSystemChange(listener: () => void): void {
  settings.watch(listener);
  tokenizer.watch(listener);
}

interface CurrentSystem {
  profile: Profile;
  tokenizer: PickedTokenizer;
}

/** Runs a job on what steps 1 and 2 hold. It starts once the settings are read, since their arrival would drop it. */
export async function runOnSystem(
  status: Status,
  label: string,
  work: (system: CurrentSystem, job: Job) => Promise<Message | void>,
): Promise<void> {
  await settingsRead.value;
  await status.run(label, async (job) => work(await currentSystem(), job));
}

/** Rejects with the step that is still to do. */
async function currentSystem(): Promise<CurrentSystem> {
  const picked = await tokenizer.value;
  if (!settings.value) throw new Error("First complete the watermark settings in step 1.");
  if (!picked) throw new Error("First pick a tokenizer in step 2.");
  return { profile: settings.value.profile, tokenizer: picked };
}

/** Loads a profile, and shows the view that checks an essay under it. */
export async function checkWith(...profile: Parameters<typeof useProfile>): Promise<void> {
  await useProfile(...profile);
  location.hash = "check";
  scrollTo(0, 0);
}

export function keyOf(formats: Format[], profile: Profile): string {
  return String(profile.config[formatOf(formats, profile).settings[0]!.name]);
}

export function formatOf(formats: Format[], profile: Pick<Profile, "format">): Format {
  return formats.find(({ name }) => name === profile.format)!;
}

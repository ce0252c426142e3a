import { checkOptions, checkText, type Numbers, toFloats, toTopLogprobs } from "./arguments.js";
import type { FileData } from "./bytes.js";
import { disposable, type Resource } from "./disposable.js";
import type { Document } from "./document.js";
import { Engine, Handle } from "./engine.js";
import { PivotmarkError } from "./error.js";
import type * as Wasm from "./generated/pivotmark.js";
import { checkDay, inUseOn } from "./profile/dates.js";
import type { Hints } from "./hints.js";
import { decodeProfileFile, isProfileFile } from "./profile/file.js";
import { identityOf } from "./profile/identity.js";
import { type Profile, profileText } from "./profile/text.js";
import type { Draft, Exposure } from "./proof.js";
import { bindToText, type Report, type Rule, withToJSON } from "./report.js";
import { handleOf, readTokenizer, type Tokenizer } from "./tokenizer.js";

export interface DetectorOptions {
  /** `{ format, config }` as an object or JSON; a list of those, to try several keys; or a profile file. */
  profile: Profile | FileData | (Profile | string)[];
  /** The model's tokenizer.json, or the result of `loadTokenizer`. A profile file brings its own. */
  tokenizer?: Tokenizer | FileData;
  /** For a locked profile file. */
  passphrase?: string;
  /** The day on which the texts were written, as "2027-01-31". Only the systems in use on it are tried and paid for. */
  asOf?: string;
}

/** Fix these before looking at the text: trying several spoils the p-value. */
export interface DetectOptions {
  /** Default `"auto"`, the best calibrated test. The others score the whole text as given. */
  rule?: Rule;
  /** Δ for `"opt"`, from 0.001 to 0.999. Default 0.1. */
  delta?: number;
  /** The false-positive rate behind the verdict. Default 1e-5. */
  alpha?: number;
  /** Default `"skip"`. Keeping repeats reproduces papers, and gives the verdict `"uncalibrated"`. */
  repeats?: "skip" | "keep";
  /** Texts, such as the assignment, whose passages are not scored where they occur. */
  exclude?: string | readonly string[];
  /**
   * The two halves of `detectWithModel`, for a caller that runs the model elsewhere. Naming a model sets its share of α
   * aside. If the report's `secondLook` then has a `reading`, check again with the model's hints for that text.
   */
  model?: { name: string; effort?: number | undefined; hints?: Hints & { text: string } };
}

export interface DetectTokensOptions extends Omit<DetectOptions, "model"> {
  /** A model's natural-log probability of each token, NaN or null where unknown. They must not depend on the key. */
  logprobs?: ArrayLike<number | null>;
  /** For each token, `[id, logprob]` for the likeliest tokens in its place, with or without itself; null where unknown. */
  topLogprobs?: readonly (readonly (readonly [id: number | bigint, logprob: number])[] | null)[];
}

/** What a detector was made from. */
export interface DetectorInfo {
  /** The profile's name, if it has one. */
  readonly name: string | undefined;
  /** Tells profile files of one name apart, and reveals nothing of a key. Plain settings have none. */
  readonly id: string | undefined;
  /** The systems that each text is tried under, without their keys. */
  readonly systems: readonly Pick<Profile, "name" | "format">[];
  /** Whether its file gives systems dates, so that `asOf` matters. */
  readonly isDated: boolean;
  /** The day that chose its systems, if one did. */
  readonly asOf: string | undefined;
  /** Set if one of its keys is no secret, so that anyone could forge the mark. */
  readonly exposure: Exposure | undefined;
  /** The rules that fit all of its systems. */
  readonly rules: readonly Rule[];
}

/** A text, or a document with its formatting. */
export type Checkable = string | (Pick<Document, "text"> & Partial<Document>);

export interface Detector extends DetectorInfo, Resource {
  /** A document from `pivotmark/files` gives more evidence than its text alone. Offsets are into that text. */
  detect(text: Checkable, options?: DetectOptions): Report;
  detectTokens(ids: Numbers, options?: DetectTokensOptions): Report;
}

/** Reports the step that is starting. */
export type OnProgress = (progress: Progress) => void;

export interface Progress {
  step: "starting" | "profile" | "tokenizer" | "sample" | "checking" | "done";
  /** A rough share of the call that is done, from 0 to 1. */
  fraction: number;
}

/** Only a profile file has a name and an identity of its own. */
interface Origin {
  name?: string;
  id?: string;
  isDated?: boolean;
  asOf?: string | undefined;
  drafts: Draft[];
}

interface LoadedSystem {
  profile: string;
  tokenizer: Handle<Wasm.Tokenizer> | undefined;
}

/** Makes a detector that runs on the calling thread. */
export function createDetector(options: DetectorOptions): Promise<Detector> {
  return openDetector(options, () => {});
}

/** @internal */
export async function openDetector(options: DetectorOptions, onProgress: OnProgress): Promise<Detector> {
  const { profile, tokenizer, passphrase, asOf } = checkOptions(options, {
    profile: "any",
    tokenizer: "any",
    passphrase: "string",
    asOf: "string",
  });
  onProgress({ step: "profile", fraction: 0.1 });
  const profiles = (Array.isArray(profile) && profile.length > 0 ? profile : [profile]).map(profileText);
  if (profiles.length > 1 && profiles.some(isProfileFile)) {
    throw new PivotmarkError(
      "invalid-profile",
      "A profile file goes alone, not in a list. Add the other systems to it.",
    );
  }
  const file = isProfileFile(profiles[0]!) && (await decodeProfileFile(profiles[0]!, passphrase));

  checkDay(asOf);
  const inUse = file ? inUseOn(asOf, file.systems) : [];

  const loaded = file ? undefined : handleOf(tokenizer);
  const engine =
    loaded?.live.engine ?? (await (file || tokenizer !== undefined ? Engine.create() : Engine.shared()));
  const own = new Map<unknown, Handle<Wasm.Tokenizer>>();
  const draft = (text: string): Draft => JSON.parse(engine.call((wasm) => wasm.draft(text))) as Draft;
  const load = (json: unknown): Handle<Wasm.Tokenizer> => {
    onProgress({ step: "tokenizer", fraction: 0.3 });
    return own.get(json) ?? own.set(json, readTokenizer(engine, json)).get(json)!;
  };
  try {
    if (!file) {
      const withTokenizer = (handle?: Handle<Wasm.Tokenizer>): Handle<Wasm.Detector> =>
        join(
          engine,
          profiles.map((text) => ({ profile: text, tokenizer: handle })),
        );
      const describe = (): Origin => ({ drafts: profiles.map(draft) });
      if (loaded || tokenizer === undefined) return wrap(withTokenizer(loaded), describe());
      // A slip in the profile should not wait for a large tokenizer.
      withTokenizer().free();
      return wrap(withTokenizer(load(tokenizer)), describe());
    }
    const systems = inUse.map((system) => ({
      ...system,
      profile: profileText(system.profile),
      tokenizer: load(system.tokenizer),
    }));
    onProgress({ step: "sample", fraction: 0.9 });
    for (const system of systems) recheck(join(engine, [system]), system.sample);
    const origin = {
      name: file.name,
      id: identityOf({ ...file, systems: inUse }),
      isDated: file.systems.some(({ from, until }) => from ?? until),
      asOf,
      drafts: systems.map(({ profile }) => draft(profile)),
    };
    return wrap(join(engine, systems), origin);
  } finally {
    own.forEach((handle) => handle.free());
  }
}

function join(engine: Engine, [first, ...others]: LoadedSystem[]): Handle<Wasm.Detector> {
  const share = (system: LoadedSystem): Wasm.Tokenizer | undefined => system.tokenizer?.live.object.share();
  return new Handle("detector", engine, (bindings) => {
    const detector = new bindings.Detector(first!.profile, share(first!));
    return others.reduce((joined, system) => joined.withSystem(system.profile, share(system)), detector);
  });
}

function recheck(detector: Handle<Wasm.Detector>, sample: string): void {
  try {
    if (detector.use((inner) => inner.recognizes(sample))) return;
  } finally {
    detector.free();
  }
  const message =
    "This profile no longer finds its own marked sample, so it was changed or damaged. Ask for a new copy.";
  throw new PivotmarkError("damaged-profile", message);
}

function wrap(handle: Handle<Wasm.Detector>, { id, isDated = false, drafts, ...origin }: Origin): Detector {
  const name = origin.name ?? handle.use((detector) => detector.name());
  const finish = (report: Report): Report => {
    if (name !== undefined) report.profileName = name;
    if (id !== undefined) report.profileId = id;
    return withToJSON(report);
  };
  const detector: Omit<Detector, keyof Resource> = {
    name,
    id,
    systems: drafts.map(({ profile: { name, format } }) => ({ ...(name && { name }), format })),
    isDated,
    asOf: isDated ? origin.asOf : undefined,
    exposure: (["demo", "guessable"] as const).find((kind) =>
      drafts.some(({ exposure }) => exposure === kind),
    ),
    rules: handle.use((inner) => inner.rules() as Rule[]),
    detect(source, options) {
      const { logprobs, ...given } = readOptions(options);
      const { text, formatting, unread }: Partial<Document> =
        typeof source === "string" ? { text: source } : Object(source);
      const checked = checkText(text);
      const report = handle.use(
        (inner) => inner.detect(checked, formatting, unread, given, logprobs) as Report,
      );
      return bindToText(finish(report), checked);
    },
    detectTokens(ids, options) {
      const { logprobs, ...given } = readOptions(options);
      const floats = toFloats(ids, "ids", "invalid-ids");
      return finish(handle.use((inner) => inner.detectTokens(floats, given, logprobs) as Report));
    },
  };
  return disposable(detector, () => handle.free());
}

function readOptions(
  options: (DetectOptions & DetectTokensOptions) | undefined,
): { logprobs?: Float64Array } & Record<string, unknown> {
  const types = {
    rule: "string",
    delta: "number",
    alpha: "number",
    repeats: "string",
    exclude: "any",
    logprobs: "any",
    topLogprobs: "any",
    model: "any",
  } as const;
  const { repeats = "skip", exclude = [], logprobs, topLogprobs, ...given } = checkOptions(options, types);
  if (repeats !== "skip" && repeats !== "keep") {
    throw new PivotmarkError("invalid-option", '`repeats` must be "skip" or "keep".');
  }
  return {
    ...given,
    topLogprobs: topLogprobs === undefined ? undefined : toTopLogprobs(topLogprobs),
    keepRepeats: repeats === "keep",
    exclude: [exclude].flat().map((text) => checkText(text, "Each text in `exclude`")),
    logprobs:
      logprobs === undefined ? undefined : toFloats(logprobs as Numbers, "logprobs", "invalid-option"),
  };
}

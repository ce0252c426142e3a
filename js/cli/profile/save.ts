// The commands for the one file that teachers get.
import { toText } from "../../bytes.js";
import { PivotmarkError } from "../../error.js";
import type { Profile } from "../../index.js";
import type { Period } from "../../profile/dates.js";
import { isProfileFile } from "../../profile/file.js";
import {
  draftProfile,
  openProfileFile,
  type ProfileFile,
  recheckSystems,
  saveProfileFile,
  type System,
} from "../../setup.js";
import { counted } from "../../words/format.js";
import { command, usageError } from "../command.js";
import { keyFileWriter, readWhole } from "../disk.js";
import { newPassphrase, withPassphrase } from "../prompt.js";
import { columns, jsonLine, note, print, printable, withProgress, wrap } from "../terminal.js";
import { force } from "./draft.js";
import { formatNamed } from "./formats.js";
import { describeProof, prove } from "./prove.js";

/** `passphrase` is set if the file was locked. */
function open(text: string): Promise<ProfileFile & { passphrase?: string }> {
  return withPassphrase(async (passphrase) => ({
    ...(await openProfileFile(text, { passphrase })),
    passphrase,
  }));
}

/** A system as --retire and --dates know it: by the number and the name of each of its listings. */
interface Listed {
  system: System;
  labels: (string | undefined)[];
}

async function listed(systems: System[]): Promise<Listed[]> {
  return (await recheckSystems(systems)).map(({ system, places }) => {
    const numbers = places.map((at) => String(at + 1));
    if (places.length > 1)
      note(`Systems ${numbers.join(" and ")} have the same key and model, and count as one.`);
    return { system, labels: [...numbers, ...places.map((at) => systems[at]!.profile.name)] };
  });
}

function find(all: Listed[], label: string, flag: string): Listed {
  const matches = all.filter(({ labels }) => labels.includes(label));
  if (matches.length === 1) return matches[0]!;
  throw usageError(
    `${flag} must have the name or number of just one system. pivotmark profile show lists them.`,
  );
}

function dates(text: string, flag: string): { label: string; from?: string; until?: string } {
  const [, label, from, until] = /^(.+)=([\d-]*)\.\.([\d-]*)$/.exec(text) ?? [];
  if (label) return { label, from: from || undefined, until: until || undefined };
  throw usageError(`${flag} is written like Autumn=2026-09-01..2026-12-18. Either day may be left out.`);
}

export const saveCommand = command({
  summary: "Saves one file for teachers, with the keys, tokenizers and samples.",
  options: {
    out: { value: "FILE", required: true, help: "Where to write the profile file." },
    force,
    name: { value: "NAME", help: "What teachers see. Needed unless --from is given." },
    profile: { value: "FILE", multiple: true, help: "A plain profile to add. Repeatable." },
    sample: {
      value: "FILE",
      multiple: true,
      help: "A text that it marked: one for each --profile, in order.",
    },
    tokenizer: { value: "FILE", multiple: true, help: "Its tokenizer.json: one for all, or one for each." },
    from: { value: "FILE", help: "Start from this profile file's name, systems and lock." },
    retire: {
      value: "SYSTEM",
      multiple: true,
      help: "Drop a system of --from and its key, by name or number. Repeatable.",
    },
    dates: {
      value: "SYSTEM=FIRST..LAST",
      multiple: true,
      parse: dates,
      help: "The days on which a system was in use, as in Autumn=2026-09-01..2026-12-18. Repeatable.",
    },
    lock: { help: "Lock it with a new passphrase, typed or from PIVOTMARK_PASSPHRASE." },
    unlock: { help: "Drop the lock of --from." },
  },
  notes: [
    "Each sample must prove its profile. Every system in a file makes each p-value a little larger, so give old keys their dates, or retire them.",
  ],
  async run({
    out,
    force,
    name,
    profile: profiles,
    sample: samples,
    tokenizer: tokenizers,
    from,
    retire,
    dates: periods,
    lock,
    unlock,
  }) {
    if (lock && unlock) throw usageError("Give --lock or --unlock, not both.");
    if (!from && !(name && profiles.length > 0)) throw usageError("Give --name and --profile, or --from.");
    if (samples.length !== profiles.length || ![1, profiles.length].includes(tokenizers.length)) {
      throw usageError("Give one --sample for each --profile, and one --tokenizer for all or for each.");
    }
    const write = keyFileWriter(out, force);
    const old = from ? await open(toText(await readWhole(from, "profile file"))) : undefined;
    const earlier = await listed(old?.systems ?? []);
    const retired = retire.map((label) => find(earlier, label, "--retire"));
    const kept = earlier.filter((system) => !retired.includes(system));
    for (const [at, profile] of profiles.entries()) {
      const { system, proof } = await prove({
        profile,
        sample: samples[at]!,
        tokenizer: tokenizers[at] ?? tokenizers[0]!,
      });
      if (!proof.proved) throw new PivotmarkError("not-proved", `${profile}: ${describeProof(proof)}`);
      kept.push({ system, labels: [String((old?.systems.length ?? 0) + at + 1), system.profile.name] });
    }
    for (const { label, ...period } of periods) Object.assign(find(kept, label, "--dates").system, period);
    const systems = kept.map(({ system }) => system);
    const passphrase = lock ? await newPassphrase() : unlock ? undefined : old?.passphrase;
    const file = { name: name ?? old!.name, systems };
    await write(
      await withProgress(
        () => "Saving",
        () => saveProfileFile(file, { passphrase }),
      ),
    );
    const state = `${counted(systems.length, "system")}, ${passphrase ? "locked" : "not locked"}`;
    note(printable(`Wrote ${out}: "${file.name}", ${state}.`));
    note("Whoever can open it can forge the mark. Give it to staff only.");
  },
});

interface Shown {
  name: string | undefined;
  format: string;
  settings: Record<string, unknown>;
  needs: string[];
  warning: string | null;
}

/** Only settings that are known to be no secret are let through. */
async function withoutKeys(given: Profile | string): Promise<Shown> {
  const { profile, needs, warning } = await draftProfile(given);
  const settings = (await formatNamed(profile.format)).settings.flatMap((setting) => {
    const fallback =
      "default" in setting ? setting.default : "choices" in setting ? setting.choices[0] : undefined;
    const value = profile.config[setting.name] ?? fallback;
    if (value === undefined) return [];
    return [[setting.name, setting.kind === "key" || setting.kind === "advanced" ? "(not shown)" : value]];
  });
  return {
    name: profile.name,
    format: profile.format,
    settings: Object.fromEntries(settings),
    needs,
    warning,
  };
}

export const showCommand = command({
  summary: "Shows what a profile holds, without its keys.",
  operand: "PROFILE",
  options: { json: { help: "Print one JSON object." } },
  async run({ json }, [path]) {
    const text = toText(await readWhole(path!, "profile"));
    const file = isProfileFile(text) ? await open(text) : undefined;
    const systems = await Promise.all<Shown & Period>(
      file?.systems.map(async ({ profile, from, until }) => ({
        ...(await withoutKeys(profile)),
        from,
        until,
      })) ?? [withoutKeys(text)],
    );
    const locked = file?.passphrase !== undefined;
    if (json) return print(jsonLine({ name: file?.name, saved: file !== undefined, locked, systems }));
    const title = file
      ? `Profile file "${file.name}", ${locked ? "locked" : "not locked"}`
      : "A plain profile. Checking a text with it needs --tokenizer.";
    const blocks = systems.map(({ name, format, settings, needs, warning, from, until }, at) => {
      const rows = [
        ["format", format],
        ...(from || until ? [["in use", `${from ?? ""}..${until ?? ""}`]] : []),
        ...Object.entries(settings),
        ...needs.map((need) => [need, "(missing)"]),
      ];
      const table = columns(rows.map(([setting, value]) => [`  ${setting}`, printable(String(value))]));
      const heading = printable(`System ${at + 1}${name ? `: ${name}` : ""}`);
      return `\n${heading}\n${table}${warning ? `  ${wrap(`Warning: ${warning}`, 2)}\n` : ""}`;
    });
    return print(`${printable(title)}\n${blocks.join("")}`);
  },
});

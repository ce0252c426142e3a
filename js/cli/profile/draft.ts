// The commands that write a plain profile, { format, config }, from a new key or from an operator's own settings.
import { existsSync } from "node:fs";
import { toText } from "../../bytes.js";
import type { Profile } from "../../index.js";
import { completeDraft, type Draft, interpretConfig, newProfile } from "../../setup.js";
import { command, usageError, type Values } from "../command.js";
import { keyFileWriter, readPlain, readWhole } from "../disk.js";
import { ask } from "../prompt.js";
import { columns, note, print, printable, wrap } from "../terminal.js";
import { describeSetting, formatNamed } from "./formats.js";

export const force = { help: "Replace that file if it exists." } as const;

const SHARED = {
  out: { value: "FILE", required: true, help: "Where to write the profile. It holds the key." },
  force,
  set: {
    value: "NAME=VALUE",
    multiple: true,
    help: "One of the format's settings, other than a key. Repeatable.",
  },
  name: { value: "NAME", help: "What reports call this system." },
} as const;

export const profileJson = (profile: Profile): string => `${JSON.stringify(profile, null, 2)}\n`;

export const newCommand = command({
  summary: "Makes a random key, and shows how to switch its mark on.",
  options: {
    format: { value: "FORMAT", required: true, help: "One of those that pivotmark profile formats lists." },
    ...SHARED,
  },
  async run(values) {
    const write = keyFileWriter(values.out, values.force);
    const profile = { format: values.format, config: await chosenSettings(values.format, values) };
    const draft = await complete(await newProfile(profile));
    await write(profileJson(named(draft.profile, values)));
    advise(draft);
    note(
      printable(`Wrote ${values.out}. Switch the mark on with the following, which holds the key:`) + "\n",
    );
    await print(`${draft.launch}\n`);
    note(`\n${nextStep(values.out)}`);
  },
});

export const importCommand = command({
  summary: "Reads a launch command, a JSON or YAML config, or Python that builds one.",
  operand: "FILE",
  options: {
    format: { value: "FORMAT", help: "The format, where the settings could belong to several." },
    "key-file": { value: "FILE", help: "A file that holds the key, where the settings only point to it." },
    ...SHARED,
  },
  notes: ["With - for FILE, it reads standard input."],
  async run(values, [path]) {
    const write = keyFileWriter(values.out, values.force);
    if (path === "-" && process.stdin.isTTY) note("Paste the settings, then press Enter and Ctrl-D.");
    const drafts = await interpretConfig(
      await readPlain(path!, "settings file", "It is ready for pivotmark check."),
    );
    const chosen = await choose(drafts, values.format);
    const settings = await chosenSettings(chosen.profile.format, values);
    const draft = await complete(await withKey(await completeDraft(chosen, settings), values["key-file"]));
    await write(profileJson(named(draft.profile, values)));
    advise(draft);
    note(printable(`Wrote ${values.out}, in the format ${draft.profile.format}.`));
    note(nextStep(values.out));
  },
});

const named = (profile: Profile, { name }: Values<typeof SHARED>): Profile => ({
  ...profile,
  ...(name && { name }),
});

function advise({ warning, notes }: Draft): void {
  if (warning) note(wrap(`Warning: ${warning}`));
  for (const text of notes) note(wrap(`Note: ${text}`));
}

function nextStep(path: string): string {
  const example = `pivotmark profile prove ${printable(path)} --tokenizer tokenizer.json --sample sample.txt`;
  return `Next, prove it on a fresh text from your server:\n  ${example}`;
}

async function choose(drafts: Draft[], wanted: string | undefined): Promise<Draft> {
  const names = drafts.map(({ profile }) => profile.format);
  if (wanted !== undefined) {
    if (names.includes(wanted)) return drafts[names.indexOf(wanted)]!;
    throw usageError(`These settings do not fit that --format. They fit: ${names.join(", ")}.`);
  }
  if (drafts.length === 1) return drafts[0]!;
  const problem = "These settings fit several formats, and their marks differ.";
  const refusal = usageError(`${problem} Add --format ${names.join(" or --format ")}.`);
  const rows = await Promise.all(
    names.map(async (name, at) => [`  ${at + 1}`, name, (await formatNamed(name)).title]),
  );
  if (process.stderr.isTTY) note(`${problem}\n${columns(rows).trimEnd()}`);
  for (;;) {
    const answer = (await ask("Which does your server use? ", refusal)).trim();
    const draft = drafts[names.indexOf(answer)] ?? drafts[Number(answer) - 1];
    if (draft) return draft;
  }
}

/** What --set says. */
async function chosenSettings(format: string, { set }: Values<typeof SHARED>): Promise<Profile["config"]> {
  const open = (await formatNamed(format)).settings.filter(({ kind }) => kind !== "key");
  const settings = set.map((pair) => {
    const [, setting, text] = /^(\w+)=(.+)$/.exec(pair) ?? [];
    if (open.some((known) => known.name === setting)) return [setting, typed(text!)];
    const names = open.map((known) => known.name).join(", ");
    throw usageError(`--set takes NAME=VALUE, where NAME is one of: ${names}. A key is never an argument.`);
  });
  return Object.fromEntries(settings);
}

/** Fills in each key that the settings only point to. It is read from a file or typed unseen, never from an argument. */
async function withKey(draft: Draft, keyFile: string | undefined): Promise<Draft> {
  const { settings } = await formatNamed(draft.profile.format);
  const missing = settings.filter((setting) => setting.kind === "key" && draft.needs.includes(setting.name));
  if (keyFile !== undefined && missing.length === 0)
    throw usageError("The settings hold their key, so leave out --key-file.");
  let path = keyFile ?? (draft.profile.config.key_file as string | undefined);
  for (const setting of missing) {
    const where = draft.notes.find((text) => text.startsWith(`\`${setting.name}\``))!.replaceAll("`", "");
    const askForIt = (): Promise<string> =>
      ask(`${printable(where)} `, usageError(`${where} Add --key-file FILE, or type it on a terminal.`), {
        hidden: true,
      });
    // The server's own file is seldom on this machine.
    const isAtHand = path !== undefined && (path === keyFile || existsSync(path));
    const key = (isAtHand ? toText(await readWhole(path!, "key file", 2 ** 20)) : await askForIt()).trim();
    const isList = setting.kind === "key" && setting.notation === "list";
    draft = await completeDraft(draft, { [setting.name]: isList ? key.match(/[^\s,[\]]+/g) : key });
    path = undefined;
  }
  return draft;
}

function typed(text: string): string | number | bigint {
  if (/^-?\d+$/.test(text)) return BigInt(text);
  return text && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Asks for the settings that generators do not save. */
async function complete(draft: Draft): Promise<Draft> {
  const { settings } = await formatNamed(draft.profile.format);
  const hint = (need: string): string => describeSetting(settings.find(({ name }) => name === need)!);
  while (draft.needs.length > 0) {
    const { needs } = draft;
    const flags = needs.map((need) => `--set ${need}=VALUE (${hint(need)})`).join(" and ");
    const answer = await ask(
      `${needs[0]} (${hint(needs[0]!)}): `,
      usageError(`This profile also needs ${flags}.`),
    );
    try {
      draft = await completeDraft(draft, { [needs[0]!]: typed(answer.trim()) });
    } catch (error) {
      note(printable((error as Error).message));
    }
  }
  return draft;
}

import type { Profile } from "pivotmark";
import { completeDraft, type Draft, type Format } from "pivotmark/setup";
import { h, withCode } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { choices, hint } from "./controls.js";
import { settingFields } from "./setting-fields.js";
import * as sources from "./settings-sources.js";
import { entered, formatOf, settings, settingsRead } from "./state.js";
import { CAUTION, Status } from "./status.js";

function launchBox({ launch }: Draft, open: boolean): HTMLElement {
  const code = h("pre", { translate: "no" }, launch);
  const outcome = h("span", { class: "hint", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(launch);
      outcome.textContent = "Copied.";
    } catch {
      getSelection()?.selectAllChildren(code);
      outcome.textContent = "The browser refused to copy. The text is selected: copy it yourself.";
    }
  };
  const placeholder = launch.includes("MODEL") ? "Put your model's name in place of `MODEL`. " : "";
  return h(
    "details",
    { open },
    h("summary", {}, "How to switch this watermark on"),
    code,
    h("div", { class: "row" }, button("Copy", copy), outcome),
    hint(`${placeholder}This holds the key: whoever reads it can forge the mark.`),
  );
}

/** Step 1. `edit` puts a profile in the form, and settles once those are the settings. */
export function settingsStep(formats: Format[]): { parts: Node[]; edit(profile: Profile): Promise<void> } {
  const form = sources.form(formats, refresh);
  const newKey = sources.newKey(formats, refresh, (profile) =>
    edit(profile).then(() => ways.radios.at(-1)!.focus()),
  );
  const all = [sources.pasted(formats, refresh), newKey, form];
  const ways = choices(
    "How will you give them?",
    all.map(({ label }) => label),
    refresh,
  );
  const [holder, needsHolder, launchHolder, status] = [h("div"), h("div"), h("div"), new Status()];
  let asked: { about: string; fields: ReturnType<typeof settingFields> } | undefined;

  /** Asks for what generators do not save, and adds the answers so far. */
  function withNeeds(draft: Draft): Promise<Draft> {
    const { profile, needs } = draft;
    // A key that was given for one variable or file is not another's.
    const about = JSON.stringify([
      profile.format,
      profile.config.key_file,
      needs.map((name) => [name, profile.config[name]]),
    ]);
    if (asked?.about !== about) {
      const needed = formatOf(formats, profile).settings.filter(({ name }) => needs.includes(name));
      asked = { about, fields: settingFields(needed, {}, refresh) };
      needsHolder.replaceChildren(asked.fields.element);
    }
    return completeDraft(draft, asked.fields.read());
  }

  function refresh(): Promise<void> {
    settingsRead.set(read());
    return settingsRead.value;
  }

  function read(): Promise<void> {
    const source = all[ways.radios.findIndex(({ checked }) => checked)]!;
    if (holder.firstChild !== source.element) holder.replaceChildren(source.element);
    entered.set(undefined);
    settings.set(undefined);
    launchHolder.replaceChildren();
    return status.run(undefined, async ({ signal }) => {
      let given: Draft | undefined;
      try {
        given = await source.read();
      } finally {
        needsHolder.hidden = source === form || !given?.needs.length;
      }
      const draft = given && !needsHolder.hidden ? await withNeeds(given) : given;
      if (!draft || signal.aborted) return;
      launchHolder.replaceChildren(launchBox(draft, source === newKey));
      entered.set(draft);
      if (draft.needs.length === 0) settings.set(draft);
      const { title } = formatOf(formats, draft.profile);
      const needs = draft.needs.map((name) => `\`${name}\``).join(" and ");
      return [
        needs
          ? `Also give ${needs} above: the generator's settings do not say.`
          : `Settings are ready for ${title}.`,
        ...(draft.warning ? [CAUTION, h("p", {}, h("strong", {}, ...withCode(draft.warning)))] : []),
        ...draft.notes,
      ];
    });
  }

  function edit(profile: Profile): Promise<void> {
    form.fill(profile);
    ways.radios[all.indexOf(form)]!.checked = true;
    return refresh();
  }

  ways.radios[0]!.checked = true;
  void refresh();
  return { parts: [ways.element, holder, needsHolder, status.element, launchHolder], edit };
}

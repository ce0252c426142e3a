// The three ways to give the settings. Each keeps what was typed while another is shown.
import type { Profile } from "pivotmark";
import { type Draft, draftProfile, type Format, interpretConfig, newProfile } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { PRIVATE } from "../../js/dom/private.js";
import { choices, field, hint } from "./controls.js";
import { engineSelect, settingFields } from "./setting-fields.js";
import { formatOf, keyOf, unsaved } from "./state.js";

export interface SettingsSource {
  label: string;
  element: HTMLElement;
  /** Undefined while there is nothing to read. It rejects if the settings are wrong. */
  read(): Promise<Draft | undefined>;
}

export function pasted(formats: Format[], onChange: () => unknown): SettingsSource {
  let chosen: Draft | undefined;
  const question = h("div");
  const text = h("textarea", { rows: 4, class: "code", ...PRIVATE });
  text.oninput = () => {
    chosen = undefined;
    question.replaceChildren();
    onChange();
  };

  function ask(drafts: Draft[]): void {
    const titles = drafts.map(({ profile }) => formatOf(formats, profile).title);
    const legend = "These settings fit more than one engine, and their marks differ. Which do you run?";
    const choose = (index: number): void => {
      chosen = drafts[index];
      onChange();
    };
    question.replaceChildren(choices(legend, titles, choose).element);
  }

  const help =
    "The launch command, a JSON or YAML config (Compose and Kubernetes too), or the Python that switches the mark on. " +
    "If you have only the key, use the form.";
  return {
    label: "Paste my engine's config",
    element: h("div", { class: "stack" }, field("Engine config", text, help), question),
    async read() {
      if (chosen || !text.value.trim()) return chosen;
      const read = text.value;
      const drafts = await interpretConfig(read);
      if (read !== text.value) return undefined;
      if (drafts.length === 1) return drafts[0];
      ask(drafts);
      return undefined;
    },
  };
}

export function newKey(
  formats: Format[],
  onChange: () => unknown,
  edit: (profile: Profile) => unknown,
): SettingsSource {
  // Neither looking at another engine nor a new key may lose one that is already on a server. The last is in use.
  const made = new Map<string, Promise<Draft>[]>(formats.map(({ name }) => [name, []]));
  const keys = (): Promise<Draft>[] => made.get(engine.value)!;
  const engine = engineSelect(formats, onChange);
  const make = button("", async () => {
    const draft = newProfile({ format: engine.value });
    keys().push(draft);
    onChange();
    unsaved.add(keyOf(formats, (await draft).profile));
  });
  const back = button("Back to the previous key", () => {
    keys().unshift(keys().pop()!);
    onChange();
  });
  const adjust = button("Change its other settings", async () => edit((await keys().at(-1)!).profile));
  return {
    label: "Make a new key",
    element: h(
      "div",
      { class: "stack" },
      h("div", { class: "row bottom" }, field("Engine", engine), make, back, adjust),
      hint(
        "The key is made on this device and is gone when the page closes. To carry on later, paste the command.",
      ),
    ),
    async read() {
      const hasKey = keys().length > 0;
      back.hidden = keys().length < 2;
      adjust.hidden = !hasKey;
      make.textContent = hasKey ? "Replace this key" : "Make a key";
      make.classList.toggle("primary", !hasKey);
      return keys().at(-1);
    },
  };
}

export function form(
  formats: Format[],
  onChange: () => unknown,
): SettingsSource & { fill(profile: Profile): void } {
  const forms = new Map<string, ReturnType<typeof settingFields>>();
  const engine = engineSelect(formats, onChange);
  const holder = h("div");
  const build = (profile: Profile): void =>
    void forms.set(
      profile.format,
      settingFields(formatOf(formats, profile).settings, profile.config, onChange),
    );
  return {
    label: "Fill in a form",
    element: h("div", { class: "stack" }, h("div", { class: "row" }, field("Engine", engine)), holder),
    fill(profile) {
      engine.value = profile.format;
      build(profile);
    },
    async read() {
      const format = engine.value;
      if (!forms.has(format)) build({ format, config: {} });
      const fields = forms.get(format)!;
      if (holder.firstChild !== fields.element) holder.replaceChildren(fields.element);
      const config = fields.read();
      const [key] = Object.values(config);
      return key === undefined ? undefined : draftProfile({ format, config });
    },
  };
}

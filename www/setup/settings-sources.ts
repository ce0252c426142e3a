// The three ways to give the settings. Each keeps what was typed while another is shown.
import type { Profile } from "pivotmark";
import { type Draft, draftProfile, type Format, interpretConfig, newProfile } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { button, choices, field, hint } from "./controls.js";
import { engineSelect, settingFields } from "./setting-fields.js";
import { formatOf } from "./state.js";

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
    "The engine's watermark JSON, its launch command, a `generation_config.json`, " +
    'or a profile such as `{"format": "vllm", "config": {"key": "…"}}`. If you have only the key, use the form.';
  return {
    label: "Paste my engine's config",
    element: h("div", { class: "stack" }, field("Engine config", text, help), question),
    async read() {
      if (chosen || !text.value.trim()) return chosen;
      const drafts = await interpretConfig(text.value);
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
  // Looking at another engine must not lose a key that is already on a server.
  const made = new Map<string, Promise<Draft>>();
  const engine = engineSelect(formats, onChange);
  const make = button("", () => {
    made.set(engine.value, newProfile({ format: engine.value }));
    onChange();
  });
  const adjust = button("Change its other settings", async () =>
    edit((await made.get(engine.value)!).profile),
  );
  return {
    label: "Make a new key",
    element: h(
      "div",
      { class: "stack" },
      h("div", { class: "row bottom" }, field("Engine", engine), make, adjust),
      hint(
        "The key is made on this device and is gone when the page closes. To carry on later, paste the command.",
      ),
    ),
    async read() {
      const hasKey = made.has(engine.value);
      adjust.hidden = !hasKey;
      make.textContent = hasKey ? "Replace this key" : "Make a key";
      make.classList.toggle("primary", !hasKey);
      return made.get(engine.value);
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

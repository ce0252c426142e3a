// Form fields for a format's settings. The package checks what is typed in them.
import type { Format, Setting } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { field } from "./controls.js";

type Config = Record<string, unknown>;

const NOTATIONS = {
  unsigned: "A whole number, in decimal.",
  signed: "A whole number, in decimal.",
  list: "Whole numbers, separated by commas.",
  hex64: "Up to 16 hexadecimal digits.",
  hex256: "64 hexadecimal digits.",
};

function help(setting: Setting): string | undefined {
  switch (setting.kind) {
    case "key":
      return `${setting.required ? "" : "Optional. "}${NOTATIONS[setting.notation]}`;
    case "width":
      return `From ${setting.min} to ${setting.max}. If empty, ${setting.default}.`;
    case "share":
      return `From 0 to 1. If empty, ${setting.default}.`;
    case "device":
      return "Where the model runs. The marks differ.";
    case "threads":
      return "How many threads the GPU runs at once. Leave it empty, and the proof looks for it.";
    case "vocab-size":
      return `Give ${setting.source}.`;
    case "advanced":
      return "Leave it empty unless the generator sets it.";
  }
}

function control(setting: Setting): HTMLInputElement | HTMLSelectElement {
  const options =
    setting.kind === "device" ? ["", "cpu", "cuda"] : setting.kind === "choice" && setting.choices;
  if (!options) return h("input", { type: "text", ...PRIVATE });
  return h("select", {}, ...options.map((value) => h("option", { value }, value || "Choose…")));
}

/** Keys and long numbers stay text, since JavaScript would round them. */
function parse(setting: Setting, typed: string): unknown {
  const read = (word: string): unknown =>
    setting.kind !== "key" && Math.abs(Number(word)) <= Number.MAX_SAFE_INTEGER ? Number(word) : word;
  const isList = setting.kind === "key" ? setting.notation === "list" : setting.name === "sampling_table";
  if (isList) return typed.match(/[^\s,[\]]+/g)?.map(read);
  return typed ? read(typed) : undefined;
}

export function settingFields(
  settings: Setting[],
  initial: Config,
  onChange: () => unknown,
): { element: HTMLElement; read(): Config } {
  const rows = settings.map((setting) => ({ setting, input: control(setting) }));
  for (const { setting, input } of rows) input.value = String(initial[setting.name] ?? input.value);
  const fields = rows.map(({ setting, input }) => field(setting.name, input, help(setting)));
  return {
    element: h("div", { class: "setting-fields", oninput: onChange }, ...fields),
    read: () =>
      Object.fromEntries(
        rows.map(({ setting, input }) => [setting.name, parse(setting, input.value.trim())]),
      ),
  };
}

export function engineSelect(formats: Format[], onchange: () => unknown): HTMLSelectElement {
  return h("select", { onchange }, ...formats.map(({ name, title }) => h("option", { value: name }, title)));
}

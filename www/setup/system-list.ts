import type { Format, System } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { button, field, hint } from "./controls.js";
import { formatOf, proved } from "./state.js";

interface Entry {
  system: System;
  name: HTMLInputElement;
}

/** In set-up, tokenizers are always bytes. */
function isSame(a: System, b: System): boolean {
  const settings = ({ profile }: System): string => JSON.stringify([profile.format, profile.config]);
  const [first, second] = [a.tokenizer as Uint8Array, b.tokenizer as Uint8Array];
  return (
    settings(a) === settings(b) &&
    first.length === second.length &&
    first.every((byte, at) => byte === second[at])
  );
}

/** The systems that the file will hold: those that were kept or opened, and the one proved in step 3. */
export class SystemList {
  readonly element = h("div", { class: "stack", tabindex: -1 });
  #kept: Entry[] = [];
  #current: Entry | undefined;
  /** It outlives a proof, so that proving again loses nothing typed. */
  #currentName = this.#nameInput();

  constructor(
    private readonly formats: Format[],
    private readonly onChange: () => void,
  ) {
    proved.watch((system) => {
      this.#current = system && { system, name: this.#currentName };
      this.#currentName.value ||= system?.profile.name ?? "";
      this.#render();
    });
  }

  add(systems: System[]): void {
    for (const system of systems) {
      if (!this.#isKept(system)) this.#kept.push({ system, name: this.#nameInput(system.profile.name) });
    }
    this.#render();
  }

  /** Throws if there are none, or if a report could not tell them apart. */
  read(): System[] {
    const entries = this.#entries();
    if (entries.length === 0) throw new Error("There is no system to save. Prove one in step 3 first.");
    const names = entries.map(({ name }) => name.value.trim());
    if (entries.length > 1 && new Set(names.filter(Boolean)).size < names.length) {
      throw new Error("Give each system a name of its own, so that a report can say which one matched.");
    }
    return entries.map(({ system }, index) => ({
      ...system,
      profile: { ...system.profile, name: names[index] || undefined },
    }));
  }

  #nameInput(value = ""): HTMLInputElement {
    return h("input", { type: "text", value, autocomplete: "off" });
  }

  #isKept(system: System): boolean {
    return this.#kept.some((entry) => isSame(entry.system, system));
  }

  #entries(): Entry[] {
    const current = this.#current;
    return current && !this.#isKept(current.system) ? [...this.#kept, current] : this.#kept;
  }

  #keep(entry: Entry): void {
    this.#kept.push(entry);
    this.#current = undefined;
    this.#currentName = this.#nameInput();
  }

  #retire(entry: Entry): void {
    this.#kept = this.#kept.filter((other) => other !== entry);
    if (this.#current && isSame(this.#current.system, entry.system)) this.#current = undefined;
  }

  #row(entry: Entry, index: number): HTMLElement {
    const isCurrent = entry === this.#current;
    const act = (): void => {
      if (isCurrent) this.#keep(entry);
      else this.#retire(entry);
      this.#render();
      this.element.focus();
    };
    const { title } = formatOf(this.formats, entry.system.profile);
    return h(
      "div",
      { class: "row bottom system" },
      field(`Name of system ${index + 1} (${title})`, entry.name),
      button(isCurrent ? "Keep it and add another" : `Retire system ${index + 1}`, act),
    );
  }

  #render(): void {
    const rows = this.#entries().map((entry, index) => this.#row(entry, index));
    const advice =
      rows.length === 0
        ? "None yet. A system appears here once step 3 has proved it."
        : this.#current
          ? "A file can hold several systems, such as one key for each term, or two models."
          : "To add a system, go through steps 1 to 3 for it. Text from a retired one is no longer found.";
    this.element.replaceChildren(...rows, hint(advice));
    this.onChange();
  }
}

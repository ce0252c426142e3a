import type { Format, System } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { field, hint } from "./controls.js";
import { entered, formatOf, type Identified, keyOf, proved, unsaved } from "./state.js";

interface Entry extends Identified {
  name: HTMLInputElement;
  from: HTMLInputElement;
  until: HTMLInputElement;
  /** It stays on screen until the page closes, so that retiring can be undone. */
  isRetired: boolean;
}

function entryOf({ system, fingerprint }: Identified): Entry {
  const input = (type: string, value = ""): HTMLInputElement =>
    h("input", { type, value, autocomplete: "off" });
  const [name, from, until] = [
    input("text", system.profile.name),
    input("date", system.from),
    input("date", system.until),
  ];
  return { system, fingerprint, name, from, until, isRetired: false };
}

/** The systems that the file will hold: those that were kept or opened, and the one proved in step 3. */
export class SystemList {
  readonly element = h("div", { class: "stack", tabindex: -1 });
  readonly #kept: Entry[] = [];
  /** The last one proved. It outlives its proof, so that proving again loses nothing typed. */
  #latest: Entry | undefined;
  #isProved = false;

  constructor(
    private readonly formats: Format[],
    private readonly onChange: () => void,
  ) {
    proved.watch((found) => {
      this.#isProved = found !== undefined;
      if (found) {
        if (this.#latest?.fingerprint !== found.fingerprint) this.#keepLatest();
        this.#latest = { ...(this.#latest ?? entryOf(found)), system: found.system };
        if (!this.#isKept(found)) unsaved.add(this.#keyOf(found.system));
      }
      this.#render();
    });
    // Going on to another key is no change to the one that was proved.
    entered.watch((draft) => {
      if (!draft || !this.#latest || this.#keyOf(draft) === this.#keyOf(this.#latest.system)) return;
      this.#keepLatest();
      this.#render();
    });
  }

  /** Returns how many were not listed already. */
  add(systems: Identified[]): number {
    const fresh = systems.filter((system) => !this.#isKept(system));
    this.#kept.push(...fresh.map(entryOf));
    this.#render();
    return fresh.length;
  }

  /** Throws if there are none, or if a report could not tell them apart. */
  read(): System[] {
    if (!entered.value && this.#latest) {
      this.#keepLatest();
      this.#render();
    }
    const entries = this.#entries().filter(({ isRetired }) => !isRetired);
    if (entries.length === 0) throw new Error("There is no system to save. Prove one in step 3 first.");
    const names = entries.map(({ name }) => name.value.trim());
    if (entries.length > 1 && new Set(names.filter(Boolean)).size < names.length) {
      throw new Error("Give each system a name of its own, so that a report can say which one matched.");
    }
    if (entries.some(({ from, until }) => from.validity.badInput || until.validity.badInput)) {
      throw new Error("A date is not whole. Finish it, or clear it.");
    }
    return entries.map(({ system, from, until }, index) => ({
      ...system,
      profile: { ...system.profile, name: names[index] || undefined },
      from: from.value || undefined,
      until: until.value || undefined,
    }));
  }

  /** Whether step 1 holds a key that is neither proved nor listed. */
  get leavesOutAKey(): boolean {
    const key = entered.value && this.#keyOf(entered.value);
    return key !== undefined && this.#entries().every(({ system }) => this.#keyOf(system) !== key);
  }

  #keyOf({ profile }: Pick<System, "profile">): string {
    return keyOf(this.formats, profile);
  }

  #isKept({ fingerprint }: Identified): boolean {
    return this.#kept.some((entry) => !entry.isRetired && entry.fingerprint === fingerprint);
  }

  #entries(): Entry[] {
    const latest = this.#latest;
    return latest && this.#isProved && !this.#isKept(latest) ? [...this.#kept, latest] : this.#kept;
  }

  #keepLatest(): void {
    if (this.#latest && !this.#isKept(this.#latest)) this.#kept.push(this.#latest);
    this.#latest = undefined;
  }

  #setRetired(entry: Entry, isRetired: boolean): void {
    if (!isRetired && this.#isKept(entry)) this.#kept.splice(this.#kept.indexOf(entry), 1);
    entry.isRetired = isRetired;
    if (this.#latest?.fingerprint === entry.fingerprint) this.#latest = undefined;
  }

  #button(label: string, act: () => void): HTMLElement {
    return button(label, () => {
      act();
      this.#render();
      this.element.focus();
    });
  }

  #row(entry: Entry, number: number): HTMLElement {
    const { title } = formatOf(this.formats, entry.system.profile);
    if (entry.isRetired) {
      const name = entry.name.value.trim() || title;
      const words = h("span", {}, `“${name}” is retired: the file will not hold its key.`);
      return h(
        "div",
        { class: "row retired" },
        this.#button("Undo", () => this.#setRetired(entry, false)),
        words,
      );
    }
    return h(
      "div",
      { class: "row bottom system", role: "group", "aria-label": `System ${number}` },
      field(`Name of system ${number} (${title})`, entry.name),
      field("First day", entry.from),
      field("Last day", entry.until),
      entry === this.#latest
        ? this.#button("Keep it and add another", () => this.#keepLatest())
        : this.#button(`Retire system ${number}`, () => this.#setRetired(entry, true)),
    );
  }

  #render(): void {
    let count = 0;
    const rows = this.#entries().map((entry) => this.#row(entry, entry.isRetired ? 0 : ++count));
    const isTwin = this.#isProved && this.#latest !== undefined && this.#isKept(this.#latest);
    const advice =
      count === 0
        ? "None yet. A system appears here once step 3 has proved it."
        : "To add a system, go through steps 1 to 3 for it. Text from a retired one is no longer found. To keep an old " +
          "key, give its last day instead: a check as of a date then tries only the systems in use on it.";
    const twin = isTwin
      ? [hint("The system proved in step 3 has the same key and model as one that is listed.")]
      : [];
    this.element.replaceChildren(...rows, ...twin, hint(advice));
    this.onChange();
  }
}

import { LIMITS } from "pivotmark";
import { draftProfile, type Format, openProfileFile, saveProfileFile } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { download } from "../../js/dom/download.js";
import { PRIVATE } from "../../js/dom/private.js";
import type { Source } from "../session.js";
import { button, field, filePicker, readFile } from "./controls.js";
import { Opener } from "./opener.js";
import { checkWith } from "./state.js";
import { Status } from "./status.js";
import { SystemList } from "./system-list.js";

/** Step 4. */
export function saveStep(formats: Format[]): Node[] {
  const [status, openStatus] = [new Status(), new Status()];
  const systems = new SystemList(formats, () => status.say());
  const picker = filePicker("Start from a saved file", open);
  const opener = new Opener(openStatus, picker);
  const name = h("input", { type: "text", autocomplete: "off" });
  const passphrase = h("input", { type: "password", ...PRIVATE });
  const again = h("input", { type: "password", ...PRIVATE });

  function open(file: File): Promise<void> {
    return opener.open(file.name, async ({ signal }, given) => {
      const opened = await openProfileFile(await readFile(file, LIMITS.fileBytes), { passphrase: given });
      for (const { profile } of opened.systems) await draftProfile(profile);
      signal.throwIfAborted();
      systems.add(opened.systems);
      name.value ||= opened.name;
      // A locked file must not lose its lock by oversight.
      if (given && !passphrase.value) passphrase.value = again.value = given;
      return [`The systems of “${opened.name}” are in the list.`];
    });
  }

  function use(source: Source): Promise<void> {
    return status.run("Loading…", ({ onProgress }) => checkWith(source, onProgress));
  }

  function save(): Promise<void> {
    return status.run("Checking each system once more, and saving…", async ({ signal }) => {
      const file = { systems: systems.read(), name: name.value.trim() };
      if (!file.name) return ["Give the profile a name."];
      if (passphrase.value !== again.value) return ["The two passphrases differ. Type them again."];
      const lock = { passphrase: passphrase.value || undefined };
      const text = await saveProfileFile(file, lock);
      signal.throwIfAborted();
      const count = file.systems.length;
      download(`${file.name}.pivotmark.json`, text, "application/json");
      return [
        h("h3", {}, lock.passphrase ? "Saved, and locked" : "Saved, with no passphrase"),
        `The file is in your downloads, with ${count === 1 ? "one system" : `${count} systems`}. Whoever can open ` +
          `it can forge the mark, so give it to staff only${lock.passphrase ? ", and send the passphrase by another route" : ""}.`,
        button("Use this profile now", () => use({ profile: text, ...lock })),
      ];
    });
  }

  const fields = h(
    "div",
    { class: "setting-fields" },
    field("Profile name", name, "Teachers see it on every result."),
    field("Passphrase (optional)", passphrase, "Four or more random words. It cannot be recovered."),
    field("Passphrase again", again),
  );
  for (const part of [fields, systems.element]) part.addEventListener("input", () => status.say());
  return [
    h("h3", {}, "Systems in the file"),
    systems.element,
    h(
      "div",
      { class: "row" },
      picker.element,
      h("span", { class: "hint" }, "To add a system to it, or retire one."),
    ),
    openStatus.element,
    opener.element,
    h("hr"),
    fields,
    h("div", {}, button("Save the profile file", save, "primary")),
    status.element,
  ];
}

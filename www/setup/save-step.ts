import { LIMITS } from "pivotmark";
import { draftProfile, type Format, openProfileFile, recheckSystems, saveProfileFile } from "pivotmark/setup";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { download } from "../../js/dom/download.js";
import { PRIVATE } from "../../js/dom/private.js";
import type { Source } from "../session.js";
import { field, filePicker, readFile } from "./controls.js";
import { Opener } from "./opener.js";
import { checkWith, keyOf, unsaved } from "./state.js";
import { CAUTION, DONE, FAILED, type Message, Status } from "./status.js";
import { SystemList } from "./system-list.js";

/** Step 4. */
export function saveStep(formats: Format[]): Node[] {
  const [status, openStatus] = [new Status(), new Status()];
  /** Set while a save runs. It saves what it was started with, and says if that is no longer what the page shows. */
  let saving: { isOutdated: boolean } | undefined;
  const onChange = (): void => (saving ? void (saving.isOutdated = true) : status.say());
  const systems = new SystemList(formats, onChange);
  const picker = filePicker("Start from a saved file", open);
  const opener = new Opener(openStatus, picker);
  const name = h("input", { type: "text", autocomplete: "off" });
  const passphrase = h("input", { type: "password", ...PRIVATE });
  const again = h("input", { type: "password", ...PRIVATE });

  function open(file: File): Promise<void> {
    return opener.open(file.name, async ({ signal }, given) => {
      const opened = await openProfileFile(await readFile(file, LIMITS.fileBytes), { passphrase: given });
      const checked = await recheckSystems(opened.systems, { signal });
      const damaged = checked.find(({ recognized }) => !recognized);
      if (damaged) {
        const which = `Its system ${damaged.places[0]! + 1} no longer finds its own sample`;
        throw new Error(`${which}, so the file was changed or damaged. Start from another copy.`);
      }
      signal.throwIfAborted();
      const known = opened.systems.length - systems.add(checked);
      name.value ||= opened.name;
      // A locked file must not lose its lock by oversight.
      if (given && !passphrase.value) passphrase.value = again.value = given;
      return [
        `The systems of “${opened.name}” are in the list.${known > 0 ? " A key that was there twice is listed once." : ""}`,
      ];
    });
  }

  function use(source: Source): Promise<void> {
    return status.run("Loading…", ({ onProgress }) => checkWith(source, onProgress));
  }

  function save({ evenSo = false } = {}): Promise<void> {
    return status.run("Checking each system once more, and saving…", async ({ signal }): Promise<Message> => {
      const file = { systems: systems.read(), name: name.value.trim() };
      if (!file.name) return [FAILED, "Give the profile a name."];
      if (passphrase.value !== again.value) return [FAILED, "The two passphrases differ. Type them again."];
      if (systems.leavesOutAKey && !evenSo) {
        const words =
          "Nothing was saved. The key in step 1 is not proved, so the file would leave it out. Prove it in step 3.";
        return [CAUTION, words, button("Save without it", () => save({ evenSo: true }))];
      }
      const lock = { passphrase: passphrase.value || undefined };
      const run = (saving = { isOutdated: false });
      const text = await saveProfileFile(file, lock).finally(() => saving === run && (saving = undefined));
      signal.throwIfAborted();
      const count = file.systems.length;
      download(`${file.name}.pivotmark.json`, text, "application/json");
      for (const { profile } of file.systems) unsaved.delete(keyOf(formats, profile));
      const drafts = await Promise.all(file.systems.map(({ profile }) => draftProfile(profile)));
      const cautions = [
        run.isOutdated &&
          "Something was changed during the save, and the file does not have that change. Save again for it.",
        drafts.some(({ exposure }) => exposure) &&
          "It holds a key that is public or can be guessed, so anyone could forge its mark. Teachers are told so.",
      ].filter((caution) => caution !== false);
      return [
        cautions.length > 0 ? CAUTION : DONE,
        h("h3", {}, lock.passphrase ? "Saved, and locked" : "Saved, with no passphrase"),
        ...cautions,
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
  for (const part of [fields, systems.element]) part.addEventListener("input", onChange);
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

// The strip above the views: which profile is in use, and the ways to change it.
import "./setup.css";
import { LIMITS } from "pivotmark";
import { isProfileFile, listFormats } from "pivotmark/setup";
import { DEMO } from "../demo.js";
import { h } from "../../js/dom/build.js";
import { type ActiveProfile, profile, type Source, useProfile } from "../session.js";
import { button, filePicker, readFile } from "./controls.js";
import { forget, recall, remember, type Remembered } from "./memory.js";
import { Opener } from "./opener.js";
import { type Job, type Message, Status } from "./status.js";

const nameOf = ({ detector }: ActiveProfile): string => detector.name ?? "Unnamed profile";

function caveat(active: ActiveProfile | undefined): string {
  if (!active) return "Nothing is checked until a profile is open.";
  if (active.isDemo) return "Its key is public, so it tells nothing about a real essay.";
  return active.isProved ? "" : "Until it is proved in Set-up, a wrong setting looks just like no watermark.";
}

export function mount(root: HTMLElement): void {
  let remembered: Remembered | undefined;
  let ownChoice: Source | undefined;

  const [name, note, status] = [h("strong"), h("span", { class: "hint" }), new Status()];
  const picker = filePicker("Open a profile file", openFile);
  const opener = new Opener(status, picker);
  const action = (label: string, act: () => unknown): HTMLButtonElement => button(label, act, "quiet");
  const actions = {
    remember: action("", rememberActive),
    recall: action("", () => openRemembered(remembered!)),
    forget: action("", forgetRemembered),
    demo: action("Use the demo", () => openDemo()),
  };

  function render(): void {
    const active = profile.value;
    const isRemembered = active !== undefined && active.source.profile === remembered?.source.profile;
    const focused = Object.values(actions).find((control) => control === document.activeElement);
    name.textContent = active ? nameOf(active) : "None in use";
    const notes = [caveat(active), isRemembered && "Remembered on this device."].filter(Boolean);
    note.textContent = notes.map((text) => ` · ${text}`).join("");
    actions.remember.hidden = !active || active.isDemo || isRemembered;
    actions.remember.textContent = `Remember on this device${remembered ? " instead" : ""}`;
    actions.recall.hidden = !remembered || isRemembered;
    actions.recall.textContent = `Use “${remembered?.name}”`;
    actions.forget.hidden = !remembered;
    actions.forget.textContent = isRemembered ? "Forget" : `Forget “${remembered?.name}”`;
    actions.demo.hidden = active?.isDemo ?? false;
    if (focused?.hidden) picker.focus();
  }

  function use(source: Source, { signal, onProgress }: Job, isProved?: boolean): Promise<void> {
    signal.throwIfAborted();
    ownChoice = source;
    return useProfile(source, onProgress, isProved);
  }

  function openDemo(...afterwards: Message): Promise<void> {
    return opener.open("Demo profile", (job) => use(DEMO, job).then(() => afterwards));
  }

  function openFile(file: File): Promise<void> {
    return opener.open(file.name, async (job, passphrase) => {
      const contents = await readFile(file, LIMITS.fileBytes);
      if (!isProfileFile(contents)) {
        throw new Error("It is not a profile file. If it holds an engine's config, paste that in Set-up.");
      }
      await use({ profile: contents, passphrase }, job);
    });
  }

  /** If this fails, no profile is in use: the demo would answer "no watermark" to every real essay. */
  function openRemembered({ name, source, isProved }: Remembered): Promise<void> {
    return opener.open(name, (job, passphrase) => use({ ...source, passphrase }, job, isProved));
  }

  async function rememberActive(): Promise<void> {
    const active = profile.value!;
    opener.cancel();
    try {
      remembered = await remember({ ...active, name: nameOf(active) });
      status.say(
        active.source.passphrase
          ? "It is stored locked, so its passphrase is needed on each visit."
          : "Anyone who uses this browser can now use the profile and read its key.",
      );
    } catch {
      status.say(
        "This browser refused to store the profile, so it is not remembered. Open it on each visit.",
      );
    }
    render();
  }

  async function forgetRemembered(): Promise<void> {
    opener.cancel();
    try {
      await forget();
      remembered = undefined;
      status.say("Forgotten: no profile is stored on this device.");
    } catch {
      status.say("This browser refused to delete the profile. Clear this site's data in its settings.");
    }
    render();
  }

  root.replaceChildren(
    h("p", { class: "profile-name" }, "Profile: ", name, note),
    h(
      "div",
      { class: "row" },
      picker.element,
      ...Object.values(actions),
      h("a", { href: "#setup" }, "Paste your engine's config"),
    ),
    status.element,
    opener.element,
  );
  profile.watch((active) => {
    if (active?.source !== ownChoice) opener.cancel();
    render();
  });
  // Any call compiles the wasm, which need not wait for the storage. If it fails, so will opening a profile.
  listFormats().catch(() => {});
  recall().then(
    (found) => {
      remembered = found;
      render();
      if (ownChoice || profile.value) return;
      return found ? openRemembered(found) : openDemo();
    },
    () => openDemo("This browser refuses storage to this page, so it cannot remember a profile."),
  );
}
